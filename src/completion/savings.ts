/** The keys that a suggestion is expected to save, less a cost for being wrong. */

/** A wrong suggestion costs as much as typing this many characters. */
const NUISANCE = 9;

/** Unasked, one character is not worth taking Tab away for. */
export function isLoneCharacter(text: string): boolean {
  return Array.from(text.trim()).length < 2;
}

export function firstLine(text: string): string {
  return /^\s*.*/.exec(text)![0];
}

/** Unasked, a suggestion shows only if this is above zero. `chance` is that of its first line being right. */
export function expectedSavings(text: string, chance: number): number {
  return isLoneCharacter(text) ? 0 : chance * firstLine(text).length - (1 - chance) * NUISANCE;
}

/** The model's probability is too high for new text, and too low for text that the document already has. */
export function calibrated(confidence: number, inDocument: boolean): number {
  return confidence ** (inDocument ? 0.5 : 1.5);
}
