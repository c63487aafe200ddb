/** Small tools that the languages share: ways into a tree-sitter node, and lists of words. */
import type { Node } from 'web-tree-sitter';
import type { Import } from '../src/languages/writing';

export const field = (node: Node, name: string): Node | null => node.childForFieldName(name);
export const parts = (node: Node | null): Node[] => node?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];
export const child = (node: Node, type: string): Node | null => node.children.find((one) => one.type === type) ?? null;
export const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const NAME_TYPES = ['identifier', 'package_identifier', 'shorthand_property_identifier_pattern'];

/** Those of a statement's imports that give a name. Each has the node that spells its name, or else the statement. */
export function namedImports(statement: Node, imports: Import[] | null): (Import & { node: Node })[] {
  const spelled = new Map<string, Node[]>();
  for (const node of statement.descendantsOfType(NAME_TYPES))
    if (!spelled.get(node.text)?.push(node)) spelled.set(node.text, [node]);
  // From the end, since a module may be spelled like a name that follows it.
  return (imports ?? [])
    .filter(({ name }) => name !== '' && name !== '*')
    .reverse()
    .map((one) => ({ ...one, node: spelled.get(one.name)?.pop() ?? statement }))
    .reverse();
}

/** Makes the function that gives the expression within brackets and other nodes that do nothing. */
export function unwrapping(wrappers: Set<string>): (node: Node) => Node {
  return (node) => {
    while (wrappers.has(node.type) && parts(node)[0]) [node] = parts(node);
    return node;
  };
}

/** Text that takes the place of as many characters. */
export interface Respelling {
  start: number;
  text: string;
}

/** Spaces, with the line breaks kept. */
export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Of two that overlap, the first is made. */
export function respelled(text: string, respellings: Respelling[]): string {
  let result = '';
  for (const { start, text: spelling } of respellings.toSorted((a, b) => a.start - b.start))
    if (start >= result.length) result += text.slice(result.length, start) + spelling;
  return result + text.slice(result.length);
}

/** The operands of `a + b + c`, with the node that joins each to those before. Such a chain may be too long to recurse into. */
export function chainOf(node: Node): { first: Node | null; links: Node[] } {
  const links: Node[] = [];
  let first: Node | null = node;
  for (; first?.type === node.type; first = field(first, 'left')) links.push(first);
  return { first, links: links.reverse() };
}

/** Those that stand directly above a node, with their marks. */
export function commentsAbove(node: Node): string {
  const comments: string[] = [];
  for (let above = node.previousSibling; above?.type.endsWith('comment'); above = (node = above).previousSibling) {
    const text = above.text.trimEnd();
    if (above.startPosition.row + text.split('\n').length < node.startPosition.row) break;
    comments.unshift(text);
  }
  return comments.join('\n');
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}
