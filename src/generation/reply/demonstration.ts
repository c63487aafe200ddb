/** What a model adds to make its code a program: a `main`, tests, and a class or a namespace around the members. */
import { ancestry } from '../../documents/outline';
import type { Block, StatementNode } from '../../languages/code-tree';
import type { Place } from '../place/place';

const WRAPPERS = /^(Main|Program|Solution)$/;
const MAIN = /^main$/i;
const TEST = /^(tests|test_\w+|Test[A-Z_]\w*)$/;

/** A wrapper gives way to its members. What the requirement speaks of stays, and so does all of a reply with nothing else. */
export function withoutDemonstration<Node extends StatementNode>(
  { parent, requirement }: Place,
  top: Node[],
  membersOf: (block: Block) => Node[],
): Node[] {
  const around = ancestry(parent).flatMap(({ symbol }) => symbol ?? []);
  const isAround = ({ names }: StatementNode): boolean => around.some((symbol) => symbol.names[0] === names[0]);
  const isExample = (node: StatementNode): boolean => {
    const { kind, names, blocks } = node;
    if (isAround(node) || (kind !== 'function' && kind !== 'class')) return false;
    if (kind === 'function' && MAIN.test(names[0])) return !/\b(main|program|entry)\b/i.test(requirement);
    if (TEST.test(names[0])) return !/\btest/i.test(requirement);
    const members = kind === 'class' ? (blocks[0]?.statements ?? []) : [];
    return members.length > 0 && members.every(isExample);
  };
  const isWrapper = ({ kind, names, blocks }: StatementNode): boolean =>
    kind === 'class' &&
    blocks.length === 1 &&
    (WRAPPERS.test(names[0]) ||
      blocks[0].statements.some((one) => isAround(one) || MAIN.test(one.names[0]) || isWrapper(one)));
  const isInClass = around.some(({ kind }) => kind === 'class');

  const answerIn = (nodes: Node[]): Node[] => {
    const kept = nodes.filter((node) => !isExample(node));
    const isRead = (node: Node, others: Node[]): boolean =>
      others.some((other) => other !== node && other.kind !== 'other' && other.reads().includes(node.names[0]));
    return nodes.flatMap((node) => {
      if (isExample(node)) return isRead(node, kept) ? node : [];
      if (!isInClass || isAround(node) || !isWrapper(node)) return node;
      const members = answerIn(membersOf(node.blocks[0]));
      return isRead(node, [...members, ...kept]) ? node : members;
    });
  };
  const answer = answerIn(top);
  return answer.some(({ kind }) => kind === 'function' || kind === 'class') ? answer : top;
}
