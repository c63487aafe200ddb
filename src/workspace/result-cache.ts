/** Recent answers. They are only proposals: each passes the final check again before it is shown. */
import { isLoneCharacter, type CompletionAnswer, type CompletionRequest, type Suggestion } from '../completion/request';

const CAPACITY = 32;
/** This much of the text before the cursor must agree for two requests to be at one place. */
const PLACE_CHARACTERS = 400;

interface Entry {
  request: CompletionRequest;
  answer: CompletionAnswer;
  key: string;
  /** What stays the same while the user types at one place. */
  surroundings: string;
}

function surroundingsOf({ language, version, constrain, below, indent }: CompletionRequest): string {
  return JSON.stringify([language, version, constrain, below, indent]);
}

export class ResultCache {
  /** The latest first. */
  private entries: Entry[] = [];

  store(request: CompletionRequest, answer: CompletionAnswer): void {
    const entry = { request, answer, key: JSON.stringify(request), surroundings: surroundingsOf(request) };
    this.entries = [entry, ...this.entries.slice(0, CAPACITY - 1)];
  }

  /** The answer to the same request, or what is left of a suggestion that the user is typing through. */
  find(request: CompletionRequest): CompletionAnswer | undefined {
    const key = JSON.stringify(request);
    const exact = this.entries.find((entry) => entry.key === key && !entry.answer.provisional);
    if (exact || request.trigger === 'manual') return exact?.answer;
    const surroundings = surroundingsOf(request);
    for (const entry of this.entries.filter((candidate) => candidate.surroundings === surroundings)) {
      // Of an asked answer only the first was shown; the others may be far from likely.
      const shown =
        entry.request.trigger === 'manual' ? entry.answer.suggestions.slice(0, 1) : entry.answer.suggestions;
      const left = shown.flatMap((suggestion) => remainder(suggestion, entry.request, request) ?? []);
      if (left.length)
        return {
          ...entry.answer,
          suggestions: left.filter(({ text }) => !isLoneCharacter(text) && text !== request.rest),
          silence: 'nothing-to-add',
        };
    }
    return undefined;
  }
}

/** The edit that gives the same file as `suggestion` did, now that its start is typed and closers may have been added. */
function remainder(suggestion: Suggestion, then: CompletionRequest, now: CompletionRequest): Suggestion | null {
  const kept = then.rest.slice(suggestion.replace);
  if (!now.rest.endsWith(kept)) return null;
  const place = then.prompt.slice(-PLACE_CHARACTERS);
  for (let typed = 1; typed < suggestion.text.length; typed++) {
    if (now.prompt.slice(-PLACE_CHARACTERS - typed) !== place + suggestion.text.slice(0, typed)) continue;
    return { ...suggestion, text: suggestion.text.slice(typed), replace: now.rest.length - kept.length };
  }
  return null;
}
