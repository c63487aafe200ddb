/** What expressions and patterns do with names, in the order in which they do it. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/flow/lowering';
import type { Mention } from '../../../src/flow/program';
import { child, field, parts, words } from '../../tree';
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

export function unwrapped(node: Node): Node {
  return WRAPPERS.has(node.type) && parts(node)[0] ? unwrapped(parts(node)[0]) : node;
}

export class Expressions {
  constructor(
    private readonly lowering: Lowering,
    private readonly names: Environment,
    /** Makes the scope of a function or a class. */
    private readonly define: (node: Node) => void,
  ) {}

  readonly read = (node: Node | null): void => {
    if (!node || /^type_(arguments|parameters|annotation)$/.test(node.type)) return;
    const { lowering, read } = this;
    if (FUNCTIONS.has(node.type) || node.type === 'class') return this.define(node);
    if (WRAPPERS.has(node.type)) return read(parts(node)[0]);
    if (NAMES.has(node.type)) return void this.names.mention('read', node);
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
        return this.assign(left!, right);
      case 'augmented_assignment_expression':
        return this.update(left!, right, /^(&&|\|\||\?\?)=$/.test(operator));
      case 'update_expression':
        return this.update(field(node, 'argument')!, null, false);
      case 'unary_expression':
        read(field(node, 'argument'));
        return operator === 'delete' ? this.change(field(node, 'argument')) : undefined;
      case 'binary_expression':
        read(left);
        return /^(&&|\|\||\?\?)$/.test(operator) ? this.maybe(() => read(right)) : read(right);
      case 'ternary_expression':
        lowering.construct('branch');
        read(field(node, 'condition'));
        return this.maybe(() => [field(node, 'consequence'), field(node, 'alternative')].forEach(read));
      case 'jsx_closing_element':
        return;
      case 'jsx_opening_element':
      case 'jsx_self_closing_element':
        // A tag in small letters is the browser's, and no variable.
        return parts(node)
          .filter(({ type, text }) => type !== 'identifier' || /^[^a-z]/.test(text))
          .forEach(read);
      case 'yield_expression':
      case 'await_expression':
        lowering.construct(node.type === 'yield_expression' ? 'yield' : 'await');
    }
    parts(node).forEach(read);
  };

  assign(target: Node, value: Node | null, more: Partial<Mention> = {}): void {
    const [left, right] = [target, value].map((side) =>
      side && /^array(_pattern)?$/.test(side.type) ? parts(side) : [],
    );
    const isPlain = ({ type }: Node): boolean => !/^(rest_pattern|spread_element)$/.test(type);
    const hasHoles = /[[,]\s*,/.test(left.length ? target.text + (value?.text ?? '') : '');
    if (left.length > 1 && left.length === right.length && [...left, ...right].every(isPlain) && !hasHoles) {
      right.forEach((part, lane) => this.lowering.within({ lane }, () => this.read(part)));
      left.forEach((part, lane) => this.lowering.within({ lane }, () => this.write(part, more)));
    } else {
      this.read(value);
      this.write(target, more);
    }
  }

  write(pattern: Node | null, more: Partial<Mention> = {}): void {
    if (!pattern) return;
    const target = unwrapped(pattern);
    if (NAMES.has(target.type)) return void (target.type !== 'this' && this.names.mention('write', target, more));
    if (/^(member|subscript)_expression$/.test(target.type)) {
      this.read(target);
      return this.change(target);
    }
    if (/^(object|array)_pattern$/.test(target.type) && more.binds !== 'parameter') this.lowering.mayRaise();
    if (target.type === 'pair_pattern') {
      this.read(field(target, 'key'));
      return this.write(field(target, 'value'), more);
    }
    const inner = field(target, 'pattern') ?? field(target, 'left');
    if (!inner) return parts(target).forEach((part) => this.write(part, more));
    this.maybe(() => this.read(field(target, 'right') ?? field(target, 'value')));
    this.write(inner, more);
  }

  private maybe(walk: () => void): void {
    this.lowering.within({ optional: true }, walk);
  }

  private update(target: Node, value: Node | null, optional: boolean): void {
    const isName = NAMES.has(unwrapped(target).type);
    if (isName) this.read(target);
    this.lowering.within(optional ? { optional } : {}, () => this.assign(target, value));
  }

  /** The read of the name that a chain of properties starts with. */
  private readPath(path: Node, called = false): Mention | null {
    const node = unwrapped(path);
    if (NAMES.has(node.type)) return this.names.mention('read', node);
    if (node.type !== 'member_expression') return (this.read(node), null);
    const object = field(node, 'object')!;
    const root = this.readPath(object);
    if (root && NAMES.has(unwrapped(object).type)) root[called ? 'method' : 'field'] = field(node, 'property')?.text;
    return root;
  }

  /** The variable at the start of a path such as `a.b[c]` is changed. */
  private change(path: Node | null | undefined): void {
    let property: string | undefined;
    for (; path && field((path = unwrapped(path)), 'object'); path = field(path, 'object'))
      property = field(path, 'property')?.text;
    if (path && NAMES.has(path.type)) this.names.mention('change', path, { field: property });
  }

  private call(node: Node): void {
    const callee = (field(node, 'function') ?? field(node, 'constructor'))!;
    const root = this.readPath(callee, true);
    const method = field(callee, 'property')?.text;
    const list = field(node, 'arguments');
    if (child(node, 'optional_chain') ?? child(callee, 'optional_chain')) this.maybe(() => this.read(list));
    else this.read(list);
    const name = root ? callee.text.replace(/[\s?!]/g, '') : method ? `.${method}` : '';
    if (name) this.lowering.call(name, root);
    if (FOR_EACH_ITEM.has(method ?? '')) this.lowering.construct('callback');
    const result = node.parent!.type === 'await_expression' ? node.parent! : node;
    const isDropped = result.parent!.type === 'expression_statement' && !ONLY_LOOK.has(method ?? '');
    if (CHANGING.has(name)) this.change(parts(list)[0]);
    else if (method && (MUTATORS.has(method) || isDropped)) this.change(field(callee, 'object'));
  }
}
