/** Finds the code in an endpoint's reply: in Markdown's code blocks, or between sentences. */
import type { RichLanguage } from '../../languages/registry';
import { FENCE, HEADINGS } from '../../prompts/secot';
import { UNWANTED, isBlank, leadingSpace, normalize } from '../../syntax/text';
import { check } from '../../syntax/verdict';
import { blockStyleOf } from '../block-style';
import type { CodeBlock } from '../request';

export interface Reply {
  /** Those that parse, in order. */
  blocks: CodeBlock[];
  /** The code of the first block that does not parse or was cut off, if the answer is in no block before it. */
  unfinished: string | null;
  /** Whether the analysis has begun, after which no code comes. */
  isOver: boolean;
}

const THOUGHTS_START = /^\s*(<(think|thinking|thought|reasoning)>|\[THINK\])/;
const THOUGHTS_END = /<\/(think|thinking|thought|reasoning)>|\[\/THINK\]/;
const OPENING_FENCE = /^(?:([ \t]*)|[^`\n]*[:.] ?)(`{3,}|~{3,})[ \t]*([\w+#-]*)[^`\n]*\n/m;
const ANALYSIS = new RegExp(`^[#* ]*(${Object.values(HEADINGS).join('|').replaceAll(':', '')})\\b[*:]*(\\s|$)`, 'im');
/** Code seldom starts a line with a capital, or with a letter of another script. */
const SENTENCE = /^(\*+|#{2,} )?[^\P{L}a-z]/u;
/** The first block that has the answer is taken, unless such words lead to another. */
const CORRECTION = /\b(final|correct(ed|ion)?|fix(ed)?|revised|wrong|mistake|bug)\b/i;
/** A block that does not parse is tried in two parts at this many lines. */
const MAX_SPLITS = 40;

/** `isCut` says that the server stopped at its limit, or that more of the reply is to come. */
export function readReply(language: RichLanguage, sent: string, isCut: boolean): Reply {
  const text = normalize(sent);
  const isOpened = THOUGHTS_START.test(text);
  const end =
    new RegExp(`^[ \\t]*(${THOUGHTS_END.source})[ \\t]*$`, 'm').exec(text) ??
    (isOpened ? THOUGHTS_END.exec(text) : null);
  const afterThoughts = (): Reply => codeIn(language, end ? text.slice(end.index + end[0].length) : '', isCut);
  if (isOpened) return afterThoughts();
  // A model's template may have opened the thoughts for it. Only their end is in the reply then, and may yet come.
  const reply = codeIn(language, text, isCut);
  if (end && !reply.blocks.some(({ code }) => THOUGHTS_END.test(code))) return afterThoughts();
  return { ...reply, isOver: reply.isOver && text.trimStart().startsWith(FENCE) };
}

function codeIn(language: RichLanguage, rest: string, isCut: boolean): Reply {
  const reply: Reply = { blocks: [], unfinished: null, isOver: false };
  const bare = unfenced(language, rest, isCut);
  if (bare) return bare;
  for (let fence; (fence = OPENING_FENCE.exec(rest));) {
    const prose = rest.slice(0, fence.index);
    if (reply.blocks.length && ANALYSIS.test(prose)) break;
    const [opening, margin = '', mark, label] = fence;
    rest = rest.slice(fence.index + opening.length);
    const isOwn = language.writing.fenceLabels.test(label);
    // A string in the code may hold a fence of its own.
    const closers = [...rest.matchAll(new RegExp(`${mark}${mark[0]}*[ \\t]*$`, 'gm'))];
    const ends = closers.map(({ index, 0: { length } }) => [index, index + length]);
    if (ends.length === 0 && !isCut) ends.push([rest.length, rest.length]);
    const codeTo = (end: number): string => rest.slice(0, end).replace(new RegExp(`^${margin}`, 'gm'), '');
    let blocks = null as CodeBlock[] | null;
    const end = isOwn || !label ? ends.find(([to]) => (blocks = blocksIn(language, codeTo(to)))) : undefined;
    const [to, next] = end ?? ends[0] ?? [rest.length, rest.length];
    const isSession = /^\s*(>>>|\$) /.test(rest);
    if (blocks && reply.unfinished === null) {
      const corrects = CORRECTION.test(prose) && redefines(language, blocks, reply.blocks);
      reply.blocks.splice(corrects ? 0 : reply.blocks.length, 0, ...blocks);
    } else if (ends.length === 0 ? isOwn || !label : isOwn && !isSession && reply.blocks.length === 0)
      reply.unfinished ??= codeTo(to).trimEnd();
    rest = rest.slice(next);
  }
  return { ...reply, isOver: reply.blocks.length > 0 && ANALYSIS.test(rest) };
}

function redefines({ writing }: RichLanguage, later: CodeBlock[], earlier: CodeBlock[]): boolean {
  const [again, first] = [later, earlier].map((blocks) =>
    blocks
      .flatMap(({ code }) => writing.treeOf(code)!.statements)
      .flatMap(({ kind, names }) => (kind === 'function' || kind === 'class' ? names : [])),
  );
  return again.some((name) => first.includes(name));
}

/** Null if the reply has a fence that is not within its code. */
function unfenced(language: RichLanguage, reply: string, isCut: boolean): Reply | null {
  const lines = reply.replace(/^\s*`([^`\n]+)`\s*$/, '$1').split('\n');
  const isSentence = (line: string): boolean =>
    SENTENCE.test(line) && !(/[=(]/.test(line) && check(language.automaton, line).verdict !== 'rejected');
  const code = lines.slice(lines.findIndex((line) => !isBlank(line) && !isSentence(line)) >>> 0);
  const isFenced = OPENING_FENCE.test(`${reply}\n`);
  if (isFenced && OPENING_FENCE.test(`${lines.slice(0, lines.length - code.length + 1).join('\n')}\n`)) return null;
  const ends = [...code.keys()].filter((index) => isSentence(code[index]));
  for (const end of [...ends, ...(isCut ? [] : [code.length])].slice(0, MAX_SPLITS)) {
    const text = code.slice(0, end).join('\n');
    const blocks = !isFenced || OPENING_FENCE.test(`${text}\n`) ? blocksIn(language, text) : null;
    if (blocks?.length && (!isFenced || isFenceInString(language, text)))
      return { blocks, unfinished: null, isOver: ANALYSIS.test(code.slice(end).join('\n')) };
  }
  return isFenced ? null : { blocks: [], unfinished: code.slice(0, ends[0]).join('\n').trimEnd(), isOver: false };
}

function isFenceInString({ writing }: RichLanguage, code: string): boolean {
  const { index } = OPENING_FENCE.exec(`${code}\n`)!;
  return writing.treeOf(code)?.strings.some(({ from, to }) => from < index && index < to) ?? false;
}

/** Null if the code does not parse, whole or as what a model may write of two levels at once. */
function blocksIn(language: RichLanguage, code: string): CodeBlock[] | null {
  if (UNWANTED.test(code)) return null;
  if (parses(language, code)) return isBlank(code) ? [] : [{ code, isPreamble: false }];
  const lines = code.split('\n');
  const { length } = leadingSpace(lines.find((line) => !isBlank(line))!);
  const { closers } = language.automaton.tables.surface;
  // The body that was asked for may run on to its function's end, and beyond.
  const outside = lines.findIndex((line) => !isBlank(line) && leadingSpace(line).length < length);
  const startsAfresh = (index: number): boolean =>
    isBlank(lines[index - 1]) || leadingSpace(lines[index - 1]).length === length;
  const splits =
    outside >= 0
      ? [outside]
      : [...lines.keys()].filter((index) => index > 0 && !isBlank(lines[index]) && startsAfresh(index));
  for (const split of splits.slice(0, MAX_SPLITS)) {
    const isCloser = (line = ''): boolean => outside >= 0 && (isBlank(line) || closers.includes(line.trim()[0]));
    const after = lines.slice(split);
    const parts = [lines.slice(0, split), after.slice(after.findIndex((line) => !isCloser(line)) >>> 0)];
    const [first, second] = parts.map((part) => part.join('\n'));
    const kinds = language.writing.treeOf(first)?.statements.map(({ kind }) => kind) ?? [];
    const isPreamble = outside < 0;
    if (isPreamble && kinds.includes('other')) break;
    if (isPreamble && kinds.length === 0) continue;
    if (parses(language, first) && parses(language, second))
      return [{ code: first, isPreamble }, ...(isBlank(second) ? [] : [{ code: second, isPreamble: false }])];
  }
  return null;
}

function parses(language: RichLanguage, text: string): boolean {
  const tree = language.writing.treeOf(text);
  return tree !== null && blockStyleOf(language).isValid(language.automaton, { text, tree });
}
