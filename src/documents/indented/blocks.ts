/** Statements and blocks in a language that marks them by indentation. */
import { marginOf } from '../../syntax/layout';
import { holdsCode } from '../../syntax/skim';
import { isBlank } from '../../syntax/text';
import type { BlockStructure } from '../blocks';
import type { Document } from '../document';
import type { LineReader } from '../line-reader';
import { nextCode } from '../site';
import { followsDocstring } from '../statements';
import { IndentedSuffixChecker } from './suffix-checker';

export function indentedBlocks(reader: LineReader): BlockStructure {
  const { automaton } = reader;
  const startsStatement = (document: Document, line: number): boolean => {
    const { parserState, quote } = document.checkpoint(line);
    if (quote || !holdsCode(automaton.tables.surface, document.text(line))) return false;
    return automaton.betweenStatements(parserState) || document.fault(line) !== null;
  };
  return {
    hasClosers: false,
    startsStatement,
    resumesStatement: () => false,
    continuesLine(document, line) {
      const { parserState, quote } = document.checkpoint(line);
      return quote !== '' || !(automaton.betweenStatements(parserState) || startsStatement(document, line));
    },
    looksContinued: () => false,
    indentUnitAt(document, line) {
      const { columns, characters, outer, stray } = document.checkpoint(line).parserState[0].level;
      if (!outer || stray) return null;
      return columns - outer.columns > characters - outer.characters ? '\t' : ' '.repeat(characters - outer.characters);
    },
    isEmptyBody(document, line, { linePrefix, following }, atLineEnd) {
      const opened = automaton.expectsBlock(atLineEnd);
      if (!opened && !(isBlank(linePrefix) && followsDocstring(document, line))) return false;
      const { columns } = atLineEnd[0].level;
      if (isBlank(linePrefix) && linePrefix && marginOf(linePrefix).columns < columns) return false;
      const next = nextCode(automaton, following);
      return next === null || marginOf(next).columns < columns + Number(opened);
    },
    bracketsAt: (document, line) => ({ anchor: 0, brokenAbove: document.hasFaultAbove(line), margins: [] }),
    nestingNeededAt: () => 0,
    suffixChecker: (site) => new IndentedSuffixChecker(reader, site),
  };
}
