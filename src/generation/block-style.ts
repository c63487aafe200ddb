/** All that generation does differently for blocks marked by indentation and for blocks marked by brackets. */
import { ancestry, parentAt, type Entry } from '../documents/outline';
import { readerFor } from '../documents/readers';
import type { Fit, StopGate } from '../documents/stop-gate';
import type { RichDefinition } from '../languages/definition';
import type { Writing } from '../languages/writing';
import type { Automaton } from '../syntax/automaton';
import type { GrammarConstraint } from '../syntax/grammar-constraint';
import { leadingSpace } from '../syntax/text';
import { check } from '../syntax/verdict';
import { reindented, type ParsedCode } from './reindent';

export interface Spacing {
  margin: string;
  /** What must follow the code, for the rest of the cursor's line or a missing closer to stand on a line of its own. */
  closing: string;
}

/** What the margin of new code is chosen from. */
export interface MarginChoice {
  /** The margin that the user would expect, and that of a block under `previous`. */
  wanted: string;
  deeper: string;
  previous: Entry | undefined;
  isLast: boolean;
  gate: StopGate;
  /** Tries a statement at the place. */
  fit: (margin: string, closing?: string) => Fit;
}

/** `level` is the automaton's count of open blocks at the place, and `written` has read the code so far. */
export interface BlockStyle {
  placeholdersPerStatement: number;
  /** Whether code in a block can be followed by helper functions, with no closer between. */
  allowsHelpersAfterBlock: boolean;
  /** Whether a statement may run on into the next line's, unless a separator ends it. */
  needsSeparators: boolean;
  chooseSpacing(choice: MarginChoice, writing: Writing): Spacing | null;
  /** Whether a line belongs to the block that has this margin. */
  staysInBlock(line: string, margin: string): boolean;
  /** What is left to check of code that has a tree. */
  isValid(automaton: Automaton, code: ParsedCode): boolean;
  /** Whether the margin of the next statement is constrained. */
  constrainsMargin(written: GrammarConstraint, level: number): boolean;
  /** How many levels deeper than the place the next line may start. */
  deepestLevel(written: GrammarConstraint, level: number): number;
  /** Whether a line that starts with this character ends the block. */
  endsBlock(automaton: Automaton, character: string): boolean;
  hasLeftPlace(written: GrammarConstraint, level: number): boolean;
}

const indented: BlockStyle = {
  placeholdersPerStatement: 1,
  allowsHelpersAfterBlock: true,
  needsSeparators: false,
  chooseSpacing({ wanted, deeper, previous, fit }) {
    const outer = ancestry(previous).map(({ margin }) => margin);
    const margins = [wanted, deeper, ...outer.reverse()];
    const fits = margins.map((margin) => fit(margin));
    const margin = margins[fits.indexOf('whole')] ?? margins[fits.indexOf('unfinished')];
    return margin === undefined ? null : { margin, closing: '' };
  },
  staysInBlock: (line, margin) => leadingSpace(line) === margin,
  isValid(automaton, code) {
    const from = code.tree.statements[0]?.from;
    if (from === undefined) return true;
    const text = reindented(code, { from, to: code.text.length }, { margin: '', indent: '\t' });
    return check(automaton, text).verdict === 'accepted';
  },
  constrainsMargin: () => true,
  deepestLevel: ({ automaton, parserState }, level) =>
    parserState[0].level.count + Number(automaton.expectsBlock(parserState)) - level,
  endsBlock: () => false,
  hasLeftPlace: () => false,
};

const bracketed: BlockStyle = {
  // One separator may only end the statement above, as before an `else`. The second is a statement of its own.
  placeholdersPerStatement: 2,
  allowsHelpersAfterBlock: false,
  needsSeparators: true,
  // Any margin parses, so it is chosen by its look.
  chooseSpacing({ wanted, deeper, previous, isLast, gate, fit }, { blockCloser }) {
    const { automaton } = gate.grammarConstraint;
    const atLineEnd = automaton.feed(gate.site.parserState, '\n');
    if (!automaton.betweenStatements(atLineEnd)) return null;
    const opened = previous && automaton.expectsBlock(atLineEnd);
    const margin = opened && wanted.length <= previous.margin.length ? deeper : wanted;
    const plain = fit(margin);
    const closing = `\n${parentAt(previous, margin)?.margin ?? ''}${blockCloser}`;
    if (isLast && plain !== 'whole' && fit(margin, closing) === 'whole') return { margin, closing };
    return plain === 'broken' ? null : { margin, closing: '' };
  },
  staysInBlock: () => true,
  isValid: () => true,
  // A line within one of the code's own blocks is as free as one within a statement.
  constrainsMargin: ({ automaton, parserState }, level) => automaton.depthOf(parserState) === level,
  // A line may continue the last one, a level deeper.
  deepestLevel: () => 1,
  endsBlock: ({ tables }, character) => tables.surface.closers.includes(character),
  hasLeftPlace: ({ parserState }, level) => parserState[0].stack.nesting < level,
};

/** Statements that are tried, to see whether code can start at a place. */
export function fillersOf({ writing, placeholders }: RichDefinition): string[] {
  return writing.fillers ?? [placeholders[0]];
}

export function blockStyleOf(language: { automaton: Automaton }): BlockStyle {
  return { indented, bracketed }[readerFor(language).blocks];
}
