/** Finds the headers around the place in a whole answer, which mostly writes its function or class again. */
import { isDefinition, parametersOf, type Entry } from '../documents/outline';
import type { Block } from '../languages/code-tree';
import { isStub, itemsOf, type Answer, type Item } from './answer';

/** The answer repeats `header` as `item`, which is one of `siblings`. */
export interface Repeat {
  header: Entry;
  item: Item;
  block: Block;
  siblings: Item[];
}

/** The place's headers that the answer has too, outermost first. Of several code blocks, the one with the most. */
export function repeatsIn(answer: Answer): Repeat[] {
  const found = answer.lists.map((siblings) => {
    const repeats: Repeat[] = [];
    for (const header of answer.headers) {
      const repeat = repeatOf(answer, header, siblings, repeats.length > 0);
      if (repeat) repeats.push(repeat);
      if (repeat) siblings = itemsOf(repeat.item.source, repeat.block);
    }
    return repeats;
  });
  const score = (repeats: Repeat[]): number => 2 * repeats.length - Number(isStub(repeats.at(-1)?.block));
  const [best] = found.sort((a, b) => score(b) - score(a));
  return best.length ? best : renamed(answer);
}

function repeatOf(answer: Answer, header: Entry, siblings: Item[], isWithinRepeat: boolean): Repeat | undefined {
  const all = siblings.flatMap((item) => item.blocks.map((block) => ({ header, item, block, siblings })));
  const lastLineOf = (text: string): string => answer.echoes.keyOf(text.slice(text.lastIndexOf('\n') + 1));
  const hasHeader = ({ item, block }: Repeat): boolean =>
    lastLineOf(item.source.text.slice(0, block.from)) === lastLineOf(header.text);
  const hasComment = ({ item, block }: Repeat): boolean =>
    answer.echoes.requirementEnd(item.source, block) > block.from;
  const [name] = isDefinition(header) ? header.offer!.names : [];
  // New statements may well start with a `try` of their own.
  const isTelling = isWithinRepeat || /\w\W+\w/.test(header.text);
  const found = name
    ? all.filter(({ item }) => item.kind === header.offer!.kind && item.names[0] === name)
    : all.filter((one) => hasHeader(one) && (isTelling || hasComment(one)));
  const score = (one: Repeat): number =>
    4 * Number(hasComment(one)) + Number(hasHeader(one)) - 2 * Number(isStub(one.block));
  return found.sort((a, b) => score(b) - score(a))[0];
}

/** The function or class that was asked for, under a name of the model's own. */
function renamed(answer: Answer): Repeat[] {
  const { form, parent: header } = answer.place;
  const siblings = answer.firstList();
  if (!header || form === 'statements' || siblings.some(({ text }) => answer.language.writing.leaves(text))) return [];
  const parameters = parametersOf(answer.language, header)?.join();
  const item = siblings.findLast(
    ({ kind, blocks, parameters: own }) =>
      kind === header.offer!.kind && blocks.length > 0 && (kind === 'class' || own.join() === parameters),
  );
  const isUsed = siblings.some(
    (other) => /function|class/.test(other.kind) && other.reads().includes(item?.names[0] ?? ''),
  );
  return item && !isUsed ? [{ header, item, block: item.blocks[0], siblings }] : [];
}
