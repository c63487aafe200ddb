/** Asks an endpoint, which takes no constraint, for whole replies until the code of one parses. */
import type { Backend, ChatPrompt, Guidance, Path } from '../../decoding/backend';
import type { Constraint } from '../../decoding/constraint';
import { definedName } from '../../documents/outline';
import type { RichLanguage } from '../../languages/registry';
import { FENCE } from '../../prompts/secot';
import { leadingSpace } from '../../syntax/text';
import { withMargin } from '../reindent';
import type { Candidate, GenerationRequest } from '../request';
import { readReply, type Reply } from './code-blocks';

/** The paper's limit comes first, since a server may refuse more than its context holds. A model that thinks needs more. */
const MAX_TOKENS = { first: 512, afterCut: 8192 };

/** A reply is read again only once it has grown by this factor, so that a long one takes linear time. */
const GROWTH = 1.03;

/** Takes any text: which part of it is code shows only later. */
class Transcript implements Constraint<Transcript> {
  constructor(
    readonly text = '',
    readonly endsLine = false,
  ) {}

  write(text: string): Transcript {
    return new Transcript(this.text + text, text === '\n');
  }

  allowsAny(): boolean {
    return true;
  }
}

/** `watch` sees the code grow. */
export async function requestReplies(
  backend: Backend,
  language: RichLanguage,
  prompt: ChatPrompt,
  request: GenerationRequest,
  signal: AbortSignal,
  watch: (code: string) => void,
): Promise<Candidate[]> {
  let readUpTo = 0;
  const guide = ({ state: { constraint } }: Path<Transcript>): Guidance => {
    if (!constraint.endsLine || constraint.text.length < GROWTH * readUpTo || !constraint.text.includes(FENCE))
      return 'go on';
    readUpTo = constraint.text.length;
    const reply = readReply(language, constraint.text, true);
    watch(shownCode(language, request, reply));
    return reply.isOver ? 'stop' : 'go on';
  };
  const candidates: Candidate[] = [];
  let maxTokens = MAX_TOKENS.first;
  for (const seed of request.seeds) {
    readUpTo = 0;
    const decoder = await backend.begin(prompt, new Transcript(), { guide, maxTokens }, signal);
    const [{ path, cut }] = await decoder.sample([seed]);
    const reply = readReply(language, path.state.constraint.text, cut);
    const whole = reply.unfinished === null && reply.blocks.length > 0;
    const code = shownCode(language, request, reply);
    candidates.push({ code, blocks: cut && !whole ? undefined : reply.blocks, whole, likelihood: 0 });
    if (whole) break;
    if (cut) maxTokens = MAX_TOKENS.afterCut;
  }
  return candidates;
}

/** Roughly what will stand at the place: the lines after the last header that the reply repeats. */
function shownCode({ writing }: RichLanguage, { prefix, margin }: GenerationRequest, reply: Reply): string {
  const lines = (reply.unfinished ?? reply.blocks.map(({ code }) => code).join('\n')).split('\n');
  const owner = prefix
    .split('\n')
    .flatMap((line) => definedName(writing, line) ?? [])
    .at(-1);
  const header = lines.findIndex((line) => owner && definedName(writing, line) === owner && writing.endsHeader(line));
  const code = lines
    .slice(header + 1)
    .join('\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  return withMargin(code, null, leadingSpace(code), margin);
}
