/** The numbers that trade time against quality. docs/measurements/ says on what they were chosen. */
export const TUNING = {
  /** The budgets of a line and of a block, in tokens. */
  lineTokens: 96,
  blockTokens: 192,
  /** Unasked, a line is followed only while it is this likely, and so are this many alternatives. */
  confidence: 0.2,
  unaskedWidth: 2,
  /** How many alternatives a round of the search follows. */
  width: 6,
  /** The search ends when it has `enough` candidates, or after this many rounds. */
  rounds: 3,
  enough: 4,
  /** An alternative is dropped once it is this much less likely than the first candidate. */
  beam: 0.003,
  /** How many candidates are scored with the suffix, and with how many of its characters, white space aside. */
  ranked: 8,
  rankingCharacters: 32,
  /** The short prompt stands in when it saves reading this many tokens. */
  coldTokens: 64,
  drafts: true,
};

export type Tuning = typeof TUNING;
