/** Turns a cursor's context into the request that a backend gets: plain data of bounded size. */
import type { CursorContext } from '../documents/cursor-context';
import type { Reason } from '../documents/reasons';
import { flatten } from '../syntax/serialization';
import { definitionPrefixesAt } from './definition-prefixes';
import { isInvited } from './invitation';
import { SHORT_WINDOW, promptAt, promptRequestAt } from './prompt';
import type { CompletionRequest, Trigger, WorkspaceFile } from './request';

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
  /** Where the document lies in the workspace that is indexed. */
  file?: WorkspaceFile;
  /** The members that the language's own server lists after the dot before the cursor. */
  members?: string[];
}

/** Null if the model should be asked. */
export function reasonNotToAsk(context: CursorContext, options: RequestOptions): Reason | null {
  if (options.constrain !== false && context.parserState.length === 0)
    return context.language.unreadDialect?.(context.snapshot.someLine) ?? 'broken-before-cursor';
  return context.inComment && options.trigger === 'automatic' && !options.inComments ? 'in-comment' : null;
}

export function buildRequest(context: CursorContext, options: RequestOptions): CompletionRequest {
  const { snapshot, line, quote, linePrefix, lineSuffix, following, indent } = context;
  const { document } = snapshot;
  const { trigger } = options;
  const below = linesBelow(context);
  const { closeString, faultless, margins, anchor, brokenAbove } = following;
  const complete = below.length >= following.count;
  const nestingAtEnd = document.reader.structure.nestingNeededAt(document, line + 1 + below.length, following);
  const hurried = options.interactive && trigger === 'automatic';
  return {
    ...promptRequestAt(snapshot, context, options.file),
    members: options.members ?? [],
    version: context.gate.grammarConstraint.version,
    trigger,
    constrain: options.constrain ?? true,
    learned: options.learned ?? false,
    shortPrompt: hurried ? promptAt(document, context, SHORT_WINDOW, snapshot.preamble()) : null,
    parserState: flatten(context.parserState),
    quote,
    linePrefix,
    lineSuffix,
    below,
    suffixSummary: { complete, nestingAtEnd, closeString, faultless, margins, anchor, brokenAbove },
    indent,
    block: context.inEmptyBody,
    invited: isInvited(context),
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
