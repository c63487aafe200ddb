/** The automaton's answer for a whole text, with no error recovery. */
import type { Automaton } from './automaton';
import type { Configuration } from './configuration';
import { normalize, originalOffset } from './text';

export type Verdict = { verdict: 'accepted' | 'unfinished' } | { verdict: 'rejected'; offset: number };

/** The configuration after `text`, or the offset of the first character that no valid text has there. */
export function read(automaton: Automaton, text: string): { configuration: Configuration } | { offset: number } {
  let configuration = automaton.start;
  let offset = 0;
  for (const line of normalize(text).split(/(?<=\n)/)) {
    const next = automaton.readOn(configuration, line);
    if (next.length === 0) {
      return { offset: originalOffset(text, offset + automaton.longestViable(configuration, line).length) };
    }
    configuration = next;
    offset += line.length;
  }
  return { configuration };
}

export function check(automaton: Automaton, text: string): Verdict {
  const result = read(automaton, text);
  if ('offset' in result) return { verdict: 'rejected', offset: result.offset };
  return { verdict: automaton.accepts(result.configuration) ? 'accepted' : 'unfinished' };
}
