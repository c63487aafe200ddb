/** Takes a model's plain text. */
import { UNWANTED } from '../completion/pen';
import type { Sink } from '../mask/mask';

export class Prose implements Sink<Prose> {
  constructor(readonly text = '') {}

  write(text: string): Prose | null {
    return UNWANTED.test(text) ? null : new Prose(this.text + text);
  }

  allowsAny(): boolean {
    return true;
  }
}
