/**
 * The decoder's first hook: what says which text may come next. A token is bytes, and may span several terminals or end
 * inside a character, so this file also leads tokens through a constraint.
 */
import type { Vocabulary } from '../inference/vocabulary';
import { commonPrefixLength } from '../syntax/text';

/** An immutable state that takes text. */
export interface Constraint<Self> {
  /** Null if the text may not come here. */
  write(text: string): Self | null;
  /** Whether some code point in `[from, to]` may come here. */
  allowsAny(from: number, to: number): boolean;
  /** Tokens among which all allowed ones are, if it can tell them faster than a walk through the vocabulary. */
  possibleTokens?(vocabulary: Vocabulary, pending: string): number[] | null;
}

export interface MaskState<State extends Constraint<State>> {
  constraint: State;
  /** The first bytes of a character that is not yet whole. */
  pending: string;
}

/** By length in bytes: the code points that UTF-8 writes so. */
const RANGES = [[], [0, 0x7f], [0x80, 0x7ff], [0x800, 0xffff], [0x10000, 0x10ffff]];

/** The state after `bytes`, or null if they are forbidden or no UTF-8. */
export function consume<State extends Constraint<State>>(
  state: MaskState<State>,
  bytes: string,
): MaskState<State> | null {
  bytes = state.pending + bytes;
  let text = '';
  for (let index = 0; index < bytes.length;) {
    const { length, from, to } = characterAt(bytes, index);
    if (from > to) return null;
    if (index + length > bytes.length) {
      const constraint = text ? state.constraint.write(text) : state.constraint;
      return constraint?.allowsAny(from, to) ? { constraint, pending: bytes.slice(index) } : null;
    }
    text += String.fromCodePoint(from);
    index += length;
  }
  const constraint = state.constraint.write(text);
  return constraint && { constraint, pending: '' };
}

/** The code points that the character at `index` is, or may become if its last bytes are missing. */
export function characterAt(bytes: string, index: number): { length: number; from: number; to: number } {
  const none = { length: 1, from: 1, to: 0 };
  const lead = bytes.charCodeAt(index);
  if (lead < 0x80) return { length: 1, from: lead, to: lead };
  const length = Math.clz32(~lead << 24);
  if (length < 2 || length > 4) return none;
  let from = lead & (0x7f >> length);
  let to = from;
  for (let offset = 1; offset < length; offset++) {
    const present = index + offset < bytes.length;
    const byte = bytes.charCodeAt(index + offset);
    if (present && byte >> 6 !== 2) return none;
    from = (from << 6) | (present ? byte & 0x3f : 0);
    to = (to << 6) | (present ? byte & 0x3f : 0x3f);
  }
  if (from >= 0xd800 && to <= 0xdfff) return none;
  return { length, from: Math.max(from, RANGES[length][0]), to: Math.min(to, RANGES[length][1]) };
}

/** The full mask. A forbidden prefix rules out all its tokens at once. */
export function allowedTokens<State extends Constraint<State>>(
  vocabulary: Vocabulary,
  start: MaskState<State>,
): number[] {
  const allowed: number[] = [];
  /** The state after each prefix of `previous` that has been walked. */
  const states = [start];
  let previous = '';
  for (let place = 0; place < vocabulary.sorted.length;) {
    const token = vocabulary.sorted[place];
    const bytes = vocabulary.bytes(token);
    states.length = Math.min(states.length, commonPrefixLength(previous, bytes) + 1);
    previous = bytes;
    for (let next; states.length <= bytes.length && (next = consume(states.at(-1)!, bytes[states.length - 1]));) {
      states.push(next);
    }
    if (states.length > bytes.length) {
      allowed.push(token);
      place++;
    } else {
      place = vocabulary.firstAfter(bytes.slice(0, states.length));
    }
  }
  return allowed;
}
