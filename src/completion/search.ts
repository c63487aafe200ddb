/** The backend's side of completion: from a request to candidates. It decides how widely to search. */
import type { Backend } from '../decoding/backend';
import { readerFor } from '../documents/readers';
import { precedesStatement } from '../documents/site';
import { StopGate } from '../documents/stop-gate';
import type { Language } from '../languages/registry';
import { unflatten } from '../syntax/serialization';
import { isBlank } from '../syntax/text';
import { CandidateSearch, distinct, type CompletionJob } from './candidate-search';
import { documentPrompt } from './constraint';
import type { Candidate, CompletionAnswer, CompletionRequest } from './request';
import { expectedSavings, isLoneCharacter } from './savings';
import { TUNING, type Tuning } from './tuning';
import { unconstrained } from './unconstrained';

/** A block of more lines gets no alternatives: a second block would double a long wait, and a single line would outrank it. */
const SHORT_BLOCK = 2;

type Found = Omit<CompletionAnswer, 'provisional'>;

export async function findCandidates(
  backend: Backend,
  language: Language,
  request: CompletionRequest,
  signal: AbortSignal,
  tuning: Tuning = TUNING,
): Promise<CompletionAnswer> {
  const { linePrefix, quote, shortPrompt, suffixSummary } = request;
  const reader = readerFor(language);
  const parserState = unflatten(language.automaton.parser, request.parserState);

  const movesDown = precedesStatement(reader, { ...request, parserState });
  const [lineSuffix, below] = movesDown
    ? ['', [linePrefix + request.lineSuffix, ...request.below]]
    : [request.lineSuffix, request.below];
  const following = { ...suffixSummary, count: below.length, text: (index: number) => below[index] };
  const gate = new StopGate(reader, { parserState, quote, linePrefix, lineSuffix, following }, request.version);

  const full = documentPrompt(request.prompt, below);
  const short = documentPrompt(shortPrompt ?? '', below);
  const provisional = shortPrompt !== null && backend.unread(full) - backend.unread(short) > tuning.coldTokens;
  const job: CompletionJob = {
    backend,
    prompt: provisional ? short : full,
    language,
    gate,
    request: { ...request, lineSuffix, below, prompt: provisional ? shortPrompt : request.prompt },
    tuning,
    signal,
  };
  const found = await find(job);
  const candidates = movesDown
    ? found.candidates.map((one) => ({ ...one, text: `${one.text}\n${linePrefix}`, endsLine: false }))
    : found.candidates;
  return { ...found, candidates, provisional };
}

async function find(job: CompletionJob): Promise<Found> {
  const { constrain, trigger, invited } = job.request;
  if (!constrain) return { candidates: await unconstrained(job), silence: 'nothing-to-add', selection: 'ranked' };
  const search = await CandidateSearch.begin(job);
  const found = await (trigger === 'manual' || invited ? asked : unasked)(search, job);
  return { ...found, wouldBreak: search.wouldBreak };
}

/** The greedy line as far as it is likely, and others only if no part of that is expected to save keys. */
async function unasked(search: CandidateSearch, { tuning }: CompletionJob): Promise<Found> {
  const likely = (): Candidate[] =>
    [...search.natural().flat(), ...search.cut().flat()].filter(({ confidence }) => confidence >= tuning.confidence);
  search.floor = Math.log(tuning.confidence);
  await search.explore(1);
  let found = likely();
  const doubtful = !found.some(({ text, confidence }) => expectedSavings(text, confidence) > 0);
  if (doubtful && (await search.explore(tuning.unaskedWidth))) found = likely();
  return { candidates: distinct(found), silence: 'unsure', selection: 'most savings' };
}

/** Several candidates, scored by how likely the file is with each. */
async function asked(search: CandidateSearch, { request, tuning }: CompletionJob): Promise<Found> {
  const best = (byPath: Candidate[][]): Candidate[] =>
    distinct(byPath.flatMap((ends) => ends.slice(0, 1))).sort((a, b) => b.score - a.score);
  await search.explore(1);
  const greedy = search.natural().flat();
  const [first] = greedy;
  const isWholeBody = request.block && (first?.text.split('\n').length > SHORT_BLOCK || request.below.every(isBlank));
  // No one cycles through what they did not ask for. The shorter ends serve if the longest fails the final check.
  if (first && (isWholeBody || request.trigger === 'automatic')) return { ...found(greedy), selection: 'in order' };

  if (first) search.floor = greedy.at(-1)!.score + Math.log(tuning.beam);
  search.seekLines();
  for (let round = 0; round < tuning.rounds; round++) {
    if (!(await search.explore(tuning.width)) || best(search.natural()).length >= tuning.enough) break;
  }
  const natural = distinct([...greedy, ...best(search.natural())]);
  return found(await search.scoreWithSuffix((natural.length ? natural : best(search.cut())).slice(0, tuning.ranked)));

  function found(candidates: Candidate[]): Found {
    return {
      candidates: candidates.filter(({ text }) => request.trigger === 'manual' || !isLoneCharacter(text)),
      silence: search.someLineFitted ? 'nothing-to-add' : 'no-valid-end',
      selection: 'ranked',
    };
  }
}
