/** A cursor and what surrounds it, as the stop gate needs them. */
import type { Automaton } from '../syntax/automaton';
import type { ParserState } from '../syntax/parser-state';
import { holdsCode } from '../syntax/skim';
import { isBlank } from '../syntax/text';
import type { BracketContext } from './bracketed/bracket-context';
import type { Document, Position } from './document';
import type { Checkpoint, LineReader, LineResult } from './line-reader';
import { closesUnopened } from './unopened';

/** What the whole document says about the lines under the cursor's. */
export interface SuffixSummary extends BracketContext {
  /** False if these are only the first of the document's lines. */
  complete: boolean;
  /** If they are: how many brackets must be open after them, in a language without indentation. */
  nestingAtEnd?: number;
  /** They close a long string or comment that they never open, so it must be open at the cursor. */
  closeString: boolean;
  /** How many of them the document reads without a fault; one more than there are, if it then ends as it should. */
  faultless: number;
  /** By nesting: the indentation of the last statement that began before the cursor. */
  margins: number[];
}

/** Those lines, numbered from 0. */
export interface LinesBelow extends SuffixSummary {
  count: number;
  text(index: number): string;
  /** How the document reads them now. The cursor's line has the index -1. */
  known?: {
    checkpoint(index: number): Checkpoint;
    result(index: number): LineResult;
    faultlessFrom(index: number): boolean;
  };
}

/** A line of a document, split at the cursor. Its text may differ from the document's, to look ahead. */
export interface Cursor {
  line: number;
  linePrefix: string;
  lineSuffix: string;
}

export function cursorAt(document: Document, { line, column }: Position): Cursor {
  return { line, linePrefix: document.text(line).slice(0, column), lineSuffix: document.text(line).slice(column) };
}

export interface Site {
  /** Empty if the cursor's line is broken before the cursor. */
  parserState: ParserState;
  /** The quote of a string that is open at the start of the cursor's line, or ''. */
  quote: string;
  /** The cursor's line before and after the cursor. */
  linePrefix: string;
  lineSuffix: string;
  following: LinesBelow;
}

export function siteAt(document: Document, { line, linePrefix, lineSuffix }: Cursor): Site {
  const checkpoint = document.checkpoint(line);
  const below = line + 1;
  const count = Math.max(0, document.contentLines - below);
  const inString = document.checkpoint(below).quote !== '';
  const faultless = faultlessFrom(document, below);
  const closeString = faultless > count ? inString : closesUnopened(document, below);
  return {
    parserState: document.reader.readPart(checkpoint, linePrefix),
    quote: checkpoint.quote,
    linePrefix,
    lineSuffix,
    following: {
      count,
      text: (index) => document.text(below + index),
      complete: true,
      closeString,
      // A string that the cursor's line leaves open by mistake hides the faults below.
      faultless: inString === closeString ? faultless : 0,
      ...document.reader.structure.bracketsAt(document, line, linePrefix),
      known: {
        checkpoint: (index) => document.checkpoint(below + index),
        result: (index) => document.result(below + index),
        faultlessFrom: (index) => (document.faults().at(-1) ?? -1) < below + index,
      },
    },
  };
}

/** The first of the lines below that is more than white space and a comment; null if none is. */
export function nextCode({ tables }: Automaton, following: LinesBelow): string | null {
  for (let index = 0; index < following.count; index++) {
    if (holdsCode(tables.surface, following.text(index))) return following.text(index);
  }
  return null;
}

/** In front of a statement, a suggestion is a line of its own, and the statement moves down. */
export function precedesStatement(
  { automaton, structure }: LineReader,
  { parserState, linePrefix, lineSuffix }: Pick<Site, 'parserState' | 'linePrefix' | 'lineSuffix'>,
): boolean {
  if (!isBlank(linePrefix) || !holdsCode(automaton.tables.surface, lineSuffix)) return false;
  return !structure.looksContinued(lineSuffix) && automaton.betweenStatements(parserState);
}

/** Only whole statements count, since an open string or bracket hides faults. */
function faultlessFrom(document: Document, from: number): number {
  const { reader, contentLines } = document;
  const fault = document.faults().find((line) => line >= from);
  if (fault === undefined && !reader.faultAtEnd(document.checkpoint(contentLines)))
    return Math.max(0, contentLines - from) + 1;
  let end = fault ?? contentLines;
  while (end > from && !reader.automaton.betweenStatements(document.checkpoint(end).parserState)) end--;
  return Math.max(0, end - from);
}
