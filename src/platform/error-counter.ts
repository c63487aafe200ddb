/** Counts the errors in tree-sitter's reading of a text, with and without an edit. The last tree is kept, so only changes are parsed. */
import { Edit, type Node, type Parser, type Tree } from 'web-tree-sitter';
import type { Splice } from '../completion/error-nodes';
import { positionAfter } from '../documents/open-document';
import { commonPrefixLength } from '../syntax/text';

interface Parsed {
  parser: Parser;
  text: string;
  tree: Tree;
}

export class ErrorCounter {
  private last: Parsed | undefined;

  adds(parser: Parser, text: string, { from, to, text: written }: Splice): boolean {
    const earlier = this.last;
    if (earlier?.parser !== parser || earlier.text !== text) {
      this.last = parse(parser, text, earlier);
      earlier?.tree.delete();
    }
    const { tree } = parse(parser, text.slice(0, from) + written + text.slice(to), this.last);
    const count = errorsIn(tree.rootNode);
    tree.delete();
    return count > errorsIn(this.last!.tree.rootNode);
  }
}

function parse(parser: Parser, text: string, earlier: Parsed | undefined): Parsed {
  if (earlier?.parser !== parser) return { parser, text, tree: parser.parse(text)! };
  const start = commonPrefixLength(earlier.text, text);
  let kept = 0;
  while (start + kept < Math.min(text.length, earlier.text.length) && text.at(-1 - kept) === earlier.text.at(-1 - kept))
    kept++;
  const [oldEndIndex, newEndIndex] = [earlier.text.length - kept, text.length - kept];
  const [startPosition, oldEndPosition, newEndPosition] = [
    text.slice(0, start),
    earlier.text.slice(0, oldEndIndex),
    text.slice(0, newEndIndex),
  ]
    .map(positionAfter)
    .map(({ line, column }) => ({ row: line, column }));
  const edited = earlier.tree.copy();
  edited.edit(new Edit({ startIndex: start, oldEndIndex, newEndIndex, startPosition, oldEndPosition, newEndPosition }));
  const tree = parser.parse(text, edited)!;
  edited.delete();
  return { parser, text, tree };
}

function errorsIn(root: Node): number {
  let count = 0;
  for (const open = [root]; open.length;) {
    const node = open.pop()!;
    const faulty = node.children.filter((child) => child.hasError || child.isMissing);
    // A missing token that the grammar hides is no child, and shows only in its parent.
    if (node.isError || node.isMissing || (node.hasError && faulty.length === 0)) count++;
    open.push(...faulty);
  }
  return count;
}
