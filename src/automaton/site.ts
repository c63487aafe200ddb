/** A cursor and what surrounds it, as the stop gate needs them. */
import type { Automaton } from './automaton';
import type { Configuration } from './configuration';
import type { Document, Position } from './document';
import { standingAt, type Standing } from './free/standing';
import { IN_TOKEN, type Checkpoint, type LineResult } from './lines';
import { holdsCode, quoteAfter, skim } from './skim';
import { isBlank } from './text';

/** What the whole document says about the lines under the cursor's. */
export interface Outlook extends Standing {
  /** False if these are only the first of the document's lines. */
  complete: boolean;
  /** If they are: how many brackets must be open after them, in a language without indentation. */
  nestingAtEnd?: number;
  /** They close a long string that they never open, so it must be open at the cursor. */
  closeString: boolean;
}

/** Those lines, numbered from 0. */
export interface Following extends Outlook {
  count: number;
  text(index: number): string;
  /** How the document reads them now. */
  known?: {
    checkpoint(index: number): Checkpoint;
    result(index: number): LineResult;
    faultlessFrom(index: number): boolean;
  };
}

/** A line of a document, split at the cursor. Its text may differ from the document's, to look ahead. */
export interface Cursor {
  line: number;
  head: string;
  rest: string;
}

export function cursorAt(document: Document, { line, column }: Position): Cursor {
  return { line, head: document.text(line).slice(0, column), rest: document.text(line).slice(column) };
}

export interface Site {
  /** Empty if the cursor's line is broken before the cursor. */
  configuration: Configuration;
  /** The quote of a string that is open at the start of the cursor's line, or ''. */
  quote: string;
  /** The cursor's line before and after the cursor. */
  head: string;
  rest: string;
  following: Following;
}

export function siteAt(document: Document, { line, head, rest }: Cursor): Site {
  const checkpoint = document.checkpoint(line);
  const below = line + 1;
  return {
    configuration: document.reader.readPart(checkpoint, head),
    quote: checkpoint.quote,
    head,
    rest,
    following: {
      count: document.contentLines - below,
      text: (index) => document.text(below + index),
      complete: true,
      closeString: closesUnopenedString(document, below, head),
      ...standingAt(document, line),
      known: {
        checkpoint: (index) => document.checkpoint(below + index),
        result: (index) => document.result(below + index),
        faultlessFrom: (index) => (document.faults().at(-1) ?? -1) < below + index,
      },
    },
  };
}

/** The first of the lines below that is more than white space and a comment; null if none is. */
export function nextCode({ tables }: Automaton, following: Following): string | null {
  for (let index = 0; index < following.count; index++) {
    if (holdsCode(tables.surface, following.text(index))) return following.text(index);
  }
  return null;
}

/** In front of a statement, a suggestion is a line of its own, and the statement moves down. */
export function precedesStatement(
  automaton: Automaton,
  { configuration, head, rest }: Pick<Site, 'configuration' | 'head' | 'rest'>,
): boolean {
  if (!isBlank(head) || !holdsCode(automaton.tables.surface, rest)) return false;
  // Without indentation, a line that could start a statement may yet go on with the last one.
  const goesOn = !automaton.tables.indentation && /^\s*[.?:,|&+*=-]/.test(rest);
  return !goesOn && automaton.betweenStatements(configuration);
}

function closesUnopenedString(document: Document, from: number, head: string): boolean {
  // Read from outside a string, the lines end inside one just if the document's own reading changes sides.
  const sides = [from, document.lineCount].map((line) => document.checkpoint(line).quote);
  if (!sides[0] === !sides[1]) return false;
  if (sides.includes(IN_TOKEN))
    return sides[1] === IN_TOKEN && !skim(document.reader.automaton.tables.surface, head, '').quote;
  for (let line = from; line < document.lineCount; line++) {
    const text = document.text(line);
    const quote = quoteAfter(document.reader.automaton.tables.surface, text, '');
    // A word right after the quotes shows that they do open a string.
    if (quote) return !/^[\p{L}\p{N}]/u.test(text.slice(text.lastIndexOf(quote) + quote.length));
  }
  return false;
}
