/** What the host takes from a document for a request: the prompt, the lines below, and the file's habits. */
import { nestingNeededAt } from '../documents/bracketed/bracket-context';
import type { Document } from '../documents/document';
import { indentAt } from '../documents/indentation';
import { nextCode, type Cursor, type Site } from '../documents/site';
import { enclosingStatements } from '../documents/statements';
import type { StopGate } from '../documents/stop-gate';
import type { Language } from '../languages/registry';
import { marginOf } from '../syntax/layout';
import { flatten } from '../syntax/serialization';
import { holdsCode } from '../syntax/skim';
import { isBlank, leadingSpace } from '../syntax/text';
import { FULL_WINDOW, SHORT_WINDOW, promptAt } from './prompt';
import type { CompletionRequest, Trigger } from './request';

const BELOW_CHARACTERS = 4000;

export interface RequestOptions {
  trigger: Trigger;
  /** The indentation for a file that shows none of its own. */
  indent?: string;
  /** False turns the automaton off, for comparison. */
  constrain?: boolean;
  /** True lets the learned head steer. It gains no whole lines, and so is off unless asked for. */
  learned?: boolean;
  /** Someone is typing: a quick answer beats a settled one, and the next request is worth guessing. */
  interactive?: boolean;
  /** Lines that count as standing above the document. */
  preamble?: string[];
}

export function requestAt(
  language: Language,
  document: Document,
  cursor: Cursor,
  gate: StopGate,
  options: RequestOptions,
): CompletionRequest {
  const { parserState, quote, linePrefix, lineSuffix, following } = gate.site;
  const below = linesBelow(gate.site);
  const { closeString, faultless, margins, anchor, brokenAbove } = following;
  const complete = below.length >= following.count;
  const nestingAtEnd = nestingNeededAt(document, cursor.line + 1 + below.length, following);
  const block = blockIsDue(document, cursor.line, gate);
  const hurried = options.interactive && options.trigger === 'automatic';
  return {
    language: language.id,
    grammar: language.source,
    version: gate.grammarConstraint.version,
    trigger: options.trigger,
    constrain: options.constrain ?? true,
    learned: options.learned ?? false,
    prompt: promptAt(document, cursor, FULL_WINDOW, options.preamble),
    shortPrompt: hurried ? promptAt(document, cursor, SHORT_WINDOW, options.preamble) : null,
    parserState: flatten(parserState),
    quote,
    linePrefix,
    lineSuffix,
    below,
    suffixSummary: { complete, nestingAtEnd, closeString, faultless, margins, anchor, brokenAbove },
    indent: indentAt(document, cursor, options.indent),
    block,
    invited:
      isBlank(linePrefix + lineSuffix) &&
      (followsRequest(document, cursor.line) || (block && isDocumentedFunction(language, document, cursor.line))),
    definitionPrefixes: [],
  };
}

/** Whether the line above is a comment of a few words, and no note to a tool or a reader. */
function followsRequest(document: Document, line: number): boolean {
  const { lineComment } = document.reader.automaton.tables.surface;
  const above = line > 0 && !document.checkpoint(line).quote ? document.text(line - 1).trim() : '';
  const words = lineComment && above.startsWith(lineComment) ? above.slice(lineComment.length).trim() : '';
  return /^\p{L}\S*\s+\S|^\p{Lo}{4}/u.test(words) && !/^(\w+:|copyright|licen[cs]e)/i.test(words);
}

/** Whether the body that is due at `line` is a function's whose documentation says what it should do. */
function isDocumentedFunction({ writing }: Language, document: Document, line: number): boolean {
  const header = enclosingStatements(document, line).findLast(
    (at) => leadingSpace(document.text(at)) < document.text(line),
  );
  if (header === undefined || writing?.offerIn(document.text(header).trim())?.kind !== 'function') return false;
  if (!writing.documentsAbove) return followsDocstring(document, line);
  const closer = document.reader.automaton.tables.surface.blockComment?.[1];
  return (
    header > 0 &&
    (followsRequest(document, header) ||
      document
        .text(header - 1)
        .trimEnd()
        .endsWith(closer ?? '\n'))
  );
}

function linesBelow({ following }: Site): string[] {
  const lines: string[] = [];
  for (let room = BELOW_CHARACTERS; lines.length < following.count;) {
    const text = following.text(lines.length);
    if ((room -= text.length + 1) < 0) break;
    lines.push(text);
  }
  return lines;
}

/** Whether the cursor is where a block's body belongs and none is written, a docstring aside. */
function blockIsDue(document: Document, line: number, gate: StopGate): boolean {
  const { automaton } = document.reader;
  const { linePrefix, lineSuffix, following } = gate.site;
  const atLineEnd = gate.grammarConstraint.leave('');
  if (!isBlank(lineSuffix) || !automaton.betweenStatements(atLineEnd) || automaton.inComment(gate.site.parserState))
    return false;
  const opened = automaton.expectsBlock(atLineEnd);
  const { indentation } = automaton.tables;
  if (!opened && !(indentation && isBlank(linePrefix) && followsDocstring(document, line))) return false;
  const next = nextCode(automaton, following);
  if (!indentation) {
    const start = { parserState: atLineEnd, quote: '', skipping: false };
    return next === null || document.reader.read(start, next).edge?.kind === 'closes';
  }

  const { columns } = atLineEnd[0].level;
  if (isBlank(linePrefix) && linePrefix && marginOf(linePrefix).columns < columns) return false;
  return next === null || marginOf(next).columns < columns + Number(opened);
}

/** Whether the last statement above `line` is a string, and the first of its block. */
function followsDocstring(document: Document, line: number): boolean {
  const { automaton } = document.reader;
  const { surface } = automaton.tables;
  for (let above = line - 1; above >= 0; above--) {
    const { parserState } = document.checkpoint(above);
    const text = document.text(above);
    if (!automaton.betweenStatements(parserState) || !holdsCode(surface, text)) continue;
    return automaton.expectsBlock(parserState) && surface.quotes.includes(text.trimStart().replace(/^\w/, '')[0]);
  }
  return false;
}
