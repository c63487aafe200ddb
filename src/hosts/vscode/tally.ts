/** Keeps the counts in the editor's own storage, which all windows share. */
import type * as vscode from 'vscode';
import type { Outcome } from '../../completion/pipeline';
import { NO_COUNTS, Offers, added, type Counts } from '../../service/counts';

/** The number in the key is the format's version. */
const KEY = 'counts.v1';

export class Tally {
  private readonly offers = new Offers();

  constructor(private readonly storage: vscode.Memento) {}

  get counts(): Counts {
    return this.storage.get(KEY, NO_COUNTS);
  }

  answered(outcome: Outcome, place: string, ms: number): void {
    const more = this.offers.answered(outcome, place, ms);
    if (more) this.add(more);
  }

  accepted(characters: number): void {
    this.add(this.offers.accepted(characters));
  }

  private add(more: Partial<Counts>): void {
    void this.storage.update(KEY, added(this.counts, more));
  }
}
