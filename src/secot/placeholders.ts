/** Tells code that only stands in for the code that was asked for. */
import type { RichLanguage } from '../language/registry';
import type { Form } from './request';

const OWED =
  /\b(TODO|FIXME|your (code|logic|implementation)|goes here|implement (this|the|me|here)|to be implemented|placeholder)\b/i;

/** `statements` are the code's own, headers among them. */
export function isPlaceholder(
  { writing, reader }: RichLanguage,
  form: Form,
  code: string,
  statements: string[],
): boolean {
  const { lineComment } = reader.automaton.tables.surface;
  const owes = (line: string): boolean => OWED.test(line.split(lineComment).slice(1).join(lineComment));
  const doesNothing = (text: string): boolean =>
    writing.isPlaceholder(text) ||
    writing.docstringIn(text) !== null ||
    writing.isIdle(text) ||
    (form !== 'statements' && writing.offerIn(text)?.kind === 'import');
  const emptyFunction = statements.some(
    (text, index) =>
      writing.offerIn(text)?.kind === 'function' &&
      writing.isPlaceholder(text.slice(text.lastIndexOf(':') + 1).trim() || (statements[index + 1] ?? '')),
  );
  const isException = statements.some((text) => writing.offerIn(text)?.kind === 'class' && writing.isException(text));
  return code.split('\n').some(owes) || emptyFunction || (statements.every(doesNothing) && !isException);
}
