/** What depends on how a language marks its blocks: by indentation, or by brackets and words. */
import type { ParserState } from '../syntax/parser-state';
import type { Document } from './document';
import type { Site, SuffixSummary } from './site';
import type { SuffixChecker } from './suffix-checker';

export interface BlockStructure {
  /** Whether a block ends with a closer that has to be written. */
  hasClosers: boolean;
  /** Whether a statement starts on this line, or a broken one was given up for it. */
  startsStatement(document: Document, line: number): boolean;
  /** Whether the line goes on with a statement after one of that statement's blocks, as `}` and `else` do. */
  resumesStatement(document: Document, line: number): boolean;
  /** Whether the line belongs to the header or the simple statement on the line above. */
  continuesLine(document: Document, line: number): boolean;
  /** Whether a line that could start a statement looks like the rest of the one above. */
  looksContinued(text: string): boolean;
  /** One level of indentation, if this line shows it. */
  indentUnitAt(document: Document, line: number): string | null;
  /** Whether the cursor's block has no statement yet. A statement may start at `atLineEnd`. */
  isEmptyBody(document: Document, line: number, site: Site, atLineEnd: ParserState): boolean;
  /** What the brackets around the cursor's line say about the lines below. */
  bracketsAt(
    document: Document,
    line: number,
    linePrefix: string,
  ): Pick<SuffixSummary, 'anchor' | 'brokenAbove' | 'margins'>;
  /** How many brackets must be open at the start of a line for the text from there on to close them. */
  nestingNeededAt(document: Document, line: number, summary: SuffixSummary): number;
  suffixChecker(site: Site): SuffixChecker;
}
