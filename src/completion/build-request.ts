/** Turns a cursor's context into the request that a backend gets: plain data of bounded size. */
import type { CursorContext } from '../documents/cursor-context';
import type { Document } from '../documents/document';
import type { Reason } from '../documents/reasons';
import { enclosingStatements, followsDocstring } from '../documents/statements';
import { flatten } from '../syntax/serialization';
import { isBlank, leadingSpace } from '../syntax/text';
import { definitionPrefixesAt } from './definition-prefixes';
import { FULL_WINDOW, SHORT_WINDOW, promptAt } from './prompt';
import type { CompletionRequest, Trigger } from './request';

const BELOW_CHARACTERS = 4000;

export interface RequestOptions {
  trigger: Trigger;
  /** Whether to suggest inside comments unasked. */
  inComments?: boolean;
  /** False turns the automaton off, for comparison. */
  constrain?: boolean;
  /** True lets the learned head score the tokens. */
  learned?: boolean;
  /** Whether someone is typing. A quick answer then beats a settled one, and the next request is prefetched. */
  interactive?: boolean;
}

/** Null if the model should be asked. */
export function reasonNotToAsk(context: CursorContext, options: RequestOptions): Reason | null {
  if (options.constrain !== false && context.parserState.length === 0)
    return context.language.unreadDialect?.(context.snapshot.someLine) ?? 'broken-before-cursor';
  return context.inComment && options.trigger === 'automatic' && !options.inComments ? 'in-comment' : null;
}

export function buildRequest(context: CursorContext, options: RequestOptions): CompletionRequest {
  const { language, snapshot, line, quote, linePrefix, lineSuffix, following, indent } = context;
  const { document } = snapshot;
  const { trigger } = options;
  const below = linesBelow(context);
  const { closeString, faultless, margins, anchor, brokenAbove } = following;
  const complete = below.length >= following.count;
  const nestingAtEnd = document.reader.structure.nestingNeededAt(document, line + 1 + below.length, following);
  const hurried = options.interactive && trigger === 'automatic';
  return {
    language: language.id,
    grammar: language.source,
    version: context.gate.grammarConstraint.version,
    trigger,
    constrain: options.constrain ?? true,
    learned: options.learned ?? false,
    prompt: promptAt(document, context, FULL_WINDOW, snapshot.preamble()),
    shortPrompt: hurried ? promptAt(document, context, SHORT_WINDOW, snapshot.preamble()) : null,
    parserState: flatten(context.parserState),
    quote,
    linePrefix,
    lineSuffix,
    below,
    suffixSummary: { complete, nestingAtEnd, closeString, faultless, margins, anchor, brokenAbove },
    indent,
    block: context.inEmptyBody,
    invited: isBlank(linePrefix + lineSuffix) && (followsProse(document, line) || isInDocumentedStub(context)),
    definitionPrefixes: trigger === 'manual' ? definitionPrefixesAt(context) : [],
  };
}

function linesBelow({ following }: CursorContext): string[] {
  const lines: string[] = [];
  for (let room = BELOW_CHARACTERS; lines.length < following.count;) {
    const text = following.text(lines.length);
    if ((room -= text.length + 1) < 0) break;
    lines.push(text);
  }
  return lines;
}

/** Whether the line above is a comment of a few words, and no note to a tool or a reader. */
function followsProse(document: Document, line: number): boolean {
  const { lineComment } = document.reader.automaton.tables.surface;
  const above = line > 0 && !document.checkpoint(line).quote ? document.text(line - 1).trim() : '';
  const words = lineComment && above.startsWith(lineComment) ? above.slice(lineComment.length).trim() : '';
  return /^\p{L}\S*\s+\S|^\p{Lo}{4}/u.test(words) && !/^(\w+:|copyright|licen[cs]e)/i.test(words);
}

/** Whether the cursor is in the empty body of a function whose documentation says what it should do. */
function isInDocumentedStub({ language, snapshot: { document }, line, inEmptyBody }: CursorContext): boolean {
  const { writing, automaton } = language;
  if (!inEmptyBody || !writing) return false;
  const isOutside = (at: number): boolean => leadingSpace(document.text(at)) < document.text(line);
  const header = enclosingStatements(document, line).findLast(isOutside);
  if (header === undefined || writing.symbolIn(document.text(header).trim())?.kind !== 'function') return false;
  if (!writing.documentsAbove) return followsDocstring(document, line);
  const above = header > 0 ? document.text(header - 1).trimEnd() : '';
  return followsProse(document, header) || above.endsWith(automaton.tables.surface.blockComment?.[1] ?? '\n');
}
