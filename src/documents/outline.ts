/** A document's statements, each under its header. It works on broken files, as the automaton does. */
import type { RichLanguage } from '../languages/registry';
import type { OutlineSymbol, Writing } from '../languages/writing';
import { marginOf } from '../syntax/layout';
import { startsClause } from '../syntax/skim';
import { TAB_AS_SPACES, leadingSpace, withoutTabs } from '../syntax/text';
import { isCommentLine, nextCodeLine } from './comments';
import type { Document } from './document';
import { resumesStatement, startsStatement, statementLines } from './statements';

export interface Entry {
  line: number;
  lastLine: number;
  margin: string;
  /** Without its first margin. */
  text: string;
  parent: Entry | null;
  symbol: OutlineSymbol | null;
  /** It is no statement, but the closer or a clause of one. */
  isContinuation: boolean;
  /** It is only a decorator of the definition below. */
  isDecorator: boolean;
}

interface Boundaries {
  /** Whether a line that the reader takes for the start of a statement is a clause of an earlier one. */
  isClause(document: Document, text: string): boolean;
  startsAfresh(document: Document, line: number): boolean;
}

const BOUNDARIES: Record<Document['reader']['blocks'], Boundaries> = {
  indented: {
    isClause: ({ reader }, text) => startsClause(reader.automaton.tables.surface, text),
    startsAfresh: () => true,
  },
  bracketed: {
    isClause: () => false,
    startsAfresh(document, line) {
      const next = nextCodeLine(document, line);
      if (next === null || document.fault(next) || /^\s*;/.test(document.text(next))) return true;
      return startsStatement(document, next) || resumesStatement(document, next);
    },
  },
};

export function outlineOf(document: Document, writing: Writing, from = 0, to = document.lineCount): Entry[] {
  const entries: Entry[] = [];
  for (let line = from; line < to; line++) {
    // Java's `default` starts a method too.
    const isContinuation =
      resumesStatement(document, line) &&
      !(startsStatement(document, line) && definedName(writing, document.text(line)));
    if ((!isContinuation && !startsStatement(document, line)) || isCommentLine(document, line)) continue;
    const lines = allLinesOf(document, line);
    const add = (first: number, own: string[], resumes: boolean): void => {
      const margin = leadingSpace(own[0]);
      const text = own.join('\n').slice(margin.length);
      const [parent, symbol] = [parentAt(entries.at(-1), margin), resumes ? null : writing.symbolIn(text)];
      const [lastLine, isDecorator] = [first + own.length - 1, !symbol && writing.isDecorator(text)];
      entries.push({ line: first, lastLine, margin, text, parent, symbol, isContinuation: resumes, isDecorator });
    };
    // The method of an object literal starts no statement, but is a header like any other.
    const last = lines.at(-1)!;
    const isMethod = lines.length > 1 && writing.isMethodHeader(last);
    add(line, isMethod ? lines.slice(0, -1) : lines, isContinuation);
    if (isMethod) add(line + lines.length - 1, [last], false);
  }
  return entries;
}

/** `statementLines` stops at a limit, and a docstring or a table may be longer. */
function allLinesOf(document: Document, line: number): string[] {
  const lines = statementLines(document, line);
  for (let more = lines; more.length > 1;) {
    more = statementLines(document, line + lines.length - 1);
    lines.push(...more.slice(1));
  }
  return lines;
}

/** A directive is the header of nothing, however the lines below it are indented. */
const LONE_STRING = /^(['"])[^'"\n]*\1;?\s*(\/[/*].*)?$/;

/** The header of a line with this margin that comes right after `previous`. */
export function parentAt(previous: Entry | null | undefined, margin: string): Entry | null {
  const heads = (entry: Entry): boolean =>
    marginOf(entry.margin).columns < marginOf(margin).columns && !LONE_STRING.test(entry.text);
  while (previous && !heads(previous)) previous = previous.parent;
  return previous ?? null;
}

/** Outermost first, with `entry` itself. */
export function ancestry(entry: Entry | null | undefined): Entry[] {
  return entry ? [...ancestry(entry.parent), entry] : [];
}

export function isDefinition({ symbol }: Pick<Entry, 'symbol'>): boolean {
  return symbol?.kind === 'function' || symbol?.kind === 'class';
}

/** The statements that give a name to the scope of a definition, or to the top level. Those of a class include its fields. */
export function namesIn(outline: Entry[], scope: Entry | null | undefined): Entry[] {
  const owner = ancestry(scope).findLast(isDefinition);
  return outline.filter(({ symbol, parent }) => {
    const own = ancestry(parent).findLast(isDefinition);
    return symbol !== null && (symbol.kind === 'field' ? owner !== undefined && own?.parent === owner : own === owner);
  });
}

/** Null if the header does not parse. */
export function parametersOf({ writing }: RichLanguage, { text, parent }: Entry): string[] | null {
  const inClass = parent?.symbol?.kind === 'class';
  return (
    (writing.treeOf(text, inClass) ?? writing.treeOf(text + writing.emptyBlock, inClass))?.statements[0]?.parameters ??
    null
  );
}

/** The block that is the top level for the statements under `parent`; null for the file. */
export function moduleAround({ writing }: RichLanguage, parent: Entry | null): Entry | null {
  return ancestry(parent).findLast(({ symbol }) => symbol && writing.moduleHeader?.test(symbol.text)) ?? null;
}

/** Whether it would start with a docstring or a directive, as the first of its block. In doubt, a string is one. */
export function opensWithPrologue(writing: Writing, { text }: Entry): boolean {
  const tree = writing.treeOf(text);
  return tree ? tree.statements[0]?.kind === 'prologue' : /^['"]/.test(text);
}

/** Whether it is the closer or a clause of an earlier statement. */
export function continuesStatement(document: Document, { isContinuation, text }: Entry): boolean {
  return isContinuation || BOUNDARIES[document.reader.blocks].isClause(document, text);
}

/** The lines of the whole statement that an entry is a part of, with its decorators, blocks and clauses. */
export function extentOf(document: Document, outline: Entry[], entry: Entry): { first: number; last: number } {
  const isJoined = (index: number): boolean => {
    const [above, one] = [outline[index - 1], outline[index]];
    if (!above || !one || !ancestry(one).includes(entry.parent ?? ancestry(one)[0]) || one === entry.parent)
      return false;
    const isDecorated = above.isDecorator && above.parent === entry.parent;
    return one.parent !== entry.parent || continuesStatement(document, one) || isDecorated;
  };
  let [first, last] = [outline.indexOf(entry), outline.indexOf(entry)];
  while (isJoined(first) && outline[first - 1] !== entry.parent) first--;
  while (isJoined(last + 1)) last++;
  return { first: outline[first].line, last: outline[last].lastLine };
}

/** Whether the first code from `line` on starts afresh, and is no part of the expression above it. */
export function startsAtBoundary(document: Document, line: number): boolean {
  return BOUNDARIES[document.reader.blocks].startsAfresh(document, line);
}

/** The name of the function or class that a line defines. */
export function definedName(writing: Writing, line: string): string | undefined {
  const symbol = writing.symbolIn(line.trim());
  return isDefinition({ symbol }) ? symbol!.names[0] : undefined;
}

/** As the model is shown it, with four spaces to a level. */
export function asSeen(entry: Entry, text = entry.text): string {
  const margin = TAB_AS_SPACES.repeat(ancestry(entry).length - 1);
  const lines = text
    .split('\n')
    .map((line, index) => (index && line.startsWith(entry.margin) ? line.slice(entry.margin.length) : line));
  return lines.map((line) => (margin + withoutTabs(line)).trimEnd()).join('\n');
}
