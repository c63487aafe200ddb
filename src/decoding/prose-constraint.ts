/** Takes a model's plain text. */
import { UNWANTED } from '../syntax/text';
import type { Constraint } from './constraint';

export class ProseConstraint implements Constraint<ProseConstraint> {
  constructor(readonly text = '') {}

  write(text: string): ProseConstraint | null {
    return UNWANTED.test(text) ? null : new ProseConstraint(this.text + text);
  }

  allowsAny(): boolean {
    return true;
  }
}
