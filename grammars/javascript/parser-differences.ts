/** What Babel takes, and acorn or TypeScript's own parser does not. */
import type { EditedView, Excerpt } from '../../src/languages/definition';
import type { Found, Node } from './syntax-tree';

type Marked = Node & { extra?: { parenthesized?: boolean } };
type Difference = (found: Found, excerpt: Excerpt) => boolean;

const NO_CODE = String.raw`(?:\s|//.*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
const BODY_FOLLOWS = new RegExp(String.raw`${NO_CODE}\)${NO_CODE}\{`, 'y');

/** Acorn takes a `<` or a `/=` for an operator after `await`, and after a statement that has no semicolon. */
const looksLikeOperator: Difference = ({ node, path }, { text, from }) => {
  const startsWithSign = ({ start }: Node): boolean => text[start] === '<' || text.startsWith('/=', start);
  if (node.type === 'AwaitExpression') return startsWithSign(node.argument as Node);
  if (node.type !== 'ExpressionStatement' || node.start < from || !startsWithSign(node)) return false;
  const [parent, field] = path.at(-1)!;
  const previous = ([parent[field]].flat() as Node[]).findLast(({ end }) => end <= node.start);
  return !!previous && !/[;}]/.test(text[previous.end - 1]);
};

/** Only old scripts may assign to a call, or give the variable of a `for … in` a value. */
const isOldTarget: Difference = ({ node }) => {
  const target = node.left as (Node & { declarations?: Node[] }) | undefined;
  if (node.type === 'ForInStatement' && target!.declarations?.[0].init) return true;
  return node.type === 'AssignmentExpression' && target!.type === 'CallExpression';
};

/** TypeScript starts a new statement at a bracket on the line after a JSX element. */
const continuesElement: Difference = ({ node }) => {
  const inner = (node.object ?? node.callee ?? node.tag) as Marked | undefined;
  return /^JSX(Element|Fragment)$/.test(inner?.type ?? '') && !inner!.extra?.parenthesized;
};

/** It takes round brackets before a brace for an arrow's parameters, even across a line end. */
const lacksArrow: Difference = ({ node, path }, { text }) => {
  BODY_FOLLOWS.lastIndex = node.end;
  return !!(node as Marked).extra?.parenthesized && path.at(-1)![1] !== 'superClass' && BODY_FOLLOWS.test(text);
};

const hasOctalEscape: Difference = ({ node }, { text }) =>
  /^(String|Directive)Literal$/.test(node.type) && /(?<!\\)(\\\\)*\\0\d/.test(text.slice(node.start, node.end));

const isPrivateInChain: Difference = ({ node }) =>
  node.type === 'OptionalMemberExpression' && (node.property as Node).type === 'PrivateName';

const hasDashAfterDot: Difference = ({ node }) =>
  node.type === 'JSXMemberExpression' && String((node.property as Node).name).includes('-');

const isDefiniteInLoop: Difference = ({ node, path }) => !!node.definite && path.at(-2)?.[0].type === 'ForStatement';

const isOptionalInfer: Difference = ({ node }, { text }) =>
  node.type === 'TSOptionalType' && /\binfer\s[^()[\]{}<>]*$/.test(text.slice(node.start, node.end));

const isOperatorAsType: Difference = ({ node }) =>
  /^(infer|keyof|unique|readonly|await|yield)$/.test(String((node.typeName as Node | undefined)?.name));

/** It takes `await` before a sign for the operator, even in a script. */
const isAwaitAsOperand: Difference = ({ node, path }) =>
  node.type === 'Identifier' && node.name === 'await' && !/^(key|property)$/.test(path.at(-1)![1]);

/** A `?` after a type is a part of it, unless another type could start there. */
const makesTypeNullable: Difference = ({ node }, { text }) => {
  if (node.type !== 'ConditionalExpression') return false;
  let last = node.test as Marked;
  while (last.right && !last.extra?.parenthesized) last = last.right as Marked;
  const { start } = node.consequent as Node;
  const startsNoType = /^((delete|class|super)\b|[+~/@]|-\D)/.test(text.slice(start, start + 7));
  return /^TS(As|Satisfies)Expression$/.test(last.type) && !last.extra?.parenthesized && startsNoType;
};

/** It takes two words on the line after a dot for the next statement. */
const lacksMember: Difference = ({ node }, { text }) => {
  const name = (node.type === 'TSQualifiedName' ? node.right : !node.computed && node.property) as Node | undefined;
  if (!name || !/^[ \t]+[\w$]/.test(text.slice(name.end, name.end + 80))) return false;
  return /\n[^.]*$/.test(text.slice(node.start, name.start));
};

/** It takes `a << b | c > (d)` for a call whose type argument is a generic function. */
const shiftsLikeTypeArguments: Difference = ({ node, path }, { text }) => {
  if (node.operator !== '<<') return false;
  const [statement] = path.findLast(([{ type }]) => /Statement|Declarat|Property/.test(type)) ?? [node];
  return /[^=]>\s*\(/.test(text.slice((node.right as Node).start, statement.end));
};

/** After `extends`, a parameter's type is read without its own `extends`. */
const nestsConditionalType: Difference = ({ node }) => {
  const signature = node.extendsType as (Node & { typeParameters?: { params: Node[] } }) | undefined;
  if (!/^TS(Function|Constructor)Type$/.test(signature?.type ?? '')) return false;
  const annotations = (signature!.parameters as Node[]).map(
    ({ typeAnnotation }) => (typeAnnotation as Node | undefined)?.typeAnnotation,
  );
  const bounds = (signature!.typeParameters?.params ?? []).flatMap((one) => [one.constraint, one.default]);
  return [...annotations, ...bounds].some((type) => (type as Node | undefined)?.type === 'TSConditionalType');
};

/** In TSX, `</` is one token, even where the slash starts a regular expression or a comment. */
const startsEndTag: Difference = ({ node }, { text }) =>
  node.type === 'BinaryExpression' && text.startsWith('</', (node.right as Node).start - 1);

const tagsBeforeComments = ({ line }: EditedView): number => line.text.split(/<\/[/*]/).length;

const IN_JAVASCRIPT = [looksLikeOperator, isOldTarget];
const IN_TYPESCRIPT = [
  continuesElement,
  lacksArrow,
  lacksMember,
  hasOctalEscape,
  isPrivateInChain,
  hasDashAfterDot,
  isDefiniteInLoop,
  isOptionalInfer,
  isOperatorAsType,
  isAwaitAsOperand,
  makesTypeNullable,
  shiftsLikeTypeArguments,
  nestsConditionalType,
  startsEndTag,
];

/** `written` are the nodes that the suggestion has a part in. */
export function onlyBabelParses(view: EditedView, reading: Excerpt & { written: Found[] }, isTyped: boolean): boolean {
  const differences = isTyped ? IN_TYPESCRIPT : IN_JAVASCRIPT;
  return (
    reading.written.some((found) => differences.some((differs) => differs(found, reading))) ||
    (isTyped && tagsBeforeComments(view) > tagsBeforeComments(view.original()))
  );
}
