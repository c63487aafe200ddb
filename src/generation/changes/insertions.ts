/** Puts generated code and its helpers into the document, as whole lines. */
import { lineAboveComments, nextCodeLine } from '../../documents/comments';
import type { Document } from '../../documents/document';
import type { Checkpoint } from '../../documents/line-reader';
import { extentOf } from '../../documents/outline';
import type { Cursor } from '../../documents/site';
import type { Edit } from '../../documents/stop-gate';
import type { RichLanguage } from '../../languages/registry';
import { holdsCode } from '../../syntax/skim';
import { isBlank } from '../../syntax/text';
import { blockStyleOf } from '../block-style';
import type { Place } from '../place/place';
import type { Helper } from '../reply/helpers';
import { endOf, inOrder, insertion, type Change } from './changes';

/** The edit at a place's cursor that puts whole lines there. */
export function editAt({ linePrefix }: Cursor, code: string): Edit {
  return {
    text: isBlank(linePrefix) && code.startsWith(linePrefix) ? code.slice(linePrefix.length) : `\n${code}`,
    replace: 0,
  };
}

/** The code at its place, with the removal of the placeholders unless it `keepsPlaceholders`. */
export function codeChanges(
  language: RichLanguage,
  document: Document,
  place: Place,
  code: string,
  keepsPlaceholders = false,
): Change[] {
  const { cursor, closing, stub, margin } = place;
  const at = { line: cursor.line, column: cursor.linePrefix.length };
  if (!stub?.inline || keepsPlaceholders) {
    const { text } = editAt(cursor, code + (closing || spacingAfter(language, document, place)));
    return inOrder([insertion('code', at, text), ...(keepsPlaceholders ? [] : (stub?.removals ?? []))]);
  }
  const { header, inline } = stub;
  const { surface } = language.automaton.tables;
  const end = endOf(document, header.lastLine);
  const removal = (text: string): Change => ({ role: 'removal', from: inline.at, to: end, text });
  // A comment alone stays on the header's line.
  if (!inline.rest.split('\n').some((line) => holdsCode(surface, line)))
    return [removal(inline.rest && `  ${inline.rest}`), insertion('code', end, `\n${code}`)];
  const next = surface.closers.includes(inline.rest[0]) ? header.margin : margin;
  return [insertion('code', inline.at, `\n${code}\n${next}`), removal(inline.rest)];
}

/** A definition is set off from what follows it. */
function spacingAfter({ writing }: RichLanguage, document: Document, { form, cursor, parent }: Place): string {
  const crowded =
    form === 'definition' && cursor.line + 1 < document.lineCount && !isBlank(document.text(cursor.line + 1));
  if (!crowded || document.result(cursor.line + 1).edge?.kind === 'closes') return '';
  return '\n'.repeat(parent ? 1 : writing.blankLinesAtTopLevel);
}

export function helperInsertion(
  language: RichLanguage,
  document: Document,
  place: Place,
  { code, anchor, side }: Helper,
): Change {
  const { first, last } = extentOf(document, place.outline, anchor);
  if (side === 'below') {
    const line = Math.max(last, place.cursor.line);
    return insertion('helper', endOf(document, line), `\n\n${separated(language, document, line + 1, code)}`);
  }
  const line = lineAboveComments(language, document, first);
  const spacing = '\n'.repeat(1 + (anchor.parent ? 1 : language.writing.blankLinesAtTopLevel));
  return insertion('helper', { line, column: 0 }, separated(language, document, line, code) + spacing);
}

/**
 * Code for the place before `line`, with the separators that keep it from running together with its neighbours. Under
 * a `body`, the lines before `kept` are to be removed.
 */
export function separated(
  language: RichLanguage,
  document: Document,
  line: number,
  code: string,
  body?: { kept: number },
): string {
  const statements = blockStyleOf(language).needsSeparators ? (language.writing.treeOf(code)?.statements ?? []) : [];
  if (statements.length === 0 || statements[0].kind === 'clause') return code;
  const [{ from }, { to }, [separator]] = [statements[0], statements.at(-1)!, language.placeholders];
  const start = document.checkpoint(line);
  const after = (text: string): Checkpoint =>
    text.split('\n').reduce((at, one) => document.reader.read(at, one).next, start);
  const runsOn = (at: Checkpoint, text: string): boolean =>
    !text.startsWith(separator) && !document.reader.read(at, text).edge;
  const first = runsOn(start, code.slice(from).split('\n')[0]) ? separator : '';
  const next = nextCodeLine(document, body?.kept ?? line);
  const started = code.slice(0, from) + first + code.slice(from, to);
  const last = next !== null && document.result(next).edge && runsOn(after(started), document.text(next).trim());
  if (!last) return started + code.slice(to);
  const end = statements.at(-1)!.from + first.length;
  const result = (body && language.writing.resultWord) ?? '';
  const isReturned = language.writing.leaves(started.slice(end));
  return started.slice(0, end) + (isReturned ? '' : result) + started.slice(end) + separator + code.slice(to);
}
