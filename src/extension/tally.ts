/** Keeps the counts in the editor's own storage, which all windows share. */
import type * as vscode from 'vscode';
import type { Outcome } from '../workspace/completer';
import { NO_COUNTS, added, type Counts } from '../workspace/counts';

/** The number in the key is the format's version. */
const KEY = 'counts.v1';

export class Tally {
  constructor(private readonly storage: vscode.Memento) {}

  get counts(): Counts {
    return this.storage.get(KEY, NO_COUNTS);
  }

  /** What is left of a suggestion that the user types through is no new offer. */
  answered({ fresh, prevented, ...outcome }: Outcome, ms: number): void {
    const offered = fresh && 'edits' in outcome;
    if (offered || prevented)
      this.add({ offered: Number(offered), prevented: Number(prevented), waits: offered ? [Math.round(ms)] : [] });
  }

  accepted(characters: number): void {
    this.add({ accepted: 1, characters });
  }

  private add(more: Partial<Counts>): void {
    void this.storage.update(KEY, added(this.counts, more));
  }
}
