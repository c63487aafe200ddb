/** From a request to ranked suggestions: runs the search, and decides what is worth showing. */
import { unflatten } from '../automaton/flat';
import { StopGate, type Edit } from '../automaton/gate';
import type { Site } from '../automaton/site';
import { holdsCode } from '../automaton/skim';
import { isBlank } from '../automaton/text';
import { Search, type Path } from '../decoding/search';
import type { Language } from '../language/registry';
import type { Model } from '../model/load';
import { Course } from './course';
import type { End } from './ends';
import { Pen, withoutTabs } from './pen';
import { isLoneCharacter, type CompletionAnswer, type CompletionRequest, type Suggestion } from './request';

export interface Tuning {
  lineTokens: number;
  blockTokens: number;
  /** An unasked suggestion is at least this likely. */
  confidence: number;
  /** How many alternatives a round of the search follows. */
  width: number;
  /** The search gives up after this many rounds with nothing to show. */
  rounds: number;
  /** How much of the text after the cursor ranks the candidates. */
  rankingCharacters: number;
}

export const TUNING: Tuning = {
  lineTokens: 96,
  blockTokens: 192,
  confidence: 0.35,
  width: 5,
  rounds: 3,
  rankingCharacters: 56,
};

/** Whole lines are missing after a candidate only if the model is much surer of it than of one that leaves none. */
const UNFINISHED = Math.log(0.05);
const MAX_RANKED = 8;

export async function suggest(
  model: Model,
  language: Language,
  request: CompletionRequest,
  signal: AbortSignal,
  tuning = TUNING,
): Promise<CompletionAnswer> {
  const { head, rest, below, quote } = request;
  const { automaton } = language.reader;
  const configuration = unflatten(automaton.parser, request.configuration);
  if (isBlank(head) && holdsCode(automaton.tables.surface, rest) && automaton.betweenStatements(configuration)) {
    // In front of a statement, the suggestion is a line of its own, and the statement moves down.
    const answer = await suggest(
      model,
      language,
      { ...request, rest: '', below: [head + rest, ...below] },
      signal,
      tuning,
    );
    return {
      ...answer,
      suggestions: answer.suggestions.map((found) => ({ ...found, text: `${found.text}\n${head}` })),
    };
  }
  const following = {
    count: below.length,
    text: (index: number) => below[index],
    complete: request.complete,
    closeString: request.closeString,
  };
  const site: Site = { configuration, quote, head, rest, following };
  const job = new Job(model, language, new StopGate(language.reader, site, request.version), request, tuning, signal);
  if (!request.constrain) return job.unconstrained();
  return request.trigger === 'manual' ? job.asked() : job.unasked();
}

class Job {
  private readonly course: Course;

  constructor(
    private readonly model: Model,
    private readonly language: Language,
    private readonly gate: StopGate,
    private readonly request: CompletionRequest,
    private readonly tuning: Tuning,
    private readonly signal: AbortSignal,
  ) {
    this.course = new Course(gate, request);
  }

  /** The greedy line, as far as the model is sure of it. */
  async unasked(): Promise<CompletionAnswer> {
    const floor = Math.log(this.tuning.confidence);
    const search = await this.begin(floor);
    await search.explore(1);
    const suggestions = search.stopped.flatMap((path) => [...this.naturalEnds(path), ...this.cutEnds(path)]);
    return {
      suggestions: distinct(
        suggestions.filter(({ text, confidence }) => confidence >= this.tuning.confidence && !isLoneCharacter(text)),
      ),
      silence: 'unsure',
    };
  }

  /** Several candidates, ranked by how likely the file is with each. */
  async asked(): Promise<CompletionAnswer> {
    const { width, rounds } = this.tuning;
    const search = await this.begin(-Infinity);
    const found = (): Suggestion[] => distinct(search.stopped.flatMap((path) => this.naturalEnds(path).slice(0, 1)));
    await search.explore(1);
    const settled = this.request.block && found().length > 0;
    for (let round = 0; !settled && round < rounds && (round === 0 || found().length === 0); round++) {
      if (width < 1 || !(await search.explore(width))) break;
    }
    const candidates = found().length
      ? found()
      : distinct(search.stopped.flatMap((path) => this.cutEnds(path).slice(0, 1)));
    const ranked = await this.rank(search, candidates.sort((a, b) => b.confidence - a.confidence).slice(0, MAX_RANKED));
    const joined = search.stopped.some(
      (path) => this.course.progress(path).ends.length || this.course.progress(path).limit < Infinity,
    );
    // A block's shorter ends stand by in case the host finds fault with its last lines.
    const shorter = this.request.block ? search.stopped.flatMap((path) => this.naturalEnds(path)) : [];
    return { suggestions: distinct([...ranked, ...shorter]), silence: joined ? 'nothing-to-add' : 'no-valid-end' };
  }

  /** The model's greedy line with no automaton, for comparison. Like an editor, it types over closers that it repeats. */
  async unconstrained(): Promise<CompletionAnswer> {
    const { head, indent, prompt } = this.request;
    const pen = Pen.at({ indent, opensWithNewline: false, opensWithComment: true }, null, head);
    const guide = ({ state }: Path<Pen>): 'stop' | 'go on' => (state.sink.text.includes('\n') ? 'stop' : 'go on');
    const options = { guide, maxTokens: this.tuning.lineTokens, floor: -Infinity, draftText: '' };
    const search = await Search.begin(this.model, withoutTabs(prompt), pen, options, this.signal);
    await search.explore(1);
    const suggestions = search.stopped.map((path): Suggestion => {
      const text = path.state.sink.text.split('\n')[0].trimEnd();
      let replace = this.gate.replaceable;
      while (!this.gate.givesBack({ text, replace })) replace--;
      return { text, replace, joining: 'whole', confidence: probabilityOf(path, text.length) };
    });
    return { suggestions: suggestions.filter(({ text }) => text), silence: 'nothing-to-add' };
  }

  private begin(floor: number): Promise<Search<Pen>> {
    const { head, indent, prompt, block, trigger, below } = this.request;
    const { writer } = this.gate;
    const inComment = writer.automaton.inComment(writer.configuration);
    const opensWithNewline = !isBlank(head) && !inComment && (block || trigger === 'manual');
    const pen = Pen.at({ indent, opensWithNewline, opensWithComment: inComment || block }, writer, head);
    const options = {
      guide: (path: Path<Pen>) => this.course.guide(path),
      maxTokens: block ? this.tuning.blockTokens : this.tuning.lineTokens,
      floor,
      draftText: withoutTabs(below.slice(0, 20).join('\n')),
    };
    return Search.begin(this.model, withoutTabs(prompt), pen, options, this.signal);
  }

  /** Longest first, but whole ones before those that leave lines missing. */
  private naturalEnds(path: Path<Pen>): Suggestion[] {
    const ends = this.course.progress(path).ends.toReversed();
    return this.worthShowing(
      path,
      ends.sort((a, b) => Number(b.joining === 'whole') - Number(a.joining === 'whole')),
    );
  }

  private cutEnds(path: Path<Pen>): Suggestion[] {
    const { limit } = this.course.progress(path);
    return this.worthShowing(
      path,
      [...this.course.ends.cuts(path.state.sink)].filter(({ text }) => text.length <= limit),
    );
  }

  private worthShowing(path: Path<Pen>, ends: End[]): Suggestion[] {
    const idle = ({ text, replace }: Edit): boolean =>
      isBlank(text) ||
      text.trim() === this.request.rest.slice(0, replace).trim() ||
      this.language.placeholders.includes(text.trim());
    return ends
      .filter((end) => !idle(end))
      .map((end) => ({ ...end, confidence: probabilityOf(path, end.text.length) }));
  }

  private async rank(search: Search<Pen>, candidates: Suggestion[]): Promise<Suggestion[]> {
    if (candidates.length < 2) return candidates;
    const { rest, below, head } = this.request;
    const next = `\n${sample(below, this.tuning.rankingCharacters)}`;
    const skipped = withoutTabs(head).length;
    const scores = await search.score(
      candidates.map(({ text, replace }) => withoutTabs(head + text + rest.slice(replace) + next).slice(skipped)),
    );
    const scored = candidates.map((candidate, index) => ({
      candidate,
      score: scores[index] + (candidate.joining === 'whole' ? 0 : UNFINISHED),
    }));
    return scored.sort((a, b) => b.score - a.score).map(({ candidate }) => candidate);
  }
}

/** The start of the lines, with about `characters` that are not white space, up to the end of a word. */
function sample(lines: string[], characters: number): string {
  return new RegExp(`^(?:\\s*\\S){0,${characters}}\\w*`, 'u').exec(lines.join('\n'))![0];
}

/** The probability of the tokens that wrote the first `length` units of the path's text. */
function probabilityOf(path: Path<Pen>, length: number): number {
  while (path.previous && path.previous.state.sink.text.length >= length) path = path.previous;
  return Math.exp(path.logProbability);
}

function distinct(suggestions: Suggestion[]): Suggestion[] {
  return suggestions.filter(
    (one, index) =>
      suggestions.findIndex(({ text, replace }) => text === one.text && replace === one.replace) === index,
  );
}
