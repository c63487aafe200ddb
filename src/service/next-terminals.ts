/** The automaton's state at a place, and the terminals that may come next there. */
import type { Position } from '../documents/document';
import { refusalAt } from '../documents/limits';
import type { OpenDocument } from '../documents/open-document';
import { readerFor } from '../documents/readers';
import type { Reason } from '../documents/reasons';
import { cursorAt } from '../documents/site';
import type { Automaton } from '../syntax/automaton';
import type { ParserState } from '../syntax/parser-state';
import { read } from '../syntax/verdict';

/** After a syntax error nothing may come, and there is no state. */
export interface Next {
  terminals: string[];
  accepting: boolean;
  state: string | null;
}

/** Reads `before` without recovery. */
export function nextAfter(automaton: Automaton, before: string): Next {
  const result = read(automaton, before);
  return nextIn(automaton, 'offset' in result ? [] : result.parserState);
}

/** Recovers from errors in earlier statements. The document must have caught up with its edits. */
export function nextAt({ language, document }: OpenDocument, position: Position): Next | Reason {
  const cursor = cursorAt(document, position);
  return (
    refusalAt(document, cursor) ??
    nextIn(language.automaton, readerFor(language).readPart(document.checkpoint(cursor.line), cursor.linePrefix))
  );
}

function nextIn(automaton: Automaton, parserState: ParserState): Next {
  if (parserState.length === 0) return { terminals: [], accepting: false, state: null };
  const state = automaton.stateName(parserState);
  return { terminals: automaton.nextTerminals(parserState), accepting: automaton.accepts(parserState), state };
}
