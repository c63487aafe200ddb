/** JavaScript's and TypeScript's statements in the terms of `Statement`. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Arm, Breakable, Mention, Statement, Step } from '../../../src/analysis/program';
import type { Import } from '../../../src/languages/writing';
import { child, field, namedImports, parts, words } from '../../tree';
import { importsIn } from '../imports';
import { Definitions, decoratorsOf, definedBy } from './definitions';
import {
  CLASS_DECLARATIONS,
  Environment,
  FUNCTION_DECLARATIONS,
  LEXICAL,
  boundNames,
  lexicalNames,
  varNames,
} from './environment';
import type { Expressions } from './expressions';

/** Each `else if` lies within the one before, and tree-sitter finds a node's parent from the root. */
const LONGEST_CHAIN = 2000;
const NEVER_RUN = words(
  'empty_statement hash_bang_line interface_declaration type_alias_declaration function_signature',
);

export class Statements {
  private readonly names: Environment;
  private readonly definitions: Definitions;
  private readonly expressions: Expressions;
  private breakable: Breakable = 'loop';

  constructor(private readonly lowering: Lowering) {
    this.names = new Environment(lowering);
    this.definitions = new Definitions(lowering, this.names, (statements) => this.all(statements));
    this.expressions = this.definitions.expressions;
  }

  program(root: Node): Statement[] {
    const statements = parts(root);
    return this.names.within([...varNames(statements), ...lexicalNames(statements)], () => this.all(statements));
  }

  private all(statements: Node[]): Statement[] {
    return statements.flatMap((node) => this.lowering.descend(node, () => this.statement(node)) ?? []);
  }

  /** A body, with or without braces. */
  private block(node: Node | null, breakable = this.breakable): Statement[] {
    const statements = !node ? [] : node.type === 'statement_block' ? parts(node) : [node];
    const outer = this.breakable;
    this.breakable = breakable;
    const lowered = this.names.within(lexicalNames(statements), () => this.all(statements));
    this.breakable = outer;
    return lowered;
  }

  /** From `first` up to `body`, which is left out. */
  private header(first: Node, body: Node | null, subjects: (Node | null | undefined)[], walk?: () => void): Step {
    let last = body?.previousSibling;
    while (last?.isExtra) last = last.previousSibling;
    return this.lowering.step(this.lowering.span(first, last ?? first), subjects, walk);
  }

  private tested(first: Node, node: Node, body: Node | null, breakable?: Breakable): Arm {
    const [condition] = parts(field(node, 'condition'));
    const span = this.lowering.span(first, field(node, 'condition') ?? first);
    const step = this.lowering.step(span, [condition], () => this.expressions.read(condition));
    return { step, body: this.block(body, breakable), certain: node.type !== 'if_statement' && isTrue(condition) };
  }

  /** `outer` is the `export` that it stands in. */
  private statement(node: Node, outer = node): Statement | Statement[] {
    const { lowering, expressions } = this;
    const span = lowering.span(outer);
    const inner = parts(node);
    const simple = (walk: () => void): Step => lowering.step(span, inner.slice(0, 1), walk);
    const reading = (): Step => simple(() => inner.forEach(expressions.read));
    if (NEVER_RUN.has(node.type)) return [];
    if (LEXICAL.has(node.type) || node.type === 'variable_declaration') {
      const body = inner.length === 1 && definedBy(inner[0]) && field(definedBy(inner[0])!, 'body');
      const walk = (): void => this.declare(node);
      const isHeader = body && /^(statement_block|class_body)$/.test(body.type);
      return { kind: 'simple', span, step: isHeader ? this.header(outer, body, [], walk) : simple(walk) };
    }
    if (FUNCTION_DECLARATIONS.has(node.type) || CLASS_DECLARATIONS.has(node.type) || node.type === 'enum_declaration') {
      const step = this.header(outer, field(node, 'body'), [], () => {
        const from = lowering.gather(() => {
          if (outer !== node) decoratorsOf(outer).forEach(expressions.read);
          if (node.type === 'enum_declaration') this.members(field(node, 'body'));
          else this.definitions.define(node);
        });
        this.names.mention('write', field(node, 'name')!, { binds: 'definition', from });
      });
      return { kind: 'simple', span, step, hoisted: FUNCTION_DECLARATIONS.has(node.type) };
    }
    switch (node.type) {
      case 'statement_block':
        return this.block(node);
      case 'internal_module':
      case 'module':
        return this.names.within(varNames(parts(field(node, 'body'))), () => this.block(field(node, 'body')));
      case 'import_alias':
        return {
          kind: 'simple',
          span,
          step: simple(() => expressions.assign(inner[0], inner[1], { binds: 'import' })),
        };
      case 'ambient_declaration':
        // It never runs, but its names exist.
        this.all(inner);
        return [];
      case 'export_statement':
        if (field(node, 'declaration')) return this.statement(field(node, 'declaration')!, node);
        return { kind: 'simple', span, step: simple(() => this.exports(node)) };
      case 'import_statement':
        return { kind: 'simple', span, step: simple(() => this.import(node, importsIn(node.text))), hoisted: true };
      case 'labeled_statement': {
        const label = field(node, 'label')!.text;
        const body = this.block(field(node, 'body'));
        if (field(node, 'body')!.type === 'statement_block' || body.length !== 1)
          return { kind: 'block', span, body, labels: [label] };
        return { ...body[0], labels: [label, ...(body[0].labels ?? [])] };
      }
      case 'if_statement':
        return this.branches(node);
      case 'while_statement':
        return { kind: 'while', span, arm: this.tested(node, node, field(node, 'body'), 'loop'), otherwise: [] };
      case 'do_statement': {
        const body = this.block(field(node, 'body'), 'loop');
        const condition = field(node, 'condition')!;
        const step = lowering.step(lowering.span(child(node, 'while')!, condition), parts(condition), () =>
          expressions.read(condition),
        );
        return {
          kind: 'while',
          span,
          arm: { step, body, certain: isTrue(parts(condition)[0]) },
          otherwise: [],
          bodyFirst: true,
        };
      }
      case 'for_statement':
        return this.names.within(lexicalNames(inner.slice(0, 1)), () => this.countingLoop(node));
      case 'for_in_statement':
        return { kind: 'for', span, arm: this.loopOver(node), otherwise: [] };
      case 'switch_statement':
        return this.cases(node);
      case 'try_statement':
        return this.attempt(node);
      case 'with_statement': {
        const step = this.header(node, field(node, 'body'), parts(inner[0]), () => expressions.read(inner[0]));
        return { kind: 'with', span, step, body: this.block(field(node, 'body')), swallows: false };
      }
      case 'return_statement':
      case 'throw_statement':
        return { kind: node.type === 'return_statement' ? 'return' : 'raise', span, step: reading() };
      case 'break_statement':
      case 'continue_statement':
        return {
          kind: node.type === 'break_statement' ? 'break' : 'continue',
          span,
          step: reading(),
          target: inner[0]?.text,
          breakable: this.breakable,
        };
    }
    if (inner[0]?.type === 'internal_module') return this.statement(inner[0]);
    // A directive, such as "use strict", does nothing when it is reached.
    if (inner[0]?.type === 'string') return [];
    const step = simple(() => inner.forEach(expressions.perform));
    return { kind: lowering.isBroken(step) ? 'broken' : 'simple', span, step };
  }

  private declare(declaration: Node): void {
    if (declaration.text.startsWith('await')) this.lowering.construct('await');
    for (const declarator of parts(declaration)) {
      const value = field(declarator, 'value');
      const name = field(declarator, 'name');
      if (!name || (!value && declaration.type === 'variable_declaration')) continue;
      const imports = value?.text.startsWith('require(') ? importsIn(`const ${declarator.text}`) : null;
      if (imports) {
        this.expressions.read(value);
        this.import(name, imports);
      } else this.expressions.assign(name, value, definedBy(declarator) ? { binds: 'definition' } : { blank: !value });
    }
  }

  /** A member of an enum may be computed from those before it. */
  private members(body: Node | null): void {
    const names = parts(body).map((member) => (field(member, 'name') ?? member).text);
    this.names.within(names, () => parts(body).forEach((member) => this.expressions.read(field(member, 'value'))));
  }

  private import(statement: Node, imports: Import[] | null): void {
    for (const { node, name, origin } of namedImports(statement, imports))
      this.names.mention('write', node, { name, binds: 'import', origin: origin.replace('/', '.') });
  }

  private exports(node: Node): void {
    if (field(node, 'source')) return;
    const listed = parts(child(node, 'export_clause')).map((specifier) =>
      child(specifier, 'type') ? null : field(specifier, 'name'),
    );
    (child(node, 'export_clause') ? listed : parts(node)).forEach(this.expressions.read);
  }

  private branches(node: Node): Statement {
    const arms: Arm[] = [];
    let [first, next]: (Node | null | undefined)[] = [node, node];
    while (next?.type === 'if_statement') {
      if (arms.length === LONGEST_CHAIN) {
        next = this.lowering.leaveOut(next);
        break;
      }
      arms.push(this.tested(first!, next, field(next, 'consequence')));
      first = field(next, 'alternative');
      [next] = parts(first);
    }
    return { kind: 'if', span: this.lowering.span(node), arms, otherwise: this.block(next ?? null) };
  }

  private countingLoop(node: Node): Statement {
    const [start, condition, update] = ['initializer', 'condition', 'increment'].map((name) => field(node, name));
    const test = condition?.type === 'empty_statement' ? null : condition;
    const step = this.header(node, field(node, 'body'), [test], () => {
      if (start && /_declaration$/.test(start.type)) this.declare(start);
      else this.expressions.read(start);
      [test, update].forEach(this.expressions.read);
    });
    const isBefore = ({ span }: Mention, part: Node | null): boolean =>
      !part || (span.line - 1 - part.startPosition.row || span.column - part.startPosition.column) < 0;
    const phases = {
      start: step.mentions.filter((mention) => isBefore(mention, condition)),
      test: step.mentions.filter((mention) => !isBefore(mention, condition) && isBefore(mention, update)),
      update: step.mentions.filter((mention) => !isBefore(mention, update)),
    };
    const arm = { step, body: this.block(field(node, 'body'), 'loop'), certain: !test || isTrue(test) };
    return { kind: 'for', span: this.lowering.span(node), arm, otherwise: [], phases };
  }

  private loopOver(node: Node): Arm {
    const [target, source, body] = ['left', 'right', 'body'].map((name) => field(node, name));
    const isOwn = ![undefined, 'var'].includes(field(node, 'kind')?.text);
    return this.names.within(isOwn ? boundNames(target) : [], () => {
      const step = this.header(node, body, [target, source], () => {
        this.lowering.mayRaise();
        if (child(node, 'await')) this.lowering.construct('await');
        const from = this.expressions.origins(source);
        this.lowering.enter();
        this.expressions.write(target, { from });
      });
      return { step, body: this.block(body, 'loop'), certain: false };
    });
  }

  private cases(node: Node): Statement {
    const { lowering, expressions } = this;
    const [subject] = parts(field(node, 'value'));
    const step = this.header(node, field(node, 'body'), [subject], () => expressions.read(subject));
    const clauses = parts(field(node, 'body'));
    const bodyOf = (clause: Node): Node[] => clause.childrenForFieldName('body');
    const outer = this.breakable;
    this.breakable = 'switch';
    const arms = this.names.within(lexicalNames(clauses.flatMap(bodyOf)), () =>
      clauses.map((clause): Arm => {
        const value = field(clause, 'value');
        const span = lowering.span(clause, child(clause, ':') ?? clause);
        return {
          step: lowering.step(span, [value], () => expressions.read(value)),
          body: this.all(bodyOf(clause)),
          certain: !value,
        };
      }),
    );
    this.breakable = outer;
    return { kind: 'switch', span: lowering.span(node), step, arms };
  }

  private attempt(node: Node): Statement {
    const [handler, finalizer] = [field(node, 'handler'), field(node, 'finalizer')];
    const caught = (clause: Node): Arm => {
      const parameter = field(clause, 'parameter');
      return this.names.within(boundNames(parameter), () => {
        const step = this.header(clause, field(clause, 'body'), [], () => this.expressions.write(parameter));
        return { step, body: this.block(field(clause, 'body')), certain: true };
      });
    };
    return {
      kind: 'try',
      span: this.lowering.span(node),
      step: this.header(node, field(node, 'body'), []),
      body: this.block(field(node, 'body')),
      arms: handler ? [caught(handler)] : [],
      severalHandle: false,
      otherwise: [],
      cleanup: this.block(finalizer && field(finalizer, 'body')),
    };
  }
}

function isTrue(condition: Node | undefined): boolean {
  return /^(true|[1-9]\d*)$/.test(condition?.text ?? '');
}
