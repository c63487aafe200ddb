/** Has the model finish one sentence of SeCoT's analysis, with the user's code in the place of its own. */
import type { Backend, Guidance, Path } from '../decoding/backend';
import { ProseConstraint } from '../decoding/prose-constraint';
import { SENTENCE_KINDS, type SentenceKind } from '../inference/measured';
import type { RichLanguage } from '../languages/registry';
import { chatFor, fenced } from '../prompts/secot';
import { absentFrom, saysMoreThan } from './claims';
import type { SentenceAnswer, SentenceRequest } from './request';

const LIMITS = { summary: { tokens: 56, rounds: 3 }, purpose: { tokens: 24, rounds: 1 } };
const WIDTH = 3;
/** No words are better than those which the model itself finds this unlikely. */
const FLOOR = Math.log(0.001);
/** The log-probability of a whole summary, below which it is measured as another kind: those are wrong more often. */
const LIKELY = -9;

/** Up to the first full stop or line end; null while there is none. */
function sentenceIn(text: string): string | null {
  const [, sentence] = /^(.*?)(?:(?<!\b(?:e\.g|i\.e|etc))\.\s|\n)/s.exec(text) ?? [];
  return sentence === undefined ? null : `${sentence.trim()}.`;
}

function endOf(sentence: string): string {
  return sentence.split(' ').slice(-4).join(' ');
}

function verbIn(start: string): string {
  return /(serves to|\S+)$/.exec(start)![0];
}

/** A sentence of a kind that is not `trusted` is withheld. */
export async function finishSentence(
  backend: Backend,
  language: RichLanguage,
  { requirement, code, analysis, isSummary, facts }: SentenceRequest,
  signal: AbortSignal,
  trusted: readonly SentenceKind[] = SENTENCE_KINDS,
): Promise<SentenceAnswer & { kind?: SentenceKind }> {
  const kinds = SENTENCE_KINDS.filter((kind) => (isSummary ? kind.endsWith('summary') : kind === verbIn(analysis)));
  if (!kinds.some((kind) => trusted.includes(kind))) return { text: null };
  const chat = chatFor(language, 'secot', { requirement });
  const start = analysis.slice(analysis.lastIndexOf('\n') + 1);
  const unopened = {
    question: `${chat.question}\nThe code is written:\n${fenced(language, code)}\n${isSummary ? analysis.slice(0, -start.length) : ''}Finish this line of its analysis in one short sentence, and write nothing else:\n${start}`,
    continuation: (reply: string) => restOf(start, reply),
  };
  const prompt = { ...chat, unopened, opening: `${fenced(language, code)}\n${analysis}` };
  const { tokens, rounds } = LIMITS[isSummary ? 'summary' : 'purpose'];
  const guide = ({ state }: Path<ProseConstraint>): Guidance =>
    sentenceIn(state.constraint.text) === null ? 'go on' : 'stop';
  const decoder = await backend.begin(prompt, new ProseConstraint(), { guide, maxTokens: tokens }, signal);

  // A small model takes over the ends of the examples' sentences, whatever the code does.
  const echoes = language.writing.examples.flatMap(({ dataFlow, controlFlow, summary }) =>
    [...dataFlow, ...controlFlow, summary].map(endOf),
  );
  const holds = (sentence: string): boolean =>
    !sentence.endsWith(':.') &&
    !echoes.includes(endOf(sentence)) &&
    /\p{L}/u.test(sentence) &&
    sentence.split('`').length % 2 === 1 &&
    !absentFrom(facts, ` ${sentence}`) &&
    (!isSummary || saysMoreThan(facts.name, sentence));
  // A first token that runs on from our last word would make it another word.
  const passes = ({ state: { constraint } }: Path<ProseConstraint>): boolean =>
    constraint.text.startsWith(' ') && holds(sentenceIn(constraint.text) ?? '');
  let found: Path<ProseConstraint> | undefined;
  for (
    let round = 0;
    round <= rounds && !found && (await decoder.explore(round ? WIDTH : 1, round ? FLOOR : -Infinity));
    round++
  ) {
    found = decoder.stopped.find(passes);
  }
  if (!found) return { text: null };
  const kind = !isSummary ? kinds[0] : found.logProbability >= LIKELY ? 'likely summary' : 'unlikely summary';
  return { text: trusted.includes(kind) ? sentenceIn(found.state.constraint.text) : null, kind };
}

/** A reply may repeat the line's start, or the last words of it. */
function restOf(start: string, reply: string): string {
  const verb = verbIn(start);
  const echo = reply
    .split('\n')
    .map((line) => line.trim())
    .find((line) => line.includes(`${verb} `));
  if (echo) return `${echo.slice(echo.indexOf(`${verb} `) + verb.length)}${reply.trimEnd().endsWith(echo) ? '' : '\n'}`;
  return /^\s*(\.\.\.)?\s*[a-z]/.test(reply) ? ` ${reply.replace(/^[\s.]+/, '')}` : '';
}
