/** Statements and blocks in a language that marks them by brackets or words. */
import { holdsCode, startsClause } from '../../syntax/skim';
import { leadingSpace } from '../../syntax/text';
import type { BlockStructure } from '../blocks';
import type { Document } from '../document';
import type { LineReader } from '../line-reader';
import { nextCode } from '../site';
import { marginsAt } from './boundaries';
import { bracketContextAt, nestingNeededAt } from './bracket-context';
import { BracketedSuffixChecker } from './suffix-checker';

export function bracketedBlocks(reader: LineReader): BlockStructure {
  const { automaton } = reader;
  const { surface } = automaton.tables;
  const startsStatement = (document: Document, line: number): boolean => document.result(line).edge?.kind === 'starts';
  const resumesStatement = (document: Document, line: number): boolean =>
    document.result(line).edge?.kind === 'closes' ||
    (startsClause(surface, document.text(line)) && automaton.betweenStatements(document.checkpoint(line).parserState));
  return {
    hasClosers: true,
    startsStatement,
    resumesStatement,
    continuesLine(document, line) {
      const { parserState, quote } = document.checkpoint(line);
      if (quote || !holdsCode(surface, document.text(line))) return !automaton.betweenStatements(parserState);
      return !startsStatement(document, line) && !resumesStatement(document, line);
    },
    looksContinued: (text) => /^\s*[.?:,|&+*=-]/.test(text),
    indentUnitAt(document, line) {
      const { parserState, quote } = document.checkpoint(line);
      if (line === 0 || line === document.lineCount || quote) return null;
      const opened = parserState[0].stack.nesting > document.checkpoint(line - 1).parserState[0].stack.nesting;
      const [outer, inner] = [line - 1, line].map((at) => leadingSpace(document.text(at)));
      const step = opened && inner.startsWith(outer) ? inner.slice(outer.length) : '';
      return step.startsWith('\t') ? '\t' : /^ {1,8}$/.test(step) ? step : null;
    },
    isEmptyBody(_document, _line, { following }, parserState) {
      if (!automaton.expectsBlock(parserState)) return false;
      const next = nextCode(automaton, following);
      return next === null || reader.read({ parserState, quote: '', skipping: false }, next).edge?.kind === 'closes';
    },
    bracketsAt: (document, line, linePrefix) => ({
      ...bracketContextAt(document, line),
      margins: marginsAt(document, line, linePrefix),
    }),
    nestingNeededAt,
    suffixChecker: (site) => new BracketedSuffixChecker(reader, site),
  };
}
