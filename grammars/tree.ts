/** Small tools that the languages share: ways into a tree-sitter node, and lists of words. */
import type { Node } from 'web-tree-sitter';

export const field = (node: Node, name: string): Node | null => node.childForFieldName(name);
export const parts = (node: Node | null): Node[] => node?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];
export const child = (node: Node, type: string): Node | null => node.children.find((one) => one.type === type) ?? null;
export const words = (text: string): Set<string> => new Set(text.split(/\s+/));
