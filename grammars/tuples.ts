/** A pattern that takes a tuple apart gives each of its variables only that variable's own item. */
import type { Node } from 'web-tree-sitter';
import type { Origin } from '../src/analysis/program';
import { contains, words } from './tree';

/** What a value is made from. A tuple that is written out also has that for each item. */
export type Made = Origin[] & { items?: Made[] };

const SEQUENCES = words(
  'tuple_pattern list_pattern slice_pattern tuple_expression positional_pattern_clause parenthesized_variable_designation case_clause',
);
/** These match the same value as the patterns in them do. */
const WRAPPERS =
  words(`or_pattern union_pattern as_pattern match_pattern case_pattern parenthesized_pattern recursive_pattern
  subpattern declaration_pattern var_pattern constant_pattern argument`);
const NO_ITEMS = words('( ) [ ] , : case if_clause block');

export function tupleOf(items: Made[]): Made {
  return Object.assign(items.flat(), { items });
}

/** A value that is one of `options`. Each of its items is made from `test` too. */
export function oneOf(options: Made[], test: Origin[] = []): Made {
  const whole = [...new Set([...test, ...options.flat()])];
  const [first] = options;
  if (!first?.items || options.some(({ items }) => items?.length !== first.items!.length)) return whole;
  const column = (index: number): Made[] => options.map(({ items }) => items![index]);
  return Object.assign(whole, { items: first.items.map((_, index) => oneOf(column(index), test)) });
}

/** What each of `count` targets gets of `value`. The one at `rest` takes the items that are left over. */
export function unpacked(value: Made, count: number, rest = -1): Made[] {
  const { items } = value;
  if (items && rest < 0 && items.length >= count) return items.slice(0, count);
  if (!items || rest < 0 || items.length < count - 1) return Array.from({ length: count }, () => [...value]);
  const left = items.slice(rest, rest + items.length - count + 1);
  return items.toSpliced(rest, left.length, tupleOf(left));
}

/** The part of `value` that `name`, which lies in `pattern`, is bound to. */
export function matchedBy(name: Node, pattern: Node, value: Made): Made {
  if (!value.items) return value;
  const inner = pattern.children.filter(({ type, isExtra }) => !isExtra && !NO_ITEMS.has(type));
  const at = inner.findIndex((part) => contains(part, name));
  const isSequence = SEQUENCES.has(pattern.type);
  if (at < 0) return value;
  if (isSequence && inner.length === value.items.length) return matchedBy(name, inner[at], value.items[at]);
  return WRAPPERS.has(pattern.type) || (isSequence && inner.length === 1) ? matchedBy(name, inner[at], value) : value;
}
