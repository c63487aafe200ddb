/** Finds the headers around the place in a reply, which mostly writes its function or class again. */
import { isDefinition, parametersOf, type Entry } from '../../documents/outline';
import type { Block } from '../../languages/code-tree';
import { isStub, statementsOf, type ReplyCode, type ReplyStatement } from './statements';

/** The reply repeats `header` as `node`, which is one of `siblings`. */
export interface RepeatedHeader {
  header: Entry;
  node: ReplyStatement;
  block: Block;
  siblings: ReplyStatement[];
}

/** The place's headers that the reply has too, outermost first. Of several code blocks, the one with the most. */
export function repeatedHeadersIn(reply: ReplyCode): RepeatedHeader[] {
  const found = reply.lists.map((siblings) => {
    const repeats: RepeatedHeader[] = [];
    for (const header of reply.headers) {
      const repeat = repeatedHeaderOf(reply, header, siblings, repeats.length > 0);
      if (repeat) repeats.push(repeat);
      if (repeat) siblings = statementsOf(repeat.node.source, repeat.block);
    }
    return repeats;
  });
  const score = (repeats: RepeatedHeader[]): number => 2 * repeats.length - Number(isStub(repeats.at(-1)?.block));
  const [best] = found.sort((a, b) => score(b) - score(a));
  return best.length ? best : renamed(reply);
}

function repeatedHeaderOf(
  reply: ReplyCode,
  header: Entry,
  siblings: ReplyStatement[],
  isWithinRepeat: boolean,
): RepeatedHeader | undefined {
  const among = (nodes: ReplyStatement[]): RepeatedHeader[] =>
    nodes.flatMap((node) => node.blocks.map((block) => ({ header, node, block, siblings: nodes })));
  const all = among(siblings);
  // A definition may stand under a condition.
  const inner = all.flatMap(({ node, block }) =>
    node.kind === 'other' ? among(statementsOf(node.source, block)) : [],
  );
  const lastLineOf = (text: string): string => reply.existing.keyOf(text.slice(text.lastIndexOf('\n') + 1));
  const hasHeader = ({ node, block }: RepeatedHeader): boolean =>
    lastLineOf(node.source.text.slice(0, block.from)) === lastLineOf(header.text);
  const hasComment = ({ node, block }: RepeatedHeader): boolean =>
    reply.existing.requirementEnd(node.source, block) > block.from;
  const [name] = isDefinition(header) ? header.symbol!.names : [];
  // New statements may well start with a `try` of their own.
  const isTelling = isWithinRepeat || /\w\W+\w/.test(header.text);
  const found = name
    ? [...all, ...inner].filter(({ node }) => node.kind === header.symbol!.kind && node.names[0] === name)
    : all.filter((one) => hasHeader(one) && (isTelling || hasComment(one)));
  // Overloads, and the `impl` blocks of one type, have the same name.
  const hasWholeHeader = ({ node, block }: RepeatedHeader): boolean =>
    reply.existing.keyOf(node.source.text.slice(node.from, block.from)).endsWith(reply.existing.keyOf(header.text));
  const score = (one: RepeatedHeader): number =>
    8 * Number(hasComment(one)) + Number(hasHeader(one)) + Number(hasWholeHeader(one)) - 3 * Number(isStub(one.block));
  return found.sort((a, b) => score(b) - score(a))[0];
}

/** The function or class that was asked for, under a name of the model's own. */
function renamed(reply: ReplyCode): RepeatedHeader[] {
  const { form, parent: header } = reply.place;
  const siblings = reply.firstList();
  if (!header || form === 'statements' || siblings.some(({ text }) => reply.language.writing.leaves(text))) return [];
  const parameters = parametersOf(reply.language, header)?.join();
  const node = siblings.findLast(
    ({ kind, blocks, parameters: own }) =>
      kind === header.symbol!.kind && blocks.length > 0 && (kind === 'class' || own.join() === parameters),
  );
  const isUsed = siblings.some(
    (other) => /function|class/.test(other.kind) && other.reads().includes(node?.names[0] ?? ''),
  );
  return node && !isUsed ? [{ header, node, block: node.blocks[0], siblings }] : [];
}
