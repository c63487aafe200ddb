/** What Babel takes, and TypeScript's own parser does not. */
import type { EditedView } from '../../src/languages/definition';
import type { Found, Node } from './syntax-tree';

type Marked = Node & { extra?: { parenthesized?: boolean } };
/** `text` is the one that was parsed. */
type Difference = (found: Found, text: string) => boolean;

const NO_CODE = String.raw`(?:\s|//.*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
const BODY_FOLLOWS = new RegExp(String.raw`${NO_CODE}\)${NO_CODE}\{`, 'y');

/** It starts a new statement at a bracket on the line after a JSX element. */
const continuesElement: Difference = ({ node }) => {
  const inner = (node.object ?? node.callee ?? node.tag) as Marked | undefined;
  return /^JSX(Element|Fragment)$/.test(inner?.type ?? '') && !inner!.extra?.parenthesized;
};

/** It takes round brackets before a brace for an arrow's parameters, even across a line end. */
const lacksArrow: Difference = ({ node, path }, text) => {
  BODY_FOLLOWS.lastIndex = node.end;
  return !!(node as Marked).extra?.parenthesized && path.at(-1)![1] !== 'superClass' && BODY_FOLLOWS.test(text);
};

const isPrivateInChain: Difference = ({ node }) =>
  node.type === 'OptionalMemberExpression' && (node.property as Node).type === 'PrivateName';

const isDefiniteInLoop: Difference = ({ node, path }) => !!node.definite && path.at(-2)?.[0].type === 'ForStatement';

const isOperatorAsType: Difference = ({ node }) =>
  /^(infer|keyof|unique|readonly)$/.test(String((node.typeName as Node | undefined)?.name));

/** A `?` after a type is a part of it, unless another type could start there. */
const makesTypeNullable: Difference = ({ node }, text) => {
  if (node.type !== 'ConditionalExpression') return false;
  let last = node.test as Marked;
  while (last.right && !last.extra?.parenthesized) last = last.right as Marked;
  const { start } = node.consequent as Node;
  const startsNoType = /^((delete|class|super)\b|[+~/@]|-\D)/.test(text.slice(start, start + 7));
  return /^TS(As|Satisfies)Expression$/.test(last.type) && !last.extra?.parenthesized && startsNoType;
};

/** It takes two words on the line after a dot for the next statement. */
const lacksMember: Difference = ({ node }, text) => {
  const name = (node.type === 'TSQualifiedName' ? node.right : !node.computed && node.property) as Node | undefined;
  if (!name || !/^[ \t]+[\w$]/.test(text.slice(name.end, name.end + 80))) return false;
  return /\n[^.]*$/.test(text.slice(node.start, name.start));
};

/** In TSX, `</` is one token, even where the slash starts a regular expression or a comment. */
const startsEndTag: Difference = ({ node }, text) =>
  node.type === 'BinaryExpression' && text.startsWith('</', (node.right as Node).start - 1);

const tagsBeforeComments = ({ line }: EditedView): number => line.text.split(/<\/[/*]/).length;

const DIFFERENCES = [
  continuesElement,
  lacksArrow,
  lacksMember,
  isPrivateInChain,
  isDefiniteInLoop,
  isOperatorAsType,
  makesTypeNullable,
  startsEndTag,
];

/** `written` are the nodes of `text` that the suggestion has a part in. */
export function onlyBabelParses(view: EditedView, text: string, written: Found[]): boolean {
  return (
    written.some((found) => DIFFERENCES.some((differs) => differs(found, text))) ||
    tagsBeforeComments(view) > tagsBeforeComments(view.original())
  );
}
