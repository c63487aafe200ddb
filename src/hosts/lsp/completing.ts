/** Suggestions as inline completions, or as plain completion items for a client that has none. */
import {
  InlineCompletionTriggerKind,
  InsertTextFormat,
  InsertTextMode,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type CompletionList,
  type InlineCompletionList,
  type InlineCompletionParams,
  type Range,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import type { Suggestion, Trigger } from '../../completion/request';
import type { Cursor } from '../../documents/site';
import { EAGERNESS, cursorAt, isEnvFile, lastWord } from '../../service/helpers';
import type { ClientDocument } from './documents';
import { signalOf, type Session } from './session';

type Found = { document: ClientDocument; cursor: Cursor; edits: Suggestion[] };

const escaped = (text: string): string => text.replace(/[\\$}]/g, '\\$&');
const asSnippet = (text: string, cursor: number): string =>
  `${escaped(text.slice(0, cursor))}$0${escaped(text.slice(cursor))}`;

export class Completing {
  /** `asked` hears of each document in which a suggestion is asked for, and `failed` of what went wrong. */
  constructor(
    private readonly session: Session,
    private readonly asked: (document: ClientDocument) => void,
    private readonly failed: (error: Error) => void,
  ) {}

  /** Never null, which Neovim takes as leave to go on showing the last suggestion. */
  async inline(params: InlineCompletionParams, token: CancellationToken): Promise<InlineCompletionList> {
    const { triggerKind, selectedCompletionInfo: selected } = params?.context ?? {};
    // With a selection, or an item of the client's own list, the text at the cursor is not what would be there.
    if (selected) return { items: [] };
    const found = await this.find(
      params,
      triggerKind === InlineCompletionTriggerKind.Invoked ? 'manual' : 'automatic',
      true,
      token,
    );
    const items = (found?.edits ?? []).map(({ text, replace, cursor }) => ({
      insertText: cursor === undefined ? text : { kind: 'snippet' as const, value: asSnippet(text, cursor) },
      range: rangeOf(found!, 0, replace),
    }));
    return { items };
  }

  /** A client filters items by the word at the cursor, so each starts with that word. */
  async plain(params: TextDocumentPositionParams, token: CancellationToken): Promise<CompletionList> {
    const { completion } = this.session.capabilities.textDocument ?? {};
    const modes = [completion?.insertTextMode, ...(completion?.completionItem?.insertTextModeSupport?.valueSet ?? [])];
    const found = await this.find(params, 'automatic', modes.includes(InsertTextMode.asIs), token);
    const word = lastWord(found?.cursor.linePrefix ?? '');
    const items = (found?.edits ?? []).map(({ text, replace, cursor }) => ({
      label: (word + text).trim().replace(/\n[^]*/, ' …'),
      detail: 'Pushdown',
      filterText: word + text,
      insertTextMode: InsertTextMode.asIs,
      insertTextFormat: cursor === undefined ? InsertTextFormat.PlainText : InsertTextFormat.Snippet,
      textEdit: {
        range: rangeOf(found!, word.length, replace),
        newText:
          cursor === undefined
            ? word + text.replaceAll('\n', found!.document.lineEnd)
            : asSnippet(word + text, word.length + cursor),
      },
    }));
    return { isIncomplete: true, items };
  }

  /** `keepsLines` says whether the client puts in several lines as they are. */
  private async find(
    params: TextDocumentPositionParams,
    trigger: Trigger,
    keepsLines: boolean,
    token: CancellationToken,
  ): Promise<Found | null> {
    const { session } = this;
    const document = session.documents.of(params);
    if (!document) return null;
    const { open } = document;
    const [cursor, { revision }] = [cursorAt(open.document, document.inward(params.position)), open];
    if (!session.setting('enabled', true) || isEnvFile(document.path ?? document.uri)) return null;
    this.asked(document);
    const hasSnippets = session.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
    const options = {
      trigger,
      interactive: true,
      file: session.fileOf(document),
      version: await session.versionOf(document),
      eagerness: EAGERNESS.find((choice) => choice === session.setting<string>('eagerness', '')),
      inComments: session.setting('suggestInComments', false),
      learned: session.setting('learnedHead', false),
      // Clients indent a snippet's lines anew, and Neovim ignores its range.
      canInsert: ({ text, replace, cursor: left }: Suggestion): boolean =>
        left === undefined
          ? keepsLines || !text.includes('\n')
          : !!hasSnippets && replace === 0 && !text.includes('\n'),
    };
    const isRemote = await session.service.endpointCompletes();
    if (isRemote) await session.configured;
    const origin = isRemote ? () => session.originOf(document) : undefined;
    const outcome =
      open.revision === revision &&
      (await session.service
        .complete(open, cursor, options, signalOf(token), origin)
        .catch((error: Error) => void this.failed(error)));
    if (token.isCancellationRequested)
      throw new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
    return outcome && 'edits' in outcome && open.revision === revision
      ? { document, cursor, edits: outcome.edits }
      : null;
  }
}

/** Of some units before the cursor and after it. */
function rangeOf({ document, cursor: { line, linePrefix } }: Found, before: number, after: number): Range {
  const at = (offset: number): Range['start'] => document.outward({ line, column: linePrefix.length + offset });
  return { start: at(-before), end: at(after) };
}
