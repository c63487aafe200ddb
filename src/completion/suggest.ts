/** From a request to ranked suggestions: how much to search, and what is worth showing. */
import { unflatten } from '../automaton/flat';
import { StopGate } from '../automaton/gate';
import { holdsCode } from '../automaton/skim';
import { isBlank } from '../automaton/text';
import { Healing } from '../decoding/healing';
import type { Language } from '../language/registry';
import type { Model } from '../model/load';
import { Candidates, distinct, type Job } from './candidates';
import { withoutTabs } from './pen';
import { isLoneCharacter, type CompletionAnswer, type CompletionRequest, type Suggestion } from './request';
import { TUNING, type Tuning } from './tuning';
import { unconstrained } from './unconstrained';

type Found = Omit<CompletionAnswer, 'provisional'>;

export async function suggest(
  model: Model,
  language: Language,
  request: CompletionRequest,
  signal: AbortSignal,
  tuning: Tuning = TUNING,
): Promise<CompletionAnswer> {
  const { head, quote, shortPrompt, complete, closeString } = request;
  const { automaton } = language.reader;
  const configuration = unflatten(automaton.parser, request.configuration);

  // In front of a statement, the suggestion is a line of its own, and the statement moves down.
  const movesDown =
    isBlank(head) && holdsCode(automaton.tables.surface, request.rest) && automaton.betweenStatements(configuration);
  const [rest, below] = movesDown ? ['', [head + request.rest, ...request.below]] : [request.rest, request.below];
  const following = { count: below.length, text: (index: number) => below[index], complete, closeString };
  const gate = new StopGate(language.reader, { configuration, quote, head, rest, following }, request.version);

  const unread = (text: string): number => model.network.unread(new Healing(model, withoutTabs(text)).fixed);
  const provisional = shortPrompt !== null && unread(request.prompt) - unread(shortPrompt) > tuning.coldTokens;
  const job: Job = {
    model,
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
  if (!constrain) return { suggestions: await unconstrained(job), silence: 'nothing-to-add', least: 0 };
  const candidates = await Candidates.begin(job);
  return trigger === 'manual' || invited ? asked(candidates, job) : unasked(candidates, job);
}

/** The greedy line, as far as the model is sure of it. */
async function unasked(candidates: Candidates, { tuning }: Job): Promise<Found> {
  const least = tuning.confidence;
  const showable = (): Suggestion[] =>
    [...candidates.natural().flat(), ...candidates.cut().flat()].filter(
      ({ text, confidence }) => confidence >= least && !isLoneCharacter(text),
    );
  candidates.floor = Math.log(least);
  await candidates.explore(1);
  if (showable().length === 0) await candidates.explore(tuning.width);
  return { suggestions: distinct(showable()), silence: 'unsure', least };
}

/** Several candidates, ranked by how likely the file is with each. */
async function asked(candidates: Candidates, { request, tuning }: Job): Promise<Found> {
  const best = (byPath: Suggestion[][]): Suggestion[] =>
    distinct(byPath.flatMap((ends) => ends.slice(0, 1))).sort((a, b) => b.score - a.score);
  await candidates.explore(1);
  const [first] = best(candidates.natural());
  if (first) candidates.floor = first.score + Math.log(tuning.beam);
  // A second block would double a long wait, and no one is cycling through what they did not ask for.
  const settled = first && (request.block || request.trigger === 'automatic');
  for (let round = 0; !settled && round < tuning.rounds; round++) {
    if (!(await candidates.explore(tuning.width)) || best(candidates.natural()).length > 0) break;
  }
  const natural = best(candidates.natural());
  const ranked = await candidates.rank((natural.length ? natural : best(candidates.cut())).slice(0, tuning.ranked));
  // A block's shorter ends stand by in case the host finds fault with its last lines.
  const shorter = request.block
    ? candidates
        .natural()
        .flat()
        .map((one, index) => ({ ...one, score: ranked.at(-1)!.score - 100 - index }))
    : [];
  const suggestions = distinct([...ranked, ...shorter]).filter(
    ({ text }) => request.trigger === 'manual' || !isLoneCharacter(text),
  );
  return { suggestions, silence: candidates.joined ? 'nothing-to-add' : 'no-valid-end', least: 0 };
}
