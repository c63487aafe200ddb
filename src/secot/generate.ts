/** From a request to drafts of code, each decoded from the insertion point's own configuration. */
import { unflatten } from '../automaton/flat';
import { Writer } from '../automaton/writer';
import { TAB_AS_SPACES } from '../completion/pen';
import type { Author, ChatPrompt, Guidance, Path } from '../decoding/author';
import type { RichLanguage } from '../language/registry';
import { Prose } from './prose';
import { askWhole } from './whole-answer';
import type { Draft, GenerationRequest } from './request';
import { Scribe } from './scribe';
import { FENCE, chatFor, fenced, reasoningHeading } from './strategies';

/** The paper's limit, of which reasoning before the code may take a part. */
const MAX_TOKENS = 512;
const REASONING_TOKENS = 128;
/** Once the first candidate is whole, the others may grow only a little longer: the user is waiting. */
const patience = (tokens: number): number => 1.5 * tokens + 16;

const TASKS = {
  definition: 'Write only the new definition.',
  body: 'Write this function again, with its body.',
  statements: 'Write only the statements that come next, after this code.',
};

/** `watch` sees the first draft grow. */
export async function generate(
  author: Author,
  language: RichLanguage,
  request: GenerationRequest,
  signal: AbortSignal,
  watch: (code: string) => void,
): Promise<Draft[]> {
  const chat = chatFor(language, request.strategy, request);
  const lead = request.lead && `\n${fenced(language, request.lead.trimEnd())}`;
  const unopened = {
    question: `${chat.question}\n${TASKS[request.form]}${lead}`,
    continuation: (reply: string) => reply,
  };
  if (!author.steered) return askWhole(author, language, { ...chat, unopened, opening: '' }, request, signal, watch);

  const { automaton } = language.reader;
  const writer = Writer.at(automaton, request.version, unflatten(automaton.parser, request.configuration), '\n');
  const opener = request.opener && TAB_AS_SPACES.repeat(request.depth) + request.opener;
  const reasoning = await reason(author, { ...chat, unopened }, request, signal);
  const prompt = {
    ...chat,
    unopened,
    opening: `${reasoning.text}${FENCE}${language.writing.name.toLowerCase()}\n${request.lead}${opener}`,
  };

  let budget = Infinity;
  const guide = ({ state: { sink }, length }: Path<Scribe>): Guidance =>
    sink.ended || sink.looping || length > budget ? 'stop' : 'go on';
  const options = { guide, maxTokens: MAX_TOKENS - reasoning.tokens, draftText: '' };
  const explorer = await author.begin(prompt, Scribe.at(language, request, writer).write(opener)!, options, signal);
  const samples = await explorer.sample(request.seeds, ({ state: { sink }, length }) => {
    if (sink.ended) budget = patience(length);
    watch(sink.text);
  });
  return samples.map(({ path: { state, logProbability, length }, cut }) => {
    const ended = state.sink.ended || !(cut || state.sink.looping || length > budget) ? state.sink.end() : null;
    return {
      code: (ended ?? state.sink).text.trimEnd(),
      whole: ended !== null,
      likelihood: logProbability / Math.max(1, length),
    };
  });
}

/** What the strategy has the model write before its code. */
async function reason(
  author: Author,
  chat: Omit<ChatPrompt, 'opening'>,
  { strategy, seeds }: GenerationRequest,
  signal: AbortSignal,
): Promise<{ text: string; tokens: number }> {
  const heading = reasoningHeading(strategy);
  if (!heading) return { text: '', tokens: 0 };
  const guide = ({ state }: Path<Prose>): Guidance => (state.sink.text.includes(FENCE) ? 'stop' : 'go on');
  const options = { guide, maxTokens: REASONING_TOKENS, draftText: '' };
  const explorer = await author.begin({ ...chat, opening: `${heading}\n` }, new Prose(), options, signal);
  const [{ path, cut }] = await explorer.sample(seeds.slice(0, 1));
  const [text] = path.state.sink.text.split(FENCE);
  return { text: `${heading}\n${(cut ? text.replace(/\n.*$/, '') : text).trimEnd()}\n`, tokens: path.length };
}
