/** Where the code below reads a name that nothing defines, the cursor's line is a likely place to define it. */
import { editedView } from '../documents/edited-view';
import type { OpenDocument } from '../documents/open-document';
import { precedesStatement, type Cursor } from '../documents/site';
import type { StopGate } from '../documents/stop-gate';
import { isBlank, lastWord, leadingSpace } from '../syntax/text';

const MAX_NAMES = 2;

/** Texts at the cursor that begin such a definition, and from which the line can join the file. */
export function definitionPrefixesAt(open: OpenDocument, cursor: Cursor, gate: StopGate, indent: string): string[] {
  const { language, someLine } = open;
  const { linePrefix } = cursor;
  const missingWith = (text: string): string[] => language.missingNames(editedView(open, cursor, { text, replace: 0 }));
  return missingWith('')
    .slice(0, MAX_NAMES)
    .flatMap((name) => {
      // The user may have begun the definition, as in `for ▸ in` or a list of parameters.
      const typed = lastWord(linePrefix.slice(-name.length));
      const ending = name.slice(typed.length);
      if (!isBlank(linePrefix) && name.startsWith(typed) && !missingWith(ending).includes(name)) return ending;
      const forms = language.definingLines(
        name,
        someLine(`${name}.`, () => true),
      );
      const lines = forms.flatMap(([start, end]) =>
        marginsAt(open, cursor, indent).map((margin) => [margin + start, end]),
      );
      const fitting = lines.find(
        ([start, end]) =>
          start.startsWith(linePrefix) && start !== linePrefix && joins(start.slice(linePrefix.length) + end, gate),
      );
      return fitting?.[0].slice(linePrefix.length) ?? [];
    });
}

/** The indentation of the next statement, and a level less and more. */
function marginsAt({ document }: OpenDocument, { line, lineSuffix }: Cursor, indent: string): string[] {
  let below = Math.min(line + Number(isBlank(lineSuffix)), document.lineCount - 1);
  while (below < document.lineCount - 1 && isBlank(document.text(below))) below++;
  const next = leadingSpace(document.text(below));
  return [next, next.slice(indent.length), next + indent];
}

function joins(text: string, gate: StopGate): boolean {
  const movesDown = precedesStatement(gate.grammarConstraint.automaton, gate.site);
  return gate.judge({ text: movesDown ? `${text}\n${gate.site.linePrefix}` : text, replace: 0 }) === 'whole';
}
