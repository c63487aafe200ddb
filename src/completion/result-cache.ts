/** Recent answers. They are only proposals: each passes the final check again before it is shown. */
import type { Candidate, CompletionAnswer, CompletionRequest } from './request';
import { isLoneCharacter } from './savings';

const CAPACITY = 32;
/** This much of the text before the cursor must agree for two requests to be at one place. */
const PLACE_CHARACTERS = 400;

export class ResultCache {
  /** Both have the latest first. */
  private answers: { request: CompletionRequest; answer: CompletionAnswer }[] = [];
  private shown: { request: CompletionRequest; candidate: Candidate }[] = [];

  store(request: CompletionRequest, answer: CompletionAnswer): void {
    if (!answer.provisional) this.answers = [{ request, answer }, ...this.answers.slice(0, CAPACITY - 1)];
  }

  clear(): void {
    this.answers = [];
    this.shown = [];
  }

  /** The user may cycle to any of these, best first, and type through it or accept it word by word. */
  follow(request: CompletionRequest, candidates: Candidate[]): void {
    this.shown = [...candidates.map((candidate) => ({ request, candidate })), ...this.shown].slice(0, CAPACITY);
  }

  /** The answer to the same request, or what is left of a suggestion that the user is typing through. */
  find(request: CompletionRequest): CompletionAnswer | undefined {
    const exact = this.answers.find((entry) => sameRequest(entry.request, request));
    if (exact || request.trigger === 'manual') return exact?.answer;
    for (const entry of this.shown) {
      const left = remainder(entry.candidate, entry.request, request);
      if (!left) continue;
      const spent = isLoneCharacter(left.text) || left.text === request.lineSuffix;
      if (spent && !left.endsLine) continue;
      return { candidates: spent ? [] : [left], silence: 'nothing-to-add', selection: 'again', provisional: false };
    }
    return undefined;
  }
}

export function sameRequest(a: CompletionRequest, b: CompletionRequest): boolean {
  return a.prompt === b.prompt && JSON.stringify(a) === JSON.stringify(b);
}

/** What stays the same while the user types at one place. */
function placeKey({ language, grammar, version, constrain, learned, below, indent }: CompletionRequest): string {
  return JSON.stringify([language, grammar, version, constrain, learned, below, indent]);
}

/** The edit that gives the same file as `candidate` did, now that its start is typed and closers may have been added. */
function remainder(candidate: Candidate, then: CompletionRequest, now: CompletionRequest): Candidate | null {
  const kept = then.lineSuffix.slice(candidate.replace);
  const place = then.prompt.slice(-PLACE_CHARACTERS);
  const start = now.prompt.lastIndexOf(place);
  const typed = now.prompt.slice(start + place.length);
  const onItsWay = start >= 0 && typed !== '' && typed !== candidate.text && candidate.text.startsWith(typed);
  if (!onItsWay || !now.lineSuffix.endsWith(kept) || placeKey(then) !== placeKey(now)) return null;
  if (place.length < PLACE_CHARACTERS && start > 0) return null;
  return { ...candidate, text: candidate.text.slice(typed.length), replace: now.lineSuffix.length - kept.length };
}
