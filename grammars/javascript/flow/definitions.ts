/** The scopes of functions and classes. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/flow/lowering';
import type { Statement } from '../../../src/flow/program';
import { child, field, parts, words } from '../../tree';
import { commentText } from '../comments';
import { CLASS_DECLARATIONS, boundNames, lexicalNames, varNames, type Environment } from './environment';
import { Expressions, FOR_EACH_ITEM, FUNCTIONS, unwrapped } from './expressions';

/** What a comment above a function stands before. */
const CARRIERS = words(
  'variable_declarator lexical_declaration variable_declaration export_statement pair field_definition public_field_definition assignment_expression expression_statement',
);

export class Definitions {
  readonly expressions: Expressions;

  constructor(
    private readonly lowering: Lowering,
    private readonly names: Environment,
    private readonly lowerAll: (statements: Node[]) => Statement[],
  ) {
    this.expressions = new Expressions(lowering, names, (node) => this.define(node));
  }

  define(node: Node): void {
    const key = field(node, 'name');
    if (key?.type === 'computed_property_name') this.expressions.read(key);
    if (node.type === 'class' || CLASS_DECLARATIONS.has(node.type)) return this.class(node);
    const body = field(node, 'body');
    if (body && body.type !== 'statement_block' && !nameOf(node)) return this.lambda(node, body);
    this.function(node, body);
  }

  private function(node: Node, body: Node | null): void {
    const { lowering, names } = this;
    const parameters = field(node, 'parameters') ?? field(node, 'parameter');
    const statements = body?.type === 'statement_block' ? parts(body) : [];
    const inherited = lowering.scope.receiver;
    const ownsThis = node.type !== 'arrow_function' || lowering.scope.kind === 'class';
    const own = /^(function_expression|generator_function)$/.test(node.type) ? field(node, 'name') : null;
    lowering.inScope('function', node, nameOf(node) ?? node, (scope) => {
      scope.name = nameOf(node)?.text ?? anonymousName(node);
      scope.docstring = commentAbove(node);
      scope.receiver = ownsThis ? 'this' : inherited;
      const declared = [...boundNames(parameters), ...varNames(statements), ...lexicalNames(statements)];
      return names.within([...declared, ...(ownsThis ? ['this'] : []), ...(own ? [own.text] : [])], () => {
        // Defaults are computed at each call, and are no part of the step that defines the function.
        lowering.step(lowering.span(node), [], () => {
          if (ownsThis) names.mention('write', parameters ?? node, { name: 'this', binds: 'parameter' });
          if (own) names.mention('write', own, { binds: 'definition' });
          this.expressions.write(parameters, { binds: 'parameter' });
        });
        if (!body || body.type === 'statement_block') return this.lowerAll(statements);
        const span = lowering.span(body);
        return [{ kind: 'return', span, step: lowering.step(span, [body], () => this.expressions.read(body)) }];
      });
    });
  }

  private lambda(node: Node, body: Node): void {
    const { lowering } = this;
    const parameters = field(node, 'parameters') ?? field(node, 'parameter');
    const callee = node.parent!.type === 'arguments' && field(node.parent!.parent!, 'function');
    const isConsumed = callee && FOR_EACH_ITEM.has(field(callee, 'property')?.text ?? '');
    const { receiver } = lowering.scope;
    lowering.construct('lambda');
    lowering.inScope('expression', node, null, (scope) => {
      scope.receiver = receiver;
      this.names.within(boundNames(parameters), () =>
        lowering.within({ optional: true, deferred: !isConsumed }, () =>
          lowering.apart(() => {
            this.expressions.write(parameters, { binds: 'parameter' });
            this.expressions.read(body);
          }),
        ),
      );
    });
  }

  private class(node: Node): void {
    const { lowering, expressions } = this;
    parts(node)
      .filter(({ type }) => type === 'decorator' || type === 'class_heritage')
      .forEach(expressions.read);
    lowering.inScope('class', node, nameOf(node) ?? node, (scope) => {
      scope.name = nameOf(node)?.text ?? 'class';
      const members = parts(field(node, 'body')).filter(({ type }) => /_definition$|^class_static_block$/.test(type));
      return members.map((member): Statement => {
        const span = lowering.span(member);
        const name = field(member, 'name') ?? field(member, 'property');
        const step = lowering.step(span, [], () => {
          if (/field/.test(member.type)) expressions.read(field(member, 'value'));
          else this.define(member);
          // A member is no variable, but a second of its name would replace it.
          const isAccessor = child(member, 'get') ?? child(member, 'set');
          if (name && !isAccessor) lowering.mention('write', name, { binds: 'definition' });
        });
        return { kind: 'simple', span, step };
      });
    });
  }
}

/** Its own name, or that of what it is given to. */
function nameOf(node: Node): Node | null {
  const parent = node.parent!;
  const isValue = [field(parent, 'value'), field(parent, 'right')].some((value) => value?.id === node.id);
  const given = ['name', 'property', 'key', 'left'].map((name) => field(parent, name)).find(Boolean);
  return field(node, 'name') ?? (isValue && CARRIERS.has(parent.type) && given ? given : null);
}

function anonymousName(node: Node): string {
  const callee = node.parent!.type === 'arguments' && field(node.parent!.parent!, 'function');
  const name = callee && (field(callee, 'property') ?? callee).text;
  return name && /^[\w$]+$/.test(name) ? `(callback of ${name})` : '(anonymous)';
}

function commentAbove(node: Node): string {
  while (CARRIERS.has(node.parent!.type)) node = node.parent!;
  const comments: string[] = [];
  for (let above = node.previousSibling; above?.type === 'comment'; above = (node = above).previousSibling) {
    if (above.endPosition.row + 1 < node.startPosition.row) break;
    comments.unshift(above.text);
  }
  return commentText(comments.join('\n'));
}

/** The function or class that a declarator names. */
export function definedBy(declarator: Node): Node | null {
  const value = field(declarator, 'value') && unwrapped(field(declarator, 'value')!);
  return value && (FUNCTIONS.has(value.type) || value.type === 'class') ? value : null;
}
