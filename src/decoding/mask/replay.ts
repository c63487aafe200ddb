/** Sends a finished text through the mask, token by token, to show that valid code is never blocked. */
import { utf8Bytes, type Vocabulary } from '../../inference/vocabulary';
import type { Automaton } from '../../syntax/automaton';
import { READ_ONLY } from '../../syntax/grammar/tables';
import { GrammarConstraint } from '../../syntax/grammar-constraint';
import { normalize, originalOffset } from '../../syntax/text';
import { ambiguityGuard } from '../../syntax/verdict';
import { consume, type MaskState } from '../constraint';

export interface Replay {
  tokens: number;
  /** The offset of the first forbidden token. */
  blocked: number | null;
}

export function replay(
  automaton: Automaton,
  tokenizer: { encode(text: string): number[]; vocabulary: Vocabulary },
  text: string,
): Replay {
  const normalized = normalize(text);
  const tokens = tokenizer.encode(normalized);
  const bytes = utf8Bytes(normalized);
  const guard = ambiguityGuard(automaton);
  let state: MaskState<GrammarConstraint> = {
    constraint: GrammarConstraint.at(automaton, READ_ONLY, automaton.start, ''),
    pending: '',
  };
  for (let offset = 0, index = 0; offset < bytes.length;) {
    const spelled = tokenizer.vocabulary.bytes(tokens[index]);
    // A byte that has no token is in the text, but not among the tokens.
    const matches = spelled !== '' && bytes.startsWith(spelled, offset);
    const piece = matches ? spelled : bytes[offset];
    const next = consume(state, piece);
    guard.step();
    if (!next) {
      guard.beforeRejecting();
      const read = Buffer.from(bytes.slice(0, offset - state.pending.length), 'latin1').toString();
      return { tokens: tokens.length, blocked: originalOffset(text, read.length) };
    }
    state = next;
    offset += piece.length;
    if (matches) index++;
  }
  return { tokens: tokens.length, blocked: null };
}
