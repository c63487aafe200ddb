/** Builds the prompt for a request, and decodes candidates from the parser state at the place. */
import type { Backend, ChatPrompt, Guidance, Path } from '../../decoding/backend';
import { ProseConstraint } from '../../decoding/prose-constraint';
import type { RichLanguage } from '../../languages/registry';
import { FENCE, chatFor, fenced, reasoningHeading } from '../../prompts/secot';
import { GrammarConstraint } from '../../syntax/grammar-constraint';
import { unflatten } from '../../syntax/serialization';
import { TAB_AS_SPACES } from '../../syntax/text';
import { requestReplies } from '../reply/request-replies';
import type { Candidate, GenerationRequest } from '../request';
import { GenerationConstraint } from './constraint';

/** The paper's limit, of which reasoning before the code may take a part. */
const MAX_TOKENS = 512;
const REASONING_TOKENS = 128;
/** Once the first candidate is whole, the others may grow only a little longer: the user is waiting. */
const tokenBudgetAfter = (tokens: number): number => 1.5 * tokens + 16;

const TASKS = {
  definition: 'Write only the new definition.',
  body: 'Write this function again, with its body.',
  statements: 'Write only the statements that come next, after this code.',
};

/** `watch` sees the first candidate grow. */
export async function generate(
  backend: Backend,
  language: RichLanguage,
  request: GenerationRequest,
  signal: AbortSignal,
  watch: (code: string) => void,
): Promise<Candidate[]> {
  const chat = revised(language, chatFor(language, request.strategy, request), request);
  const prefix = request.prefix && `\n${fenced(language, request.prefix.trimEnd())}`;
  const unopened = {
    question: `${chat.question}\n${TASKS[request.form]}${prefix}`,
    continuation: (reply: string) => reply,
  };
  if (!backend.steered)
    return requestReplies(backend, language, { ...chat, unopened, opening: '' }, request, signal, watch);

  const { automaton } = language;
  const grammarConstraint = GrammarConstraint.at(
    automaton,
    request.version,
    unflatten(automaton.parser, request.parserState),
    '\n',
  );
  const opener = request.opener && TAB_AS_SPACES.repeat(request.depth) + request.opener;
  const reasoning = await reason(backend, { ...chat, unopened }, request, signal);
  const prompt = {
    ...chat,
    unopened,
    opening: `${reasoning.text}${FENCE}${language.writing.name.toLowerCase()}\n${request.prefix}${opener}`,
  };

  let budget = Infinity;
  const guide = ({ state: { constraint }, length }: Path<GenerationConstraint>): Guidance =>
    constraint.ended || constraint.looping || length > budget ? 'stop' : 'go on';
  const options = { guide, maxTokens: MAX_TOKENS - reasoning.tokens };
  const decoder = await backend.begin(
    prompt,
    GenerationConstraint.at(language, request, grammarConstraint).write(opener)!,
    options,
    signal,
  );
  const samples = await decoder.sample(request.seeds, ({ state: { constraint }, length }) => {
    if (constraint.ended) budget = tokenBudgetAfter(length);
    watch(constraint.text);
  });
  return samples.map(({ path: { state, logProbability, length }, cut }) => {
    const ended =
      state.constraint.ended || !(cut || state.constraint.looping || length > budget) ? state.constraint.end() : null;
    return {
      code: (ended ?? state.constraint).text.trimEnd(),
      whole: ended !== null,
      likelihood: logProbability / Math.max(1, length),
    };
  });
}

/** The earlier try becomes one more turn, and the wish the last question. */
function revised<Chat extends Pick<ChatPrompt, 'examples' | 'question'>>(
  language: RichLanguage,
  chat: Chat,
  { revision, prefix }: GenerationRequest,
): Chat {
  if (!revision) return chat;
  const answer = fenced(language, prefix + revision.code);
  return {
    ...chat,
    examples: [...chat.examples, [chat.question, answer]],
    question: `Write it again, with this change: ${revision.wish}`,
  };
}

/** What the strategy has the model write before its code. */
async function reason(
  backend: Backend,
  chat: Omit<ChatPrompt, 'opening'>,
  { strategy, seeds }: GenerationRequest,
  signal: AbortSignal,
): Promise<{ text: string; tokens: number }> {
  const heading = reasoningHeading(strategy);
  if (!heading) return { text: '', tokens: 0 };
  const guide = ({ state }: Path<ProseConstraint>): Guidance =>
    state.constraint.text.includes(FENCE) ? 'stop' : 'go on';
  const options = { guide, maxTokens: REASONING_TOKENS };
  const decoder = await backend.begin({ ...chat, opening: `${heading}\n` }, new ProseConstraint(), options, signal);
  const [{ path, cut }] = await decoder.sample(seeds.slice(0, 1));
  const [text] = path.state.constraint.text.split(FENCE);
  return { text: `${heading}\n${(cut ? text.replace(/\n.*$/, '') : text).trimEnd()}\n`, tokens: path.length };
}
