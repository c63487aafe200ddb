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
import type { LocalContext } from './local-context';
import type { Candidate, CompletionAnswer, CompletionRequest } from './request';
import { isLoneCharacter } from './savings';
import { SureStart } from './sure-start';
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
  local?: Pick<LocalContext, 'retrieved' | 'hasWord'>,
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

  const full = documentPrompt((local?.retrieved ?? '') + request.prompt, below);
  const short = documentPrompt(shortPrompt ?? '', below);
  const provisional = shortPrompt !== null && backend.unread(full) - backend.unread(short) > tuning.coldTokens;
  const job: CompletionJob = {
    backend,
    prompt: provisional ? short : full,
    language,
    gate,
    request: { ...request, lineSuffix, below, prompt: provisional ? shortPrompt : request.prompt },
    tuning,
    hasWord: local?.hasWord ?? ((word) => Object.values(request.surroundings).some((text) => text.includes(word))),
    signal,
  };
  const found = await find(job);
  const candidates = movesDown ? found.candidates.map((one) => movedUp(one, linePrefix)) : found.candidates;
  return { ...found, candidates, provisional };
}

/** On a line of its own, before the statement at the cursor. The cursor stays on that line if it is not finished. */
function movedUp(candidate: Candidate, margin: string): Candidate {
  const { text, endsLine, cursor = endsLine ? undefined : text.length } = candidate;
  return { ...candidate, text: `${text}\n${margin}`, cursor, endsLine: false };
}

async function find(job: CompletionJob): Promise<Found> {
  const { constrain, trigger, invited } = job.request;
  if (!constrain) return { candidates: await unconstrained(job), silence: 'nothing-to-add', selection: 'ranked' };
  const isAsked = trigger === 'manual' || invited;
  const search = await CandidateSearch.begin(job, isAsked ? null : new SureStart(job));
  return { ...(await (isAsked ? asked(search, job) : unasked(search))), wouldBreak: search.wouldBreak };
}

/** The starts of the greedy text. Another text is never likely enough to show. */
async function unasked(search: CandidateSearch): Promise<Found> {
  await search.explore(1);
  return { candidates: search.starts(), silence: 'unsure', selection: 'most savings' };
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
      candidates: candidates.filter((one) => request.trigger === 'manual' || !isLoneCharacter(one)),
      silence: search.someLineFitted ? 'nothing-to-add' : 'no-valid-end',
      selection: 'ranked',
    };
  }
}
