/** A document as the analyzer takes it: its text, and what the automaton knows of it that tree-sitter does not. */
import type { BrokenStatement, Source } from '../analysis/parsing';
import { marginOf } from '../syntax/layout';
import { skim } from '../syntax/skim';
import type { Document } from './document';
import type { RichDocument } from './open-document';
import { MAX_LINE_LENGTH } from './reasons';
import { startsStatement, statementLines } from './statements';

/** Of the parser's stack: about that of 2,000 `else if`. */
const MAX_STACK_DEPTH = 10_000;

const FAULTS_IN = { indented: indentedFaultsIn, bracketed: bracketedFaultsIn };

export function sourceOf(open: RichDocument): Source {
  const clean = { text: open.lines().join('\n'), broken: [], faulty: [], outdents: [], closers: '' };
  return isPastLimits(open.document) ? clean : { ...clean, ...FAULTS_IN[open.document.reader.blocks](open) };
}

/**
 * The automaton passes over a very long line, and would find faults that are none. And it reads a line in a time that
 * grows with its stack. Past either limit, only tree-sitter's own errors are named.
 */
function isPastLimits(document: Document): boolean {
  const isDeep = (line: number): boolean =>
    document.checkpoint(line).parserState.some(({ stack }) => stack.depth > MAX_STACK_DEPTH);
  for (let line = 0; line < document.lineCount; line++)
    if (document.text(line).length > MAX_LINE_LENGTH || isDeep(line)) return true;
  return false;
}

/** A fault in a line that starts no statement is left to tree-sitter's own recovery. */
function bracketedFaultsIn({ document, language }: RichDocument): Partial<Source> {
  const { reader, contentLines } = document;
  const last = document.checkpoint(contentLines);
  const edgeNear = (line: number, step: number): number => {
    while (line >= 0 && line < contentLines && !document.result(line).edge) line += step;
    return line;
  };
  const lastFault = reader.faultAtEnd(last);
  const lastEdge = edgeNear(contentLines - 1, -1);
  const culprits = document.faults().map((line) => Math.max(0, edgeNear(document.culpritOf(line), -1)));
  if (lastFault === 'syntax') culprits.push(Math.max(0, lastEdge));
  const broken = [...new Set(culprits)].flatMap((line): BrokenStatement | [] => {
    const { edge } = document.result(line);
    if (edge?.kind !== 'starts') return [];
    const end = edgeNear(line + 1, 1);
    const nesting = end < contentLines ? document.result(end).edge!.nesting : edge.nesting;
    return nesting < edge.nesting
      ? []
      : { line: line + 1, endLine: end, opensBlock: nesting > edge.nesting, misplaced: false };
  });
  const open = lastFault ? (document.result(Math.max(0, lastEdge)).edge?.nesting ?? 0) : 0;
  const unclosed = lastFault === 'missing' ? reader.automaton.depthOf(last.parserState) : open;
  const faulty = [...culprits.map((line) => line + 1), ...(unclosed ? [lastEdge + 1] : [])];
  return { broken, faulty: [...new Set(faulty)], closers: language.writing.blockCloser.repeat(unclosed) };
}

function indentedFaultsIn({ document }: RichDocument): Partial<Source> {
  const faults = document.isClean() ? { starts: startsIn(document).map((line) => line + 1) } : faultsIn(document);
  return { outdents: outdentsIn(document), ...faults };
}

function outdentsIn(document: Document): Source['outdents'] {
  const { automaton } = document.reader;
  const outdents: Source['outdents'] = [];
  for (let line = 0, columns = 0; line < document.lineCount; line++) {
    const { parserState, quote } = document.checkpoint(line);
    const margin = marginOf(document.text(line)).columns;
    if (quote) continue;
    if (automaton.betweenStatements(parserState) || document.fault(line)) columns = margin;
    else if (margin < columns) {
      const { codeEnd } = skim(automaton.tables.surface, document.text(line - 1), document.checkpoint(line - 1).quote);
      outdents.push({ line, column: codeEnd });
    }
  }
  return outdents;
}

function startsIn(document: Document): number[] {
  return Array.from({ length: document.lineCount }, (_, line) => line).filter((line) =>
    startsStatement(document, line),
  );
}

function faultsIn(document: Document): Pick<Source, 'broken' | 'faulty'> {
  const { reader } = document;
  const starts = startsIn(document);
  const isBroken = (line: number): boolean =>
    document.fault(line) !== null &&
    reader.readPart(document.checkpoint(line), `${document.text(line)}\n`).length === 0;
  const broken: BrokenStatement[] = [];
  const faulty: number[] = [];
  for (const [index, line] of starts.entries()) {
    const next = starts.at(index + 1);
    const end = Math.min(line + statementLines(document, line).length, next ?? Infinity);
    const { parserState, skipping } = document.checkpoint(end);
    const lines = Array.from({ length: end - line }, (_, offset) => line + offset);
    const misplaced = document.fault(line) === 'misplaced';
    const leavesGap =
      (next === undefined ? reader.faultAtEnd(document.checkpoint(end)) : document.fault(next)) === 'missing';
    const isWhole = !skipping && reader.automaton.betweenStatements(parserState) && !lines.some(isBroken);
    // The block of a broken header may seem misplaced.
    const isExcused = broken.at(-1)?.opensBlock && broken.at(-1)!.line === starts[index - 1] + 1;
    if (!isWhole || (misplaced && !isExcused) || leavesGap) faulty.push(line + 1);
    if (isWhole) continue;
    const opensBlock =
      next !== undefined && marginOf(document.text(next)).columns > marginOf(document.text(line)).columns;
    broken.push({ line: line + 1, endLine: end, opensBlock, misplaced });
  }
  return { broken, faulty };
}
