/** Spells more simply the parts of Python that tree-sitter's grammar misreads. */
import type { Node } from 'web-tree-sitter';
import type { FlowDescription } from '../../../src/analysis/lowering';
import { blank, respelled, type Respelling } from '../../tree';

export const read: FlowDescription['read'] = (text, parse) => {
  const first = parse(text);
  const respellings = first
    .descendantsOfType(['list_splat', 'ERROR', 'print_statement', 'type_alias_statement', 'type_parameter'])
    .flatMap(respellingsOf);
  return { root: respellings.length ? parse(respelled(text, respellings)) : first, disputed: inconsistentNames(first) };
};

/** Python takes `µ` and `μ` for one name. These are the lines that spell a name otherwise than it was first spelled. */
function inconsistentNames(root: Node): number[] {
  if (root.text === root.text.normalize('NFKC')) return [];
  const spellings = new Map<string, string>();
  return root.descendantsOfType('identifier').flatMap(({ text, startPosition }) => {
    const name = text.normalize('NFKC');
    if (!spellings.has(name)) spellings.set(name, text);
    return spellings.get(name) === text ? [] : startPosition.row + 1;
  });
}

function respellingsOf(node: Node): Respelling[] {
  const start = node.startIndex;
  // Outside a call the star binds too tightly, so that `*a.b()` has no call of `a.b`. A sign binds as it should.
  if (node.type === 'list_splat') return node.parent!.type === 'argument_list' ? [] : [{ start, text: '+' }];
  if (node.isError)
    return node.children.flatMap(({ type, startIndex }) => (type === '*' ? { start: startIndex, text: '+' } : []));
  // It knows no defaults of type parameters.
  if (node.type === 'type_parameter') {
    const isDeclared =
      node.hasError &&
      (/_definition$/.test(node.parent!.type) || node.parent!.parent!.previousSibling?.type === 'type');
    return isDeclared
      ? [{ start, text: node.text.replace(/(?<=^\[)[^]*(?=\]$)/, (all) => blank(all).replace(' ', '_')) }]
      : [];
  }
  // In `print >> a` and `type(a).b = c` the first word is a name.
  return /^type\s+[\p{XID_Start}_]/u.test(node.text) ? [] : [{ start, text: '_' }];
}
