/** Runs the decoder for one request, and reads candidates from the paths that it has followed. */
import type { Backend, Decoder, DocumentPrompt, Guidance, Path } from '../decoding/backend';
import type { Edit, StopGate } from '../documents/stop-gate';
import type { Language } from '../languages/registry';
import { holdsCode } from '../syntax/skim';
import { isBlank, leadingSpace, withoutTabs } from '../syntax/text';
import { CompletionConstraint } from './constraint';
import type { End } from './ends';
import { Extent } from './extent';
import type { Candidate, CompletionRequest } from './request';
import { hasMargin, type SureStart } from './sure-start';
import type { Tuning } from './tuning';

export interface CompletionJob {
  backend: Backend;
  prompt: DocumentPrompt;
  language: Language;
  gate: StopGate;
  request: CompletionRequest;
  tuning: Tuning;
  /** Whether the document or the workspace has a word. */
  hasWord: (word: string) => boolean;
  signal: AbortSignal;
}

export class CandidateSearch {
  /** A path stops on the token that takes its current line under this log-probability. */
  floor = -Infinity;
  private readonly extent: Extent;
  private decoder!: Decoder<CompletionConstraint>;

  private constructor(
    private readonly job: CompletionJob,
    private readonly sureStart: SureStart | null,
  ) {
    this.extent = new Extent(job.gate, job.request);
    if (sureStart) this.extent.wholeBlock = true;
  }

  /** With a `sureStart`, that decides where the one path stops. */
  static async begin(job: CompletionJob, sureStart: SureStart | null = null): Promise<CandidateSearch> {
    const { backend, prompt, gate, tuning, signal } = job;
    const { linePrefix, indent, block, trigger } = job.request;
    const inComment = gate.reader.automaton.inComment(gate.site.parserState);
    const opensWithNewline = !isBlank(linePrefix) && !inComment && (block || trigger === 'manual');
    const rules = {
      indent,
      opensWithNewline,
      opensWithComment: inComment || block,
      firstMargin: firstMargin(job.request),
      keepsMargin: sureStart !== null && hasMargin(job.request),
    };
    const constraint = CompletionConstraint.at(rules, gate.grammarConstraint, linePrefix);
    const search = new CandidateSearch(job, sureStart);
    const options = {
      guide: (path: Path<CompletionConstraint>) => search.guide(path),
      maxTokens: block ? tuning.blockTokens : tuning.lineTokens,
      drafts: tuning.drafts,
    };
    search.decoder = await backend.begin(prompt, constraint, options, signal);
    return search;
  }

  explore(width: number): Promise<boolean> {
    return this.decoder.explore(width, this.floor);
  }

  /** From now on a path ends with its first line that fits, even in a block, and the definition prefixes are tried. */
  seekLines(): void {
    this.extent.wholeBlock = false;
    for (const text of this.job.request.definitionPrefixes) this.decoder.propose(this.asSeen(text));
  }

  get wouldBreak(): boolean {
    return this.extent.firstBroke === true;
  }

  /** Whether some line fitted the file, even if it gave no candidate. */
  get someLineFitted(): boolean {
    return this.decoder.stopped
      .map((path) => this.extent.progress(path))
      .some(({ ends, limit }) => ends.length > 0 || limit < Infinity);
  }

  /** By path, the ends at which the model ended a line: longest first, but whole ones before unfinished ones. */
  natural(): Candidate[][] {
    return this.decoder.stopped.map((path) => {
      const ends = this.extent.progress(path).ends.toReversed();
      return this.candidatesAt(
        path,
        ends.sort((a, b) => Number(b.fit === 'whole') - Number(a.fit === 'whole')),
        true,
      );
    });
  }

  /** By path, the ends short of a line's end, longest first. */
  cut(): Candidate[][] {
    return this.decoder.stopped.map((path) => {
      const { limit } = this.extent.progress(path);
      return this.candidatesAt(
        path,
        [...this.extent.ends.cuts(path.state.constraint)].filter(({ text }) => text.length <= limit),
        false,
      );
    });
  }

  /** The starts of the first path, shortest first. */
  starts(): Candidate[] {
    const path = this.decoder.stopped.at(0);
    if (!path) return [];
    const { ends, limit } = this.extent.progress(path);
    return this.sureStart!.candidates(path, ends, limit).filter((candidate) => !this.isIdle(candidate));
  }

  /** Scores each candidate by the likelihood of its text together with the start of the suffix. */
  async scoreWithSuffix(candidates: Candidate[]): Promise<Candidate[]> {
    const { lineSuffix, below } = this.job.request;
    const { rankingCharacters } = this.job.tuning;
    if (candidates.length < 2) return candidates;
    const next = new RegExp(`^(?:\\s*\\S){0,${rankingCharacters}}\\w*`, 'u').exec(below.join('\n'))![0];
    const texts = candidates.map(({ text, replace }) => this.asSeen(`${text}${lineSuffix.slice(replace)}\n${next}`));
    const scores = rankingCharacters ? await this.decoder.score(texts) : null;
    return candidates.map((one, index) => ({ ...one, score: scores?.[index] ?? one.score }));
  }

  /** A text at the cursor, as the model is shown it. */
  private asSeen(text: string): string {
    const { linePrefix } = this.job.request;
    return withoutTabs(linePrefix + text).slice(withoutTabs(linePrefix).length);
  }

  private guide(path: Path<CompletionConstraint>): Guidance {
    const guidance = this.extent.guide(path);
    if (this.sureStart) return this.sureStart.guide(path) === 'stop' || guidance === 'stop' ? 'stop' : 'go on';
    const lastEnd = this.extent.progress(path).ends.at(-1);
    const earlierLines = lastEnd ? logProbabilityOf(path, lastEnd.text.length) : 0;
    return path.logProbability - earlierLines < this.floor ? 'stop' : guidance;
  }

  private candidatesAt(path: Path<CompletionConstraint>, ends: End[], endsLine: boolean): Candidate[] {
    const firstEnd = this.extent.progress(path).ends.at(0)?.text.length ?? Infinity;
    return ends
      .filter((end) => !this.isIdle(end) && (endsLine || end.text.length < firstEnd))
      .map((end) => ({ ...end, endsLine, score: logProbabilityOf(path, end.text.length) }));
  }

  /** Whether it adds only white space, a placeholder or the closers that are there. */
  private isIdle({ text, replace }: Edit): boolean {
    const { request, language, gate } = this.job;
    const { surface } = gate.reader.automaton.tables;
    const saysNothing = (line: string): boolean =>
      isBlank(line) || language.placeholders.includes(line.trim()) || (request.block && !holdsCode(surface, line));
    const retypesClosers = text.trim() === request.lineSuffix.slice(0, replace).trim();
    return retypesClosers || text.split('\n').every(saysNothing);
  }
}

/** A margin that is deeper than the last line's is the user's own choice. */
function firstMargin({ prompt, indent }: CompletionRequest): number {
  const [own, ...above] = withoutTabs(prompt).split('\n').reverse();
  const last = above.find((line) => !isBlank(line));
  if (last === undefined || own.length > leadingSpace(last).length) return own.length;
  return leadingSpace(last).length + withoutTabs(indent).length;
}

/** Of the tokens that wrote the first `length` units of the path's text. */
function logProbabilityOf(path: Path<CompletionConstraint>, length: number): number {
  while (path.previous && path.previous.state.constraint.text.length >= length) path = path.previous;
  return path.logProbability;
}

export function distinct(candidates: Candidate[]): Candidate[] {
  return candidates.filter(
    (one, index) => candidates.findIndex(({ text, replace }) => text === one.text && replace === one.replace) === index,
  );
}
