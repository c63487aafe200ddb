/** A document's statements, each under its header. It works on broken files, as the automaton does. */
import type { Document } from '../automaton/document';
import { marginOf } from '../automaton/layout';
import { leadingSpace } from '../automaton/text';
import { TAB_AS_SPACES, withoutTabs } from '../completion/pen';
import { resumesStatement, startsStatement, statementLines } from '../completion/statements';
import type { Offer, Writing } from '../language/writing';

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
}

export function outlineOf(document: Document, writing: Writing, from = 0, to = document.lineCount): Entry[] {
  const entries: Entry[] = [];
  for (let line = from; line < to; line++) {
    const goesOn = resumesStatement(document, line);
    if (!goesOn && !startsStatement(document, line)) continue;
    const lines = statementLines(document, line);
    const margin = leadingSpace(lines[0]);
    const text = lines.join('\n').slice(margin.length);
    const parent = parentAt(entries.at(-1), margin);
    entries.push({
      line,
      lastLine: line + lines.length - 1,
      margin,
      text,
      parent,
      offer: goesOn ? null : writing.offerIn(text),
      goesOn,
    });
  }
  return entries;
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
