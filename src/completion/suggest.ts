/** From a request to ranked suggestions: how much to search, and what is worth showing. */
import { unflatten } from '../automaton/flat';
import { StopGate } from '../automaton/gate';
import { precedesStatement } from '../automaton/site';
import { isBlank } from '../automaton/text';
import type { Author } from '../decoding/author';
import type { Language } from '../language/registry';
import { Candidates, distinct, type Job } from './candidates';
import { documentPrompt } from './pen';
import type { CompletionAnswer, CompletionRequest, Suggestion } from './request';
import { TUNING, type Tuning } from './tuning';
import { unconstrained } from './unconstrained';
import { isLoneCharacter, worth } from './worth';

/** A block of more lines has no rivals: a second would double a long wait, and a single line would outrank it. */
const SHORT_BLOCK = 2;

type Found = Omit<CompletionAnswer, 'provisional'>;

export async function suggest(
  author: Author,
  language: Language,
  request: CompletionRequest,
  signal: AbortSignal,
  tuning: Tuning = TUNING,
): Promise<CompletionAnswer> {
  const { head, quote, shortPrompt, outlook } = request;
  const { automaton } = language.reader;
  const configuration = unflatten(automaton.parser, request.configuration);

  const movesDown = precedesStatement(automaton, { ...request, configuration });
  const [rest, below] = movesDown ? ['', [head + request.rest, ...request.below]] : [request.rest, request.below];
  const following = { ...outlook, count: below.length, text: (index: number) => below[index] };
  const gate = new StopGate(language.reader, { configuration, quote, head, rest, following }, request.version);

  const full = documentPrompt(request.prompt, below);
  const short = documentPrompt(shortPrompt ?? '', below);
  const provisional = shortPrompt !== null && author.unread(full) - author.unread(short) > tuning.coldTokens;
  const job: Job = {
    author,
    prompt: provisional ? short : full,
    language,
    gate,
    request: { ...request, rest, below, prompt: provisional ? shortPrompt : request.prompt },
    tuning,
    signal,
  };
  const found = await find(job);
  const suggestions = movesDown
    ? found.suggestions.map((one) => ({ ...one, text: `${one.text}\n${head}`, endsLine: false }))
    : found.suggestions;
  return { ...found, suggestions, provisional };
}

async function find(job: Job): Promise<Found> {
  const { constrain, trigger, invited } = job.request;
  if (!constrain) return { suggestions: await unconstrained(job), silence: 'nothing-to-add', showing: 'ranked' };
  const candidates = await Candidates.begin(job);
  const found = await (trigger === 'manual' || invited ? asked : unasked)(candidates, job);
  return { ...found, wouldBreak: candidates.wouldBreak };
}

/** The greedy line as far as it is likely, and others only if no part of that is worth showing. */
async function unasked(candidates: Candidates, { tuning }: Job): Promise<Found> {
  const likely = (): Suggestion[] =>
    [...candidates.natural().flat(), ...candidates.cut().flat()].filter(
      ({ confidence }) => confidence >= tuning.confidence,
    );
  candidates.floor = Math.log(tuning.confidence);
  await candidates.explore(1);
  let found = likely();
  const doubtful = !found.some(({ text, confidence }) => worth(text, confidence) > 0);
  if (doubtful && (await candidates.explore(tuning.unaskedWidth))) found = likely();
  return { suggestions: distinct(found), silence: 'unsure', showing: 'if worthwhile' };
}

/** Several candidates, ranked by how likely the file is with each. */
async function asked(candidates: Candidates, { request, tuning }: Job): Promise<Found> {
  const best = (byPath: Suggestion[][]): Suggestion[] =>
    distinct(byPath.flatMap((ends) => ends.slice(0, 1))).sort((a, b) => b.score - a.score);
  await candidates.explore(1);
  const greedy = candidates.natural().flat();
  const [first] = greedy;
  const isWholeBody = request.block && (first?.text.split('\n').length > SHORT_BLOCK || request.below.every(isBlank));
  // No one is cycling through what they did not ask for. Shorter ends stand by for the final check.
  if (first && (isWholeBody || request.trigger === 'automatic')) return { ...found(greedy), showing: 'in order' };

  if (first) candidates.floor = greedy.at(-1)!.score + Math.log(tuning.beam);
  candidates.seekLines();
  for (let round = 0; round < tuning.rounds; round++) {
    if (!(await candidates.explore(tuning.width)) || best(candidates.natural()).length >= tuning.enough) break;
  }
  const natural = distinct([...greedy, ...best(candidates.natural())]);
  return found(await candidates.rank((natural.length ? natural : best(candidates.cut())).slice(0, tuning.ranked)));

  function found(suggestions: Suggestion[]): Found {
    return {
      suggestions: suggestions.filter(({ text }) => request.trigger === 'manual' || !isLoneCharacter(text)),
      silence: candidates.joined ? 'nothing-to-add' : 'no-valid-end',
      showing: 'ranked',
    };
  }
}
