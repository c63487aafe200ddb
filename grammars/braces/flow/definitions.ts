/** The scopes of functions, lambdas and classes. */
import type { Node } from 'web-tree-sitter';
import type { Statement } from '../../../src/analysis/program';
import type { Import } from '../../../src/languages/writing';
import { summaryText } from '../../comments';
import { commentsAbove, field, namedImports, parts } from '../../tree';
import type { Made } from '../../tuples';
import type { Part } from './expressions';
import type { Statements } from './statements';
import { methodKey } from './syntax';

/** These call a function for each of their object's items. */
const FOR_EACH_ITEM =
  /^(for_?each|map|filter(_map)?|flat_?map|fold|reduce|any|all|(any|all|none)Match|removeIf|retain|sort_by\w*|select(many)?|where|sum|orderby)$/i;

export interface FunctionParts {
  /** Its own name if that is absent. */
  name?: Part;
  parameters?: Part[];
  body?: Part;
  /** The name by which it sees its object. */
  receiver?: string | null;
  /** Whether the last expression of its body is its result. */
  returnsLast?: boolean;
  /** Sets more variables when it is called. */
  onEntry?: () => void;
}

/** A name that all of a class sees. */
export interface Member {
  name: Node;
  isStatic: boolean;
  isMethod?: boolean;
}

export class Definitions {
  /** What the parameters of a lambda are made from, while the arguments of a method for each item are read. */
  private items: Made | null = null;

  constructor(private readonly statements: Statements) {}

  withItems<Result>(method: string, items: Made, walk: () => Result): Result {
    const outer = this.items;
    this.items = FOR_EACH_ITEM.test(method) ? items : null;
    const result = walk();
    this.items = outer;
    return result;
  }

  /** A function, and the name that it gets. */
  named(node: Node, own: FunctionParts): void {
    const { lowering } = this.statements;
    const name = own.name ?? field(node, 'name') ?? node.firstChild!;
    this.define(
      name,
      lowering.gather(() => this.function(node, { ...own, name })),
    );
  }

  define(name: Node, from: Made = [], isType = false): void {
    const { lowering, names } = this.statements;
    const isMethod = !isType && (lowering.scope.kind === 'class' || name.type === 'field_identifier');
    // Methods of one name are overloads, or those of different types.
    const declared = isMethod ? { owner: lowering.scope } : isType ? names.global(name.text) : names.show(name.text);
    lowering.mention('write', name, { binds: 'definition', from, declared });
  }

  /** `shorten` gives an origin in the form in which the language's channels name it. */
  import(statement: Node, imports: Import[] | null, shorten: (origin: string) => string): void {
    const { lowering, names } = this.statements;
    for (const { node, name, origin } of namedImports(statement, imports))
      lowering.mention('write', node, { name, binds: 'import', origin: shorten(origin), declared: names.global(name) });
  }

  /** One whose body is an expression is a part of its step. */
  lambda(node: Node, own: FunctionParts = {}): void {
    const { lowering, names, expressions } = this.statements;
    const body = own.body ?? field(node, 'body');
    const { items } = this;
    if (items) lowering.construct('callback');
    if (body?.type === 'block') return this.function(node, { body, ...own }, items ?? []);
    const { receiver } = lowering.scope;
    lowering.construct('lambda');
    lowering.inScope('expression', node, null, (scope) => {
      scope.receiver = receiver;
      names.within(() =>
        lowering.within(items ? { optional: true } : { optional: true, deferred: true }, () =>
          lowering.apart(() => {
            expressions.bind(field(node, 'parameters'), items ?? [], { binds: 'parameter' });
            this.withItems('', [], () => expressions.read(body));
          }),
        ),
      );
    });
  }

  class(node: Node, name: Part, body: Node[], members: Member[] = [], parameters?: Part): void {
    const { lowering, names, expressions } = this.statements;
    lowering.inScope('class', node, name ?? node, (scope) => {
      scope.name = name?.text ?? '(anonymous)';
      return names.within(() => {
        for (const { name: own, isStatic, isMethod } of members)
          names.show(isMethod ? methodKey(expressions.syntax, own.text) : own.text, {
            owner: scope,
            isMember: !isStatic,
          });
        lowering.step(lowering.span(node), [], () => expressions.bind(parameters, []));
        return this.statements.all(body);
      });
    });
  }

  private function(node: Node, own: FunctionParts, given: Made = []): void {
    const { statements } = this;
    const { lowering, names, expressions } = statements;
    const { name, parameters = [field(node, 'parameters')], body = field(node, 'body') } = own;
    const { receiver = lowering.scope.receiver } = own;
    const first = firstAttribute(node);
    lowering.inScope('function', node, name ?? node, (scope): Statement[] => {
      scope.name = name?.text ?? '(anonymous)';
      scope.span = lowering.span(first, node);
      scope.docstring = name ? summaryText(commentsAbove(first)) : '';
      scope.receiver = receiver;
      return names.within(() => {
        scope.prologue = lowering.step(lowering.span(parameters[0] ?? name ?? node), [], () => {
          const object = { name: 'this', binds: 'parameter' } as const;
          if (own.receiver === 'this') lowering.mention('write', name!, { ...object, declared: names.show('this') });
          for (const list of parameters) {
            parts(list ?? null).forEach((parameter) => expressions.readType(field(parameter, 'type')));
            expressions.bind(list, given, { binds: 'parameter' });
          }
          for (const role of ['type', 'returns', 'return_type']) expressions.readType(field(node, role));
          own.onEntry?.();
        });
        return this.withItems('', [], () => statements.functionBody(body, own.returnsLast));
      });
    });
  }
}

/** In Rust's tree, an item's attributes stand beside it. */
function firstAttribute(node: Node): Node {
  while (node.previousSibling?.type === 'attribute_item') node = node.previousSibling;
  return node;
}
