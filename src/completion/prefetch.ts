/** Guesses the next request, so that its answer can be ready when a suggestion is accepted. */
import { contextAt, type ContextOptions, type CursorContext } from '../documents/cursor-context';
import { positionAfter } from '../documents/open-document';
import { cursorAt } from '../documents/site';
import { leadingSpace } from '../syntax/text';
import { buildRequest, reasonNotToAsk, type RequestOptions } from './build-request';
import type { Candidate, CompletionRequest } from './request';

/** For the rest of the suggestion's line, or for the next line after Enter. Null if there would be none. */
export function requestAfter(
  context: CursorContext,
  shown: Candidate,
  options: ContextOptions & RequestOptions,
): CompletionRequest | null {
  const { snapshot, language, linePrefix, lineSuffix, indent } = context;
  let { text } = shown;
  if (shown.endsLine) {
    if (shown.replace < lineSuffix.length) return null;
    const { edited, to } = snapshot.withEdit(context, shown);
    const deeper = language.automaton.expectsBlock(edited.document.checkpoint(to.line + 1).parserState);
    text += `\n${leadingSpace((linePrefix + text).split('\n').at(-1)!)}${deeper ? indent : ''}`;
  }
  const { edited } = snapshot.withEdit(context, { ...shown, text });
  const { line, column } = positionAfter(linePrefix + text.slice(0, shown.cursor));
  const next = contextAt(edited, cursorAt(edited.document, { line: context.line + line, column }), options);
  const unasked = { ...options, trigger: 'automatic', members: undefined } as const;
  return typeof next === 'string' || reasonNotToAsk(next, unasked) ? null : buildRequest(next, unasked);
}
