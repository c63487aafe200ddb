/** The numbers that trade time against quality. docs/measurements.md says on what they were chosen. */
export const TUNING = {
  /** The budgets of a line and of a block, in tokens. */
  lineTokens: 96,
  blockTokens: 192,
  /** An unasked suggestion's first line is at least this likely. */
  confidence: 0.35,
  /** How many alternatives a round of the search follows. */
  width: 6,
  /** The search gives up after this many rounds with nothing to show. */
  rounds: 3,
  /** An alternative is dropped once it is this much less likely than the first candidate. */
  beam: 1e-4,
  /** How many candidates the text after the cursor ranks, and how much of that text, white space aside. */
  ranked: 8,
  rankingCharacters: 48,
  /** The weight of a candidate after which whole lines are missing. */
  unfinished: 0.05,
  /** The short prompt stands in when it saves reading this many tokens. */
  coldTokens: 64,
  drafts: true,
};

export type Tuning = typeof TUNING;
