/** What expressions do with names, in the order in which they do it. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Mention } from '../../../src/analysis/program';
import { chainOf, contains, field, parts, unwrapping, words } from '../../tree';
import { matchedBy, tupleOf, unpacked, type Made } from '../../tuples';
import type { Definitions } from './definitions';
import type { Names } from './names';
import { methodKey, type ExpressionRule, type FlowSyntax } from './syntax';

const NAMES = words('identifier this self');
const WRAPPERS = words('parenthesized_expression literal_element');
const TYPE_FIELDS = words('type returns return_type type_arguments');
const NOT_READ = words('name label field');
const IS_TYPE = /^(\w+_type|(scoped_)?type_identifier|type_argument(s|_list))$/;
const LITERAL = /_literal$|^(true|false)$/;

export type Part = Node | null | undefined;

export const unwrapped = unwrapping(WRAPPERS);

/** Rust's `[a; 3]` is no list of items. */
const isTuple = (node: Node): boolean =>
  node.type === 'tuple_expression' || (node.type === 'array_expression' && !field(node, 'length'));
const itemsOf = (tuple: Node): Node[] =>
  parts(tuple).map((item) => (item.type === 'argument' ? item.lastChild! : item));

export class Expressions {
  /** The id of the call whose result its statement throws away. */
  private dropped: number | undefined;

  constructor(
    readonly lowering: Lowering,
    readonly names: Names,
    readonly syntax: FlowSyntax,
    readonly definitions: Definitions,
  ) {}

  readonly read = (part: Part): void => {
    if (!part) return;
    const node = unwrapped(part);
    this.lowering.descend(node, () => {
      if (NAMES.has(node.type) || this.syntax.paths[node.type]?.[1]) return void this.readPath(node);
      if (IS_TYPE.test(node.type)) return this.readType(node);
      if (this.syntax.paths[node.type]) this.mayRaise();
      if (Object.hasOwn(this.syntax.expressions, node.type)) this.syntax.expressions[node.type](node, this);
      else this.readParts(node);
    });
  };

  readParts(node: Node): void {
    node.children.forEach((part, index) => {
      const role = node.fieldNameForChild(index) ?? '';
      if (TYPE_FIELDS.has(role)) this.readType(part);
      else if ((part.isNamed || part.type === 'this') && !part.isExtra && !NOT_READ.has(role)) this.read(part);
    });
  }

  /** A type is no value, but its name may need an import. The length of an array in it is one. */
  readType(type: Part): void {
    const lengths = (type?.descendantsOfType(['array_type', 'array_rank_specifier']) ?? []).flatMap((array) =>
      array.type === 'array_type' ? (field(array, 'length') ?? []) : parts(array),
    );
    for (const name of type?.descendantsOfType(['identifier', 'type_identifier', 'package_identifier']) ?? []) {
      if (lengths.some((length) => contains(length, name)) || /^(\.|::)$/.test(name.previousSibling?.type ?? ''))
        continue;
      this.readGlobal(name, name.text, name.nextNamedSibling);
    }
    lengths.forEach(this.read);
  }

  readGlobal(node: Node, name: string, member?: Part): Mention {
    const more = { name, declared: this.names.global(name), field: member?.text };
    return this.lowering.gather(() => this.lowering.mention('read', node, more))[0] as Mention;
  }

  /** Reads an expression that is a statement. */
  perform(node: Node): void {
    this.dropped = node.id;
    if (/^(await|try)_expression$/.test(node.type)) this.dropped = parts(node)[0]?.id;
    this.read(node);
  }

  /** Reads them, and gives what their values are made from. */
  origins(...nodes: Part[]): Made {
    const only = nodes.length === 1 && nodes[0] && unwrapped(nodes[0]);
    if (only && isTuple(only)) {
      const read = (item: Node): Made => this.origins(item);
      return tupleOf(this.lowering.descend(only, () => itemsOf(only).map(read)) ?? []);
    }
    return this.lowering.gather(() => nodes.forEach(this.read));
  }

  maybe(walk: () => void): void {
    this.lowering.within({ optional: true }, walk);
  }

  mayRaise(): void {
    if (this.syntax.throws) this.lowering.mayRaise();
  }

  /** Makes the variables of a pattern. `write` gives them a value, and `show` lets the code after them see them. */
  declare(pattern: Part): { write: (more: Partial<Mention>) => void; show: () => void } {
    const bound = (pattern ? this.syntax.boundIn(pattern) : []).filter(({ text }) => text !== '_');
    // The alternatives of a pattern name the same variables.
    const variables = new Map(bound.map(({ text }) => [text, this.names.create(text, this.syntax.shadows)]));
    for (const name of bound) if (this.syntax.isAlias?.(name)) variables.get(name.text)!.isAlias = true;
    return {
      write: ({ from, ...more }) =>
        bound.forEach((name) =>
          this.lowering.mention('write', name, {
            declared: variables.get(name.text),
            from: from && matchedBy(name, pattern!, from),
            ...more,
          }),
        ),
      show: () => variables.forEach((variable, name) => this.names.show(name, variable)),
    };
  }

  bind(pattern: Part, from: Made, more: Partial<Mention> = {}): void {
    const { write, show } = this.declare(pattern);
    write({ from, ...more });
    show();
  }

  /** As many values as targets are given one to each. */
  assign(targets: Node[], values: Node[], declares = false): void {
    const stores = targets.map((target) => (declares ? (from: Made) => this.bind(target, from) : this.store(target)));
    const made = values.map((value) => this.lowering.passOn(this.origins(value)));
    stores.forEach((store, index) => store(made.length === stores.length ? made[index] : made.flat()));
  }

  /** Reads what a target such as `a.b[c]` needs, and gives the function that then stores a value in it. */
  store(part: Node): (from: Made) => void {
    const target = unwrapped(part);
    if (target.type === 'declaration_expression') return (from) => this.bind(target, from);
    if (isTuple(target)) {
      const stores = this.lowering.descend(target, () => itemsOf(target).map((item) => this.store(item))) ?? [];
      const rest = itemsOf(target).findIndex(({ text }) => text === '..');
      return (from) => unpacked(from, stores.length, rest).forEach((item, index) => stores[index](item));
    }
    if (NAMES.has(target.type))
      return (from) => void (target.text !== '_' && this.names.mention('write', target, { from }));
    const path = this.origins(target);
    const overwrites = this.isOwnField(target);
    if (overwrites && path[0]) Object.assign(path[0], { overwrites });
    return (from) => this.change(target, { from: [...path, ...from], overwrites });
  }

  update(operand: Node, value?: Part): void {
    const target = unwrapped(operand);
    const from = this.lowering.passOn(this.origins(target, value));
    if (NAMES.has(target.type)) this.names.mention('write', target, { from });
    else this.change(target, { from, overwrites: this.isOwnField(target) });
  }

  /** The variable at the start of a path such as `a.b[c]` or `*a` is changed. */
  change(path: Part, more: Partial<Mention>): void {
    let name: string | undefined;
    while (path && !NAMES.has((path = unwrapped(path)).type)) {
      const [object, member] = this.syntax.paths[path.type] ?? [];
      name = member && field(path, member)?.text;
      if (object === undefined) path = path.firstChild?.type === '*' ? path.lastChild : null;
      else path = object ? field(path, object) : path.firstChild;
    }
    if (path) this.names.mention('change', path, { field: name, ...more });
  }

  /** `object` is what a method is called on, and `name` the method or the function. */
  call(node: Node, object: Part, name: Node, list: Part): void {
    const { lowering, names } = this;
    const isDropped = node.id === this.dropped;
    const method = /^[^<]*/.exec(name.text)![0];
    const key = methodKey(this.syntax, method);
    const isOwn = !object && names.isMember(key);
    let root: Mention | null = null;
    const path = lowering.passOn(
      lowering.gather(() => {
        if (isOwn) root = names.mention('read', name, { name: 'this', method });
        else if (!object && key !== method) root = names.mention('read', name, {}, key);
        else root = this.readPath(object ?? name, object ? method : undefined);
      }),
    );
    this.mayRaise();
    const given = lowering.passOn(this.definitions.withItems(method, path, () => this.origins(list)));
    const start = isOwn ? 'this' : root && object ? this.pathName(object) : '';
    if (object || isOwn) lowering.call(`${start}.${method}`, root);
    else if (/^[\p{ID_Continue}:]+$/u.test(method.replace(/::$/, ''))) lowering.call(method.replace(/::$/, ''), root);
    const mutates = this.syntax.mutators.test(method);
    if (object && (mutates || isDropped)) this.change(object, { from: [...path, ...given], presumed: !mutates });
  }

  /** A call whose node has the whole of what is called in one field. */
  callOf(node: Node, callee: Node, list: Part): void {
    const [object, member] = this.syntax.paths[callee.type] ?? [];
    if (member) this.call(node, field(callee, object), field(callee, member)!, list);
    else this.call(node, null, callee, list);
  }

  /** The read of the name that a chain of fields starts with. */
  private readPath(path: Node, method?: string): Mention | null {
    const node = unwrapped(path);
    if (NAMES.has(node.type)) return this.names.mention('read', node, this.names.isMember(node.text) ? {} : { method });
    const [object, member] = this.syntax.paths[node.type] ?? [];
    if (!member) return (this.read(node), null);
    const inner = field(node, object)!;
    const root = this.lowering.descend(inner, () => this.readPath(inner)) ?? null;
    if (root && NAMES.has(unwrapped(inner).type)) root.field ??= field(node, member)?.text;
    this.mayRaise();
    return root;
  }

  private pathName(path: Node): string {
    const node = unwrapped(path);
    const [object, member] = this.syntax.paths[node.type] ?? [];
    if (member) return `${this.pathName(field(node, object)!)}.${field(node, member)?.text}`;
    return this.names.isMember(node.text) ? `this.${node.text}` : node.text;
  }

  /** Whether it is `a.b`, and no longer path. */
  private isOwnField(target: Node): boolean {
    const [object, member] = this.syntax.paths[target.type] ?? [];
    const inner = member && unwrapped(field(target, object)!);
    return !!inner && NAMES.has(inner.type) && !this.names.isMember(inner.text);
  }
}

const raising: ExpressionRule = (node, expressions) => {
  expressions.mayRaise();
  expressions.readParts(node);
};

export const throwing: ExpressionRule = (node, expressions) => {
  raising(node, expressions);
  expressions.lowering.innerExit('raise', node, parts(node)[0]);
};

/** The rules for the node types that the languages share. */
export const COMMON_EXPRESSIONS: Record<string, ExpressionRule> = {
  binary_expression(node, expressions) {
    const { first, links } = chainOf(node);
    expressions.read(first);
    for (const link of links) {
      const [operator, right] = [field(link, 'operator')!.text, field(link, 'right')!];
      if (/^[/%]$/.test(operator) && !LITERAL.test(right.type)) expressions.mayRaise();
      expressions.lowering.within(/^(&&|\|\||\?\?)$/.test(operator) ? { optional: true } : {}, () =>
        expressions.read(right),
      );
    }
  },
  assignment_expression(node, expressions) {
    const [left, right, operator = '='] = [field(node, 'left')!, field(node, 'right')!, field(node, 'operator')?.text];
    if (operator === '=') return expressions.assign([left], [right]);
    expressions.lowering.within(operator === '??=' ? { optional: true } : {}, () => expressions.update(left, right));
  },
  expression_statement: (node, expressions) => parts(node).forEach((part) => expressions.perform(part)),
  await_expression(node, expressions) {
    expressions.lowering.construct('await');
    expressions.mayRaise();
    expressions.readParts(node);
  },
  cast_expression: raising,
};

export const conditional: ExpressionRule = (node, expressions) => {
  expressions.lowering.construct('branch');
  expressions.read(field(node, 'condition'));
  expressions.maybe(() => [field(node, 'consequence'), field(node, 'alternative')].forEach(expressions.read));
};

/** A statement within an expression is part of that expression's step, and may not run. */
export const nested: ExpressionRule = (node, expressions) =>
  expressions.maybe(() => expressions.names.within(() => expressions.readParts(node)));

/** A declaration without a value sets nothing, unless it is that of a field. */
export function declarator(name: Part, value: Part, expressions: Expressions): void {
  if (value || expressions.lowering.scope.kind === 'class') expressions.bind(name, expressions.origins(value));
  else expressions.declare(name).show();
}
