/** Recent answers. They are only proposals: each passes the final check again before it is shown. */
import type { CompletionAnswer, CompletionRequest } from './request';

const CAPACITY = 32;

export class ResultCache {
  /** The latest first. */
  private answers: { request: CompletionRequest; answer: CompletionAnswer }[] = [];

  store(request: CompletionRequest, answer: CompletionAnswer): void {
    if (!answer.provisional) this.answers = [{ request, answer }, ...this.answers.slice(0, CAPACITY - 1)];
  }

  clear(): void {
    this.answers = [];
  }

  find(request: CompletionRequest): CompletionAnswer | undefined {
    return this.answers.find((entry) => sameRequest(entry.request, request))?.answer;
  }
}

export function sameRequest(a: CompletionRequest, b: CompletionRequest): boolean {
  return a.prompt === b.prompt && JSON.stringify(a) === JSON.stringify(b);
}
