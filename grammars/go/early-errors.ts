/** What the grammar and the stop gate let through: a line directive without a valid position, and an unfinished block. */
import type { Excerpt, LineChoice, EditedView } from '../../src/languages/definition';

const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/.*|\/\*[^]*?\*\//g;
const MAX_POSITION = 2 ** 30;

const UNINDENTED_LABEL = /^[\p{L}\p{Nd}_]+:/mu;

/** No excerpt parses without the package clause. */
const isWanted: LineChoice = (line) => /\bpackage\b/.test(line) || UNINDENTED_LABEL.test(line);

export function addsEarlyError({ excerpt, original }: EditedView): boolean {
  const written = excerpt(isWanted);
  const before = (): Excerpt => original().excerpt(isWanted);
  return leavesBlockOpen(written) || addsBadDirective(written, before);
}

/** The stop gate takes a label, which gofmt does not indent, to show that its function has lost a brace already. */
function leavesBlockOpen({ text, from, parses }: Excerpt): boolean {
  const functionStart = Math.max(0, text.lastIndexOf('\nfunc ', from));
  return UNINDENTED_LABEL.test(text.slice(functionStart, from)) && !parses();
}

function addsBadDirective({ text, from, to }: Excerpt, before: () => Excerpt): boolean {
  const found = badDirectivesIn(text);
  if (found.some(({ 0: comment, index }) => index < to && index + comment.length >= from)) return true;
  return found.length > 0 && found.length > badDirectivesIn(before().text).length;
}

function badDirectivesIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(STRING_OR_COMMENT)].filter(({ 0: token, index }) => {
    if (token.startsWith('/*line ')) return hasBadPosition(token.slice(0, -2));
    return token.startsWith('//line ') && (index === 0 || text[index - 1] === '\n') && hasBadPosition(token);
  });
}

/** A directive ends in `:line` or `:line:column`. Without a colon it is a plain comment. */
function hasBadPosition(directive: string): boolean {
  const parts = directive.split(':').slice(1).slice(-2);
  const isNumber = (part: string): boolean => /^\d+$/.test(part);
  if (parts.length > 0 && !isNumber(parts.at(-1)!)) return true;
  return parts.filter(isNumber).some((part) => Number(part) === 0 || Number(part) > MAX_POSITION);
}
