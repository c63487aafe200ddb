/** At the second level, a tree-sitter grammar may know what the automaton does not. A suggestion adds no error to its tree. */
import type { CursorContext } from '../documents/cursor-context';
import type { Candidate } from './request';

/** `text` takes the place of what lies between the two offsets. */
export interface Splice {
  from: number;
  to: number;
  text: string;
}

export interface ErrorNodes {
  addsErrorNode(grammar: string, text: string, splice: Splice): Promise<boolean>;
}

/** `choose` is asked again without each candidate that fails. */
export async function withoutErrorNodes(
  errorNodes: ErrorNodes | undefined,
  { language, snapshot, line, linePrefix, lineSuffix }: CursorContext,
  candidates: Candidate[],
  choose: (candidates: Candidate[]) => Candidate[],
): Promise<Candidate[]> {
  const chosen = choose(candidates);
  if (!errorNodes || !language.treeSitter || chosen.length === 0) return chosen;
  const before = [...snapshot.lines(0, line), linePrefix].join('\n');
  // Some grammars take a last line without its end for an error.
  const file = [before + lineSuffix, ...snapshot.lines(line + 1), ''].join('\n');
  for (let shown = chosen; ; shown = choose(candidates)) {
    const failed: Candidate[] = [];
    for (const one of shown) {
      const splice = { from: before.length, to: before.length + one.replace, text: one.text };
      if (await errorNodes.addsErrorNode(language.treeSitter, file, splice)) failed.push(one);
    }
    if (failed.length < shown.length || shown.length === 0) return shown.filter((one) => !failed.includes(one));
    candidates = candidates.filter(
      ({ text, replace }) => !failed.some((one) => one.text === text && one.replace === replace),
    );
  }
}
