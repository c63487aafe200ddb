/** What expressions and patterns do with names, in the order in which they do it. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Mention, Origin } from '../../../src/analysis/program';
import { chainOf, child, field, parts, unwrapping, words } from '../../tree';
import { oneOf, tupleOf, unpacked, type Made } from '../../tuples';
import type { Environment } from './environment';

/** Other methods count as changing their object only where their result is thrown away. */
const MUTATORS = words('push pop shift unshift splice sort reverse fill copyWithin set add delete clear next');
const ONLY_LOOK = words('forEach then catch finally log');
/** These are done with a function before they return. */
export const FOR_EACH_ITEM = words(
  'map filter reduce forEach some every find findIndex findLast flatMap sort toSorted from',
);
/** These change their first argument. */
const CHANGING = words('Object.assign Object.defineProperty Object.defineProperties Reflect.set');
const CANNOT_RAISE =
  words(`identifier this number true false null undefined string string_fragment escape_sequence regex
  array object pair property_identifier shorthand_property_identifier parenthesized_expression assignment_expression`);
const NAMES = words('identifier this shorthand_property_identifier shorthand_property_identifier_pattern');
const WRAPPERS = words('parenthesized_expression non_null_expression as_expression satisfies_expression');
export const FUNCTIONS = words('arrow_function function_expression generator_function method_definition');

export const unwrapped = unwrapping(WRAPPERS);

export class Expressions {
  /** The id of the call whose result its statement throws away. */
  private dropped: number | undefined;

  constructor(
    private readonly lowering: Lowering,
    private readonly names: Environment,
    /** Makes the scope of a function or a class. `given` is what a callback's parameters are made from. */
    private readonly define: (node: Node, given?: Origin[]) => void,
  ) {}

  readonly read = (node: Node | null): void => {
    if (node) this.lowering.descend(node, () => this.readNode(unwrapped(node)));
  };

  /** Reads an expression that is a statement. */
  readonly perform = (node: Node): void => {
    this.dropped = withoutAwait(node).id;
    this.read(node);
  };

  /** Reads it, and gives what its value is made from. */
  origins(node: Node | null): Origin[] {
    return this.lowering.gather(() => this.read(node));
  }

  private readNode(node: Node): void {
    if (/^type_(arguments|parameters|annotation)$|^(implements_clause|jsx_namespace_name)$/.test(node.type)) return;
    const { lowering, read } = this;
    if (FUNCTIONS.has(node.type) || node.type === 'class') return this.define(node);
    if (NAMES.has(node.type)) return void this.readPath(node);
    if (!CANNOT_RAISE.has(node.type)) lowering.mayRaise();
    const operator = field(node, 'operator')?.text ?? '';
    const [left, right] = [field(node, 'left'), field(node, 'right')];
    switch (node.type) {
      case 'member_expression':
        return void this.readPath(node);
      case 'call_expression':
      case 'new_expression':
        return this.call(node);
      case 'assignment_expression':
        return void lowering.passOn(this.assign(left!, right));
      case 'augmented_assignment_expression':
        return this.update(left!, right, /^(&&|\|\||\?\?)=$/.test(operator));
      case 'update_expression':
        return this.update(field(node, 'argument')!, null, false);
      case 'unary_expression': {
        const from = lowering.passOn(this.origins(field(node, 'argument')));
        if (isAwait(node)) lowering.construct('await');
        return operator === 'delete' ? this.change(field(node, 'argument'), { from }) : undefined;
      }
      case 'binary_expression': {
        const { first, links } = chainOf(node);
        read(first);
        for (const link of links) {
          const isLazy = /^(&&|\|\||\?\?)$/.test(field(link, 'operator')!.text);
          lowering.within(isLazy ? { optional: true } : {}, () => read(field(link, 'right')));
        }
        return;
      }
      case 'sequence_expression':
        return void lowering.passOn(
          parts(node)
            .map((part) => this.origins(part))
            .at(-1)!,
        );
      case 'subscript_expression':
        read(field(node, 'object'));
        return lowering.within(isOptional(node) ? { optional: true } : {}, () => read(field(node, 'index')));
      case 'ternary_expression':
        return void lowering.passOn(this.choice(node));
      case 'jsx_closing_element':
        return;
      case 'jsx_opening_element':
      case 'jsx_self_closing_element':
        // A tag in small letters is the browser's, and no variable.
        return parts(node)
          .filter(({ type, text }) => type !== 'identifier' || /^[^a-z]/.test(text))
          .forEach(read);
      case 'yield_expression':
        return lowering.yield(() => parts(node).forEach(read));
      case 'await_expression':
        lowering.construct('await');
    }
    parts(node).forEach(read);
  }

  /** Gives what the value is made from. */
  assign(target: Node, value: Node | null, more: Partial<Mention> = {}): Origin[] {
    const { from, write } = this.unpack(unwrapped(target), value, more);
    write();
    return from;
  }

  /** `more.from` is what the whole of the value is made from. */
  write(pattern: Node | null, more: Partial<Mention> = {}): void {
    if (pattern) this.lowering.descend(pattern, () => this.writeNode(unwrapped(pattern), more));
  }

  private writeNode(target: Node, more: Partial<Mention>): void {
    const alsoFrom = (origins: Origin[]): Partial<Mention> => ({ ...more, from: [...(more.from ?? []), ...origins] });
    if (NAMES.has(target.type)) return void (target.type !== 'this' && this.names.mention('write', target, more));
    if (isPath(target)) return this.store(target)(more.from ?? []);
    if (/^(object|array)_pattern$/.test(target.type) && more.binds !== 'parameter') this.lowering.mayRaise();
    if (target.type === 'pair_pattern')
      return this.write(field(target, 'value'), alsoFrom(this.origins(field(target, 'key'))));
    const inner = field(target, 'pattern') ?? field(target, 'left');
    if (!inner) {
      const all = parts(target);
      const rest = all.findIndex(({ type }) => type === 'rest_pattern');
      const given = more.from && isDense(target) ? unpacked(more.from, all.length, rest) : [];
      return all.forEach((part, index) => this.write(part, { ...more, from: given[index] ?? more.from?.slice() }));
    }
    const fallback = field(target, 'right') ?? field(target, 'value');
    this.write(inner, alsoFrom(this.lowering.gather(() => this.maybe(() => this.read(fallback)))));
  }

  /** Reads `value`, and gives the function that then writes the target, part by part where the two are alike. */
  private unpack(target: Node, value: Node | null, more: Partial<Mention>): { from: Origin[]; write: () => void } {
    const pairs = value && target.type === 'object_pattern' && propertyPairs(target, unwrapped(value));
    if (pairs) {
      const all = pairs.flatMap(
        ([part, item]) => this.lowering.descend(part, () => this.unpack(part, item, more)) ?? [],
      );
      return { from: all.flatMap(({ from }) => from), write: () => all.forEach((one) => one.write()) };
    }
    // The object and the index are computed before the value.
    const store = isPath(target) && this.store(target);
    const from = this.made(value);
    return { from, write: () => (store ? store(from) : this.write(target, { ...more, from })) };
  }

  /** Reads a value, and gives what it is made from: each item too, in `[a, b]` and `await Promise.all([a, b])`. */
  private made(value: Node | null): Made {
    if (!value) return [];
    const [node, awaited] = [unwrapped(value), withoutAwait(value)];
    const callee = awaited.id === node.id ? null : field(awaited, 'function');
    const given = /^Promise\.all(Settled)?$/.test(callee?.text ?? '') ? parts(field(awaited, 'arguments')) : [];
    const list = given.length === 1 ? unwrapped(given[0]) : node;
    if (node.type === 'ternary_expression') return this.lowering.descend(node, () => this.choice(node)) ?? [];
    if (!isDense(list) || child(list, 'spread_element')) return this.origins(value);
    if (list !== node) {
      this.lowering.mayRaise();
      this.lowering.construct('await');
      this.lowering.call(callee!.text, this.readPath(callee!, true));
    }
    return tupleOf(this.lowering.descend(list, () => parts(list).map((item) => this.made(item))) ?? []);
  }

  private choice(conditional: Node): Made {
    this.lowering.mayRaise();
    this.lowering.construct('branch');
    const decides = this.origins(field(conditional, 'condition'));
    let options: Made[] = [];
    this.maybe(() => (options = ['consequence', 'alternative'].map((name) => this.made(field(conditional, name)))));
    return oneOf(options, decides);
  }

  /** Reads a target such as `a.b[c]`, and gives the function that then stores a value in it. */
  private store(target: Node): (from: Origin[]) => void {
    const path = this.origins(target);
    const overwrites = isOwnProperty(target);
    if (overwrites && path[0]) Object.assign(path[0], { overwrites });
    return (from) => this.change(target, { from: [...path, ...from], overwrites });
  }

  private maybe(walk: () => void): void {
    this.lowering.within({ optional: true }, walk);
  }

  private update(operand: Node, value: Node | null, optional: boolean): void {
    const target = unwrapped(operand);
    const old = this.origins(target);
    this.lowering.within(optional ? { optional } : {}, () => {
      const from = this.lowering.passOn([...old, ...this.origins(value)]);
      if (isPath(target)) this.change(target, { from, overwrites: isOwnProperty(target) });
      else this.write(target, { from });
    });
  }

  /** The read of the name that a chain of properties starts with. */
  private readPath(path: Node, called = false): Mention | null {
    const node = unwrapped(path);
    if (NAMES.has(node.type)) {
      if (!this.names.isLocal(node.text)) this.lowering.mayRaise();
      return this.names.mention('read', node);
    }
    if (node.type !== 'member_expression') return (this.read(node), null);
    const object = field(node, 'object')!;
    const root = this.lowering.descend(object, () => this.readPath(object)) ?? null;
    if (root && NAMES.has(unwrapped(object).type)) root[called ? 'method' : 'field'] = field(node, 'property')?.text;
    return root;
  }

  /** The variable at the start of a path such as `a.b[c]` is changed. */
  private change(path: Node | null | undefined, more: Partial<Mention>): void {
    let property: string | undefined;
    for (; path && field((path = unwrapped(path)), 'object'); path = field(path, 'object'))
      property = field(path, 'property')?.text;
    if (path && NAMES.has(path.type)) this.names.mention('change', path, { field: property, ...more });
  }

  private call(node: Node): void {
    const { lowering } = this;
    const callee = unwrapped((field(node, 'function') ?? field(node, 'constructor'))!);
    const isDropped = node.id === this.dropped;
    let root: Mention | null = null;
    const path = lowering.passOn(lowering.gather(() => (root = this.readPath(callee, true))));
    const method = field(callee, 'property')?.text ?? '';
    const list = field(node, 'arguments');
    const name = root ? pathName(callee) : method ? `.${method}` : '';
    const readArgument = (argument: Node): void =>
      FUNCTIONS.has(argument.type) && (FOR_EACH_ITEM.has(method) || method === 'then')
        ? lowering.descend(argument, () => this.define(argument, path))
        : this.read(argument);
    lowering.within(isOptional(node) ? { optional: true } : {}, () => {
      const given = lowering.passOn(lowering.gather(() => parts(list).forEach(readArgument)));
      if (name) lowering.call(name, root);
      if (FOR_EACH_ITEM.has(method)) lowering.construct('callback');
      if (CHANGING.has(name)) this.change(parts(list)[0], { from: given });
      else if (method && (MUTATORS.has(method) || (isDropped && !ONLY_LOOK.has(method))))
        this.change(field(callee, 'object'), { from: [...path, ...given], presumed: !MUTATORS.has(method) });
    });
  }
}

function withoutAwait(expression: Node): Node {
  const node = unwrapped(expression);
  return isAwait(node) ? unwrapped(parts(node)[0]) : node;
}

/** Tree-sitter may have been shown `void` in its place. */
function isAwait(node: Node): boolean {
  return node.type === 'await_expression' || (node.type === 'unary_expression' && node.text.startsWith('await'));
}

function isPath({ type }: Node): boolean {
  return type === 'member_expression' || type === 'subscript_expression';
}

/** Whether it is `a.b`, and no longer path. */
function isOwnProperty(target: Node): boolean {
  return target.type === 'member_expression' && NAMES.has(unwrapped(field(target, 'object')!).type);
}

/** The dotted name of a path that starts with a name, without its brackets, casts and comments. */
function pathName(path: Node): string {
  const node = unwrapped(path);
  return node.type === 'member_expression'
    ? `${pathName(field(node, 'object')!)}.${field(node, 'property')?.text}`
    : node.text;
}

/** Whether a `?.` in it, or before it in its chain, may cut it short. */
function isOptional(link: Node): boolean {
  if (!link.text.includes('?.')) return false;
  for (let node: Node | null = link; node; node = field(node, 'object') ?? field(node, 'function'))
    if (child(node, 'optional_chain') ?? child(node, '?.')) return true;
  return false;
}

/** Each target with its value in `{ a, b } = { a: c, b: d }`, where both sides have the same plain keys. */
function propertyPairs(pattern: Node, object: Node): Node[][] | null {
  if (object.type !== 'object') return null;
  const byKey = (node: Node): Map<string, Node> =>
    new Map(
      parts(node)
        .filter((part) => (field(part, 'key') ?? part).type.includes('property_identifier'))
        .map((part) => [(field(part, 'key') ?? part).text, field(part, 'value') ?? part]),
    );
  const [targets, values] = [byKey(pattern), byKey(object)];
  const pairs = [...values].flatMap(([key, value]) => (targets.has(key) ? [[targets.get(key)!, value]] : []));
  return pairs.length === parts(pattern).length && pairs.length === parts(object).length ? pairs : null;
}

/** Whether it is an array, or a pattern for one, without holes. */
function isDense(node: Node): boolean {
  if (!/^array(_pattern)?$/.test(node.type)) return false;
  const tokens = node.children.filter(({ isExtra }) => !isExtra).map(({ type }) => type);
  return !/[[,] ,/.test(tokens.join(' '));
}
