/** Text that has two readings, of which Roslyn's parser takes the one that fails. */

const BUILT_IN_TYPE = 'bool|s?byte|char|decimal|double|float|u?(?:int|long|short)|object|string';
const OPERATOR_WORD = 'is|as|switch|with';
const OPERAND_START = String.raw`[\w"$@]`;
const QUERY_WORD = 'from|join|into|let|orderby|where|group|by|select|on|equals';
const QUERY_START = String.raw`from\s+(?:[^;=()]+\s)?\w+\s+in\b`;

/** `await` is a name outside an async method and an operator inside, so it is written only where it parses in both. */
const AFTER_DOUBTFUL_AWAIT = [
  String.raw`[^\s\w"$@(]`,
  String.raw`\(\s*(?:\)|(?:ref|out|in)\b|\w+\s*:)`,
  String.raw`\([^()]*\)\s*(?!(?:${OPERATOR_WORD})\b)${OPERAND_START}`,
  String.raw`(?:stackalloc|sizeof|${OPERATOR_WORD}|${BUILT_IN_TYPE})\b`,
];
/** A bracket that does not open the arguments of a call. */
const GROUP = String.raw`(?<!(?:[>)\]]|\w(?<!\b(?:return|await|in|throw|switch)))\s*)\(\s*`;
const AFTER_OPERATOR = String.raw`(?<=(?:[([{,.=/%&|^<:~]|(?<![+-])[+-]|(?<!\b(?:is|as)\s[\w.<>,\s]+)>|=>|\b(?:${QUERY_WORD}|in|is|as|var|new)\s)\s*\w+)`;

export const MISREAD = [
  ...AFTER_DOUBTFUL_AWAIT.map((next) => String.raw`(?<![\w@])await\b\s*${next}`),
  // A name in brackets is a cast before a `!`, and one that ends in `::name` is a cast anywhere.
  String.raw`${GROUP}[\w.]+\s*\)\s*!(?![=\w(])`,
  String.raw`${GROUP}\w+\s*::\s*\w+\s*\)\s*(?:[,;:?.)\]{}=<>/%|]|(?:${OPERATOR_WORD})\b)`,
  // Angle brackets before a round one hold type arguments, so that bracket is no cast.
  String.raw`\w\s*<[\w\s,.?[\]]*>\s*\([^()]*\)\s*(?!(?:${OPERATOR_WORD}|${QUERY_WORD}|when|ascending|descending)\b)${OPERAND_START}`,
  // A range cannot start with a conditional access.
  String.raw`\?\s*[.[](?:[\w.[\]!?\s]|\((?:[^()]|\([^()]*\))*\))*\.\.`,
  // After `new A[1]`, a `?[` starts another rank.
  String.raw`\]\s*\?\s*\[(?:[^[\]]*,)?\s*(?:(?:in|ref|out)\b|\w+\s*:)`,
  // `>=` is one token, even after type arguments.
  '>=[=>]',
  // Unless a literal stands before it, the `or` of `a is B or -1` names a variable.
  String.raw`\b(?:and|or)(?<!(?:\b\d\w*|['"]|\bnull)\s*\w+)\s*[+-]`,
  // Two words after `using (` are a declaration.
  String.raw`\busing\s*\(\s*[\w.]+\s+(?:with\b|\w+\s*=>)`,
  // `partial` before another word is a modifier.
  String.raw`\bpartial\s+(?:and|or|when)\b`,
  // Within a query, its words are keywords even where a name is due.
  String.raw`\b(?!${QUERY_START})(?:${QUERY_WORD}|ascending|descending)\b${AFTER_OPERATOR}(?<=\b(?=${QUERY_START})[^;]+\W\w+)`,
].map((pattern) => new RegExp(pattern, 'g'));
