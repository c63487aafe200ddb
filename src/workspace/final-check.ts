/** The last word on what is shown. The promise rests on this alone: the exact edit, against the whole document. */
import type { Edit, StopGate } from '../automaton/gate';
import type { Cursor } from '../automaton/site';
import type { Suggestion } from '../completion/request';
import { statementsAround } from '../completion/statements';
import type { OpenDocument } from './open-document';

/** A suggestion that reads a name which nothing defines is taken to be this much less likely. */
const UNKNOWN_NAME = 0.6;

/** The suggestions that may be shown, best first. `least` is the confidence that they must keep. */
export function finalCheck(
  open: OpenDocument,
  cursor: Cursor,
  gate: StopGate,
  suggestions: Suggestion[],
  least: number,
): Suggestion[] {
  const passed: Suggestion[] = [];
  for (const suggestion of suggestions) {
    const trust = gate.judge(suggestion) === 'broken' ? 0 : trustIn(open, cursor, suggestion);
    if (trust === 0 || suggestion.confidence * trust < least) continue;
    passed.push({ ...suggestion, score: suggestion.score + Math.log(trust) });
    // Unasked, only one is shown, and they come in the order wanted.
    if (least > 0) break;
  }
  return passed.sort((a, b) => b.score - a.score);
}

function trustIn(open: OpenDocument, cursor: Cursor, edit: Edit): number {
  const { document, language } = open;
  const statements = open.preview(cursor, edit, (from, to) => statementsAround(document, from, to));
  if (language.addsEarlyError(statements)) return 0;
  const someLine = (matches: (line: string) => boolean): boolean => {
    for (let line = 0; line < document.lineCount; line++)
      if (line !== cursor.line && matches(document.text(line))) return true;
    return false;
  };
  return language.unknownNames(statements, someLine).length ? UNKNOWN_NAME : 1;
}
