/** The numbers that trade time against quality. docs/measurements/ says on what they were chosen. */
export const TUNING = {
  /** The budgets of a line and of a block, in tokens. */
  lineTokens: 96,
  blockTokens: 192,
  /** Unasked, a text is followed only while it is this likely, and going on risks no more keys than this. */
  confidence: 0.2,
  risk: 2.5,
  /** Keeps the ends that break the promise among the candidates, to measure what it costs. The final check still drops them. */
  brokenEnds: false,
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
  /** What the prompt starts with: this many similar passages, and this much of the text below the cursor. */
  passages: 2,
  belowCharacters: 400,
};

export type Tuning = typeof TUNING;
