/** Where the code below reads a name that nothing defines, the cursor's line is a likely place to define it. */
import type { CursorContext } from '../documents/cursor-context';
import { editedView } from '../documents/edited-view';
import { precedesStatement } from '../documents/site';
import { isBlank, lastWord, leadingSpace } from '../syntax/text';

const MAX_NAMES = 2;

/** Texts at the cursor that begin such a definition, and with which the line can fit the file. */
export function definitionPrefixesAt(context: CursorContext): string[] {
  const { language, snapshot, linePrefix } = context;
  const missingWith = (text: string): string[] =>
    language.missingNames(editedView(snapshot, context, { text, replace: 0 }));
  return missingWith('')
    .slice(0, MAX_NAMES)
    .flatMap((name) => {
      // The user may have begun the definition, as in `for ▸ in` or a list of parameters.
      const typed = lastWord(linePrefix.slice(-name.length));
      const ending = name.slice(typed.length);
      if (!isBlank(linePrefix) && name.startsWith(typed) && !missingWith(ending).includes(name)) return ending;
      const dotted = snapshot.someLine(`${name}.`, () => true);
      const lines = language
        .definingLines(name, dotted)
        .flatMap(([start, end]) => likelyMargins(context).map((margin) => [margin + start, end]));
      const fitting = lines.find(
        ([start, end]) =>
          start.startsWith(linePrefix) && start !== linePrefix && fits(context, start.slice(linePrefix.length) + end),
      );
      return fitting?.[0].slice(linePrefix.length) ?? [];
    });
}

/** The indentation of the next statement, and a level less and more. */
function likelyMargins({ snapshot: { document }, line, lineSuffix, indent }: CursorContext): string[] {
  let below = Math.min(line + Number(isBlank(lineSuffix)), document.lineCount - 1);
  while (below < document.lineCount - 1 && isBlank(document.text(below))) below++;
  const next = leadingSpace(document.text(below));
  return [next, next.slice(indent.length), next + indent];
}

function fits(context: CursorContext, text: string): boolean {
  const movesDown = precedesStatement(context.gate.reader, context);
  return context.gate.judge({ text: movesDown ? `${text}\n${context.linePrefix}` : text, replace: 0 }) === 'whole';
}
