/** The statements of JavaScript and TypeScript as a tree, from Babel's parser. */
import type { ParseError, ParserPlugin } from '@babel/parser';
import type { Block, CodeTree, StatementKind, StatementNode, TextRange } from '../../../src/languages/code-tree';
import { NOT_IMPLEMENTED } from '../../conventions';
import { importsIn } from '../imports';
import { isBound, isRead, nodesWithin, parsedOnce, type Found, type Node } from '../syntax-tree';

/** What a piece may have to stand in. */
const CONTEXTS = {
  block: ['', ''],
  class: ['class _ extends _ {\n', '\n}'],
  switch: ['switch (_) { case _:\n', '\n}'],
};

/** Errors that the code around the piece may answer. The final check looks for them there. */
const CONTEXTUAL =
  /^(IllegalBreakContinue|InvalidPrivateFieldResolution|Strict\w+|\w*Reserved\w*|VarRedeclaration|DuplicateConstructor|DeclarationMissingInitializer|ImportOutsideModule)$/;

/** Null if it parses nowhere. Some pieces are both statements and members: `inClass` decides. */
export function treeOf(code: string, typed: boolean, inClass: boolean): CodeTree | null {
  const own: ParserPlugin[] = typed ? ['typescript', 'decorators-legacy'] : ['jsx', 'decorators'];
  const dialects = typed && /<\/|\/>/.test(code) ? [own, [...own, 'jsx' as const]] : [own];
  const contexts: (keyof typeof CONTEXTS)[] = inClass ? ['class', 'block'] : ['block', 'class'];
  for (const context of /\b(case|default)\b/.test(code) ? [...contexts, 'switch' as const] : contexts) {
    for (const plugins of dialects) {
      const tree = treeIn(context, code, plugins);
      // Any word could be a field, so without a method nothing is taken for members unasked.
      const isGuess = context === 'class' && !inClass && !tree?.statements.some(({ kind }) => kind === 'function');
      if (tree && !isGuess) return tree;
    }
  }
  return null;
}

function treeIn(context: keyof typeof CONTEXTS, code: string, plugins: ParserPlugin[]): CodeTree | null {
  const [opening, after] = CONTEXTS[context];
  const before = context === 'class' && plugins.includes('typescript') ? `abstract ${opening}` : opening;
  const file = parsed(before + code + after, [...plugins, 'decoratorAutoAccessors']);
  if (!file || file.program.interpreter) return null;
  const top = membersOf(file.program);
  if (context !== 'block' && top.length > 1) return null;
  const cases = top[0]?.cases as Node[];
  const nodes =
    context === 'block'
      ? top
      : context === 'class'
        ? membersOf(top[0].body as Node)
        : [...membersOf(cases[0]), ...cases.slice(1)];
  const builder = new Builder(before + code, before.length);
  const strings = within(file.program).filter(({ node }) =>
    /^(StringLiteral|TemplateElement|Directive)$/.test(node.type),
  );
  return {
    statements: nodes.map((node) => builder.statement(node)),
    comments: file.comments.map((node) => builder.range(node)),
    // A template's text is taken with the marks around it, as a string is with its quotes.
    strings: strings.map(({ node }) => {
      const { from, to } = builder.range(node);
      const mark = Number(node.type === 'TemplateElement');
      return { from: from - mark, to: to + mark, isDocstring: false };
    }),
    depths: new Map(),
  };
}

function parsed(text: string, plugins: ParserPlugin[]): { program: Node; comments: Node[] } | null {
  const { root, errors, comments } = parsedOnce(text, {
    plugins,
    sourceType: 'module',
    allowAwaitOutsideFunction: true,
    allowYieldOutsideFunction: true,
    allowReturnOutsideFunction: true,
    allowNewTargetOutsideFunction: true,
    allowSuperOutsideMethod: true,
    allowUndeclaredExports: true,
  });
  // As a name, `let` would make a declaration of whatever follows the piece.
  const isExcused = ({ reasonCode, pos }: ParseError): boolean =>
    CONTEXTUAL.test(reasonCode) && !/^let\b/.test(text.slice(pos, pos + 4));
  return root && errors.every(isExcused) ? { program: root, comments: comments! } : null;
}

function within(node: Node): Found[] {
  return nodesWithin(node, node.start - 1, node.end + 1);
}

function membersOf(block: Node): Node[] {
  return [...((block.directives ?? []) as Node[]), ...((block.consequent ?? block.body) as Node[])];
}

function isFunction(node: Node | undefined): boolean {
  return /Function|Method/.test(node?.type ?? '');
}

function boundIn(nodes: Node[]): string[] {
  return nodes.flatMap((node) =>
    within(node)
      .filter(
        (found) => found.node.type === 'Identifier' && !found.path.some(([, field]) => field === 'typeAnnotation'),
      )
      .filter(({ path }) => !path.some(([, field]) => field === 'right' || field === 'key' || field === 'decorators'))
      .map(({ node: { name } }) => String(name)),
  );
}

class Builder {
  /** The piece starts at `offset` in `text`. */
  constructor(
    private readonly text: string,
    private readonly offset: number,
  ) {}

  range({ start, end }: Pick<Node, 'start' | 'end'>): TextRange {
    return { from: start - this.offset, to: end - this.offset };
  }

  statement(node: Node): StatementNode {
    const own = (node.declaration as Node | null) ?? node;
    const declarators = (own.declarations ?? []) as Node[];
    const { left, right } = (own.expression ?? {}) as Partial<Record<string, Node>>;
    const isExported =
      isFunction(right) && /^(module\.)?exports\.|\.prototype\./.test(this.text.slice(left!.start, left!.end));
    const value = (isExported ? right : declarators.length === 1 ? declarators[0].init : own.value) as Node | undefined;
    const definition = [own, value].find((one) => isFunction(one) || /^Class(Decl|Expr)/.test(one?.type ?? ''));
    const name = (isExported ? left!.property : (own.id ?? (own.computed ? null : own.key))) as Node | null;
    const specifiers = node.type === 'ImportDeclaration' ? (node.specifiers as Node[]) : [];
    const names = name
      ? [this.text.slice(name.start, name.end)]
      : boundIn([...declarators.map(({ id }) => id), ...specifiers.map(({ local }) => local)] as Node[]);
    const body = definition?.body as Node | undefined;
    const isExpression = body && !/^(BlockStatement|ClassBody)$/.test(body.type);
    return {
      ...this.range(node),
      kind: definition ? (isFunction(definition) ? 'function' : 'class') : this.kindOf(node, names),
      names,
      parameters: boundIn((definition?.params ?? []) as Node[]),
      blocks: isExpression
        ? [{ ...this.range(body), statements: [this.statement(body)], around: ['return ', ';'] }]
        : this.blocksIn(body ?? node),
      reads: () => readsOf(node),
    };
  }

  private kindOf(node: Node, names: string[]): StatementKind {
    if (node.type === 'Directive') return 'prologue';
    if (node.type === 'SwitchCase') return 'clause';
    if (node.type === 'EmptyStatement' || throwsNotImplemented(node)) return 'placeholder';
    if (importsIn(this.text.slice(node.start, node.end))) return 'import';
    return names.length ? 'variable' : 'other';
  }

  /** The outermost ones. */
  private blocksIn(node: Node): Block[] {
    if (/^(BlockStatement|ClassBody|TSModuleBlock|SwitchCase)$/.test(node.type)) {
      const mark = Number(node.type !== 'SwitchCase');
      const statements = membersOf(node).map((one) => this.statement(one));
      return [{ ...this.range({ start: node.start + mark, end: node.end - mark }), statements }];
    }
    const children = Object.values(node).flat() as (Node | null)[];
    return children.flatMap((child) => (typeof child?.type === 'string' ? this.blocksIn(child) : []));
  }
}

function throwsNotImplemented({ type, argument }: Node): boolean {
  if (type !== 'ThrowStatement') return false;
  const thrown = argument as Node;
  const name = (thrown.callee as { name?: string } | undefined)?.name ?? (thrown.callee ? '' : 'Error');
  const [message] = (thrown.arguments ?? [thrown]) as (Node | undefined)[];
  const text = (message?.quasis as { value: { raw: string } }[] | undefined)?.[0].value.raw ?? message?.value;
  return /^NotImplemented/.test(name) || (name === 'Error' && typeof text === 'string' && NOT_IMPLEMENTED.test(text));
}

function readsOf(node: Node): string[] {
  const identifiers = within(node).filter(({ node: { type }, path }) => /Identifier$/.test(type) && path.length > 0);
  const bound = new Set(identifiers.filter(isBound).map((found) => found.node.name));
  return identifiers
    .filter((found) => isRead(found) && !bound.has(found.node.name))
    .map(({ node }) => String(node.name));
}
