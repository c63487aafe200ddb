/** A document's statements, each under its header. It works on broken files, as the automaton does. */
import type { RichLanguage } from '../languages/registry';
import type { Offer, Writing } from '../languages/writing';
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
  offer: Offer | null;
  /** It is no statement, but the closer or a clause of one. */
  goesOn: boolean;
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
    const goesOn = resumesStatement(document, line);
    if ((!goesOn && !startsStatement(document, line)) || isCommentLine(document, line)) continue;
    const lines = allLinesOf(document, line);
    const add = (first: number, own: string[], resumes: boolean): void => {
      const margin = leadingSpace(own[0]);
      const text = own.join('\n').slice(margin.length);
      const [parent, offer] = [parentAt(entries.at(-1), margin), resumes ? null : writing.offerIn(text)];
      const [lastLine, isDecorator] = [first + own.length - 1, !offer && writing.isDecorator(text)];
      entries.push({ line: first, lastLine, margin, text, parent, offer, goesOn: resumes, isDecorator });
    };
    // The method of an object literal starts no statement, but is a header like any other.
    const last = lines.at(-1)!;
    const isMethod = lines.length > 1 && writing.isMethodHeader(last);
    add(line, isMethod ? lines.slice(0, -1) : lines, goesOn);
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

/** The header of a line with this margin that comes right after `previous`. */
export function parentAt(previous: Entry | null | undefined, margin: string): Entry | null {
  while (previous && marginOf(previous.margin).columns >= marginOf(margin).columns) previous = previous.parent;
  return previous ?? null;
}

/** Outermost first, with `entry` itself. */
export function lineage(entry: Entry | null | undefined): Entry[] {
  return entry ? [...lineage(entry.parent), entry] : [];
}

export function isDefinition({ offer }: Pick<Entry, 'offer'>): boolean {
  return offer?.kind === 'function' || offer?.kind === 'class';
}

/** The statements that give a name to the scope of a definition, or to the top level. Those of a class include its fields. */
export function namesIn(outline: Entry[], scope: Entry | null | undefined): Entry[] {
  const owner = lineage(scope).findLast(isDefinition);
  return outline.filter(({ offer, parent }) => {
    const own = lineage(parent).findLast(isDefinition);
    return offer !== null && (offer.kind === 'field' ? owner !== undefined && own?.parent === owner : own === owner);
  });
}

/** Null if the header does not parse. */
export function parametersOf({ writing }: RichLanguage, { text, parent }: Entry): string[] | null {
  const inClass = parent?.offer?.kind === 'class';
  return (
    (writing.treeOf(text, inClass) ?? writing.treeOf(text + writing.emptyBlock, inClass))?.statements[0]?.parameters ??
    null
  );
}

/** Whether it would start with a docstring or a directive, as the first of its block. In doubt, a string is one. */
export function opensWithPrologue(writing: Writing, { text }: Entry): boolean {
  const tree = writing.treeOf(text);
  return tree ? tree.statements[0]?.kind === 'prologue' : /^['"]/.test(text);
}

/** Whether it is the closer or a clause of an earlier statement. */
export function continuesStatement(document: Document, { goesOn, text }: Entry): boolean {
  return goesOn || BOUNDARIES[document.reader.blocks].isClause(document, text);
}

/** The lines of the whole statement that an entry is a part of, with its decorators, blocks and clauses. */
export function extentOf(document: Document, outline: Entry[], entry: Entry): { first: number; last: number } {
  const isJoined = (index: number): boolean => {
    const [above, one] = [outline[index - 1], outline[index]];
    if (!above || !one || !lineage(one).includes(entry.parent ?? lineage(one)[0]) || one === entry.parent) return false;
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
  const offer = writing.offerIn(line.trim());
  return isDefinition({ offer }) ? offer!.names[0] : undefined;
}

/** As the model is shown it, with four spaces to a level. */
export function asSeen(entry: Entry, text = entry.text): string {
  const margin = TAB_AS_SPACES.repeat(lineage(entry).length - 1);
  const lines = text
    .split('\n')
    .map((line, index) => (index && line.startsWith(entry.margin) ? line.slice(entry.margin.length) : line));
  return lines.map((line) => (margin + withoutTabs(line)).trimEnd()).join('\n');
}
