/** The search for one request, and the suggestions that its paths hold. */
import type { Edit, StopGate } from '../automaton/gate';
import { holdsCode } from '../automaton/skim';
import { isBlank, leadingSpace } from '../automaton/text';
import type { Author, DocumentPrompt, Explorer, Guidance, Path } from '../decoding/author';
import type { Language } from '../language/registry';
import { Course } from './course';
import type { End } from './ends';
import { Pen, withoutTabs } from './pen';
import type { CompletionRequest, Suggestion } from './request';
import type { Tuning } from './tuning';

export interface Job {
  author: Author;
  prompt: DocumentPrompt;
  language: Language;
  gate: StopGate;
  request: CompletionRequest;
  tuning: Tuning;
  signal: AbortSignal;
}

export class Candidates {
  /** A path stops on the token that takes its current line under this log-probability. */
  floor = -Infinity;
  private readonly course: Course;
  private search!: Explorer<Pen>;

  private constructor(private readonly job: Job) {
    this.course = new Course(job.gate, job.request);
  }

  static async begin(job: Job): Promise<Candidates> {
    const { author, prompt, gate, tuning, signal } = job;
    const { head, indent, block, trigger, below } = job.request;
    const inComment = gate.writer.automaton.inComment(gate.site.configuration);
    const opensWithNewline = !isBlank(head) && !inComment && (block || trigger === 'manual');
    const rules = {
      indent,
      opensWithNewline,
      opensWithComment: inComment || block,
      firstMargin: firstMargin(job.request),
    };
    const pen = Pen.at(rules, gate.writer, head);
    const candidates = new Candidates(job);
    const options = {
      guide: (path: Path<Pen>) => candidates.guide(path),
      maxTokens: block ? tuning.blockTokens : tuning.lineTokens,
      draftText: tuning.drafts ? withoutTabs(below.slice(0, 20).join('\n')) : null,
    };
    candidates.search = await author.begin(prompt, pen, options, signal);
    return candidates;
  }

  explore(width: number): Promise<boolean> {
    return this.search.explore(width, this.floor);
  }

  /** From now on a path ends with its first line that joins, even in a block, and the request's openings are tried. */
  seekLines(): void {
    this.course.wholeBlock = false;
    for (const text of this.job.request.openings) this.search.propose(this.asSeen(text));
  }

  get wouldBreak(): boolean {
    return this.course.firstBroke === true;
  }

  /** Whether some line joined the file, even if it was not worth showing. */
  get joined(): boolean {
    return this.search.stopped
      .map((path) => this.course.progress(path))
      .some(({ ends, limit }) => ends.length > 0 || limit < Infinity);
  }

  /** By path, the ends at which the model ended a line: longest first, but whole ones before unfinished ones. */
  natural(): Suggestion[][] {
    return this.search.stopped.map((path) => {
      const ends = this.course.progress(path).ends.toReversed();
      return this.worthShowing(
        path,
        ends.sort((a, b) => Number(b.joining === 'whole') - Number(a.joining === 'whole')),
        true,
      );
    });
  }

  /** By path, the ends short of a line's end, longest first. */
  cut(): Suggestion[][] {
    return this.search.stopped.map((path) => {
      const { limit } = this.course.progress(path);
      return this.worthShowing(
        path,
        [...this.course.ends.cuts(path.state.sink)].filter(({ text }) => text.length <= limit),
        false,
      );
    });
  }

  /** Scores each suggestion by the likelihood of its text together with the first of the text after it. Best first. */
  async rank(suggestions: Suggestion[]): Promise<Suggestion[]> {
    const { rest, below } = this.job.request;
    const { rankingCharacters, unfinished, lengthReward } = this.job.tuning;
    if (suggestions.length < 2) return suggestions;
    const next = new RegExp(`^(?:\\s*\\S){0,${rankingCharacters}}\\w*`, 'u').exec(below.join('\n'))![0];
    const texts = suggestions.map(({ text, replace }) => this.asSeen(`${text}${rest.slice(replace)}\n${next}`));
    const scores = rankingCharacters ? await this.search.score(texts) : null;
    const scored = suggestions.map((one, index) => ({
      ...one,
      score:
        (scores?.[index] ?? one.score) +
        lengthReward * one.text.replace(/\s/g, '').length +
        (one.joining === 'whole' ? 0 : Math.log(unfinished)),
    }));
    return scored.sort((a, b) => b.score - a.score);
  }

  /** A text at the cursor, as the model is shown it. */
  private asSeen(text: string): string {
    const { head } = this.job.request;
    return withoutTabs(head + text).slice(withoutTabs(head).length);
  }

  private guide(path: Path<Pen>): Guidance {
    const guidance = this.course.guide(path);
    const lastEnd = this.course.progress(path).ends.at(-1);
    const earlierLines = lastEnd ? logProbabilityOf(path, lastEnd.text.length) : 0;
    return path.logProbability - earlierLines < this.floor ? 'stop' : guidance;
  }

  private worthShowing(path: Path<Pen>, ends: End[], endsLine: boolean): Suggestion[] {
    const { request, language, gate } = this.job;
    const { surface } = gate.writer.automaton.tables;
    const saysNothing = (line: string): boolean =>
      isBlank(line) || language.placeholders.includes(line.trim()) || (request.block && !holdsCode(surface, line));
    const idle = ({ text, replace }: Edit): boolean =>
      text.split('\n').every(saysNothing) || text.trim() === request.rest.slice(0, replace).trim();
    const firstEnd = this.course.progress(path).ends.at(0)?.text.length ?? Infinity;
    return ends
      .filter((end) => !idle(end) && (endsLine || end.text.length < firstEnd))
      .map((end) => ({
        ...end,
        endsLine,
        confidence: Math.exp(logProbabilityOf(path, Math.min(end.text.length, firstEnd))),
        score: logProbabilityOf(path, end.text.length),
      }));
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
function logProbabilityOf(path: Path<Pen>, length: number): number {
  while (path.previous && path.previous.state.sink.text.length >= length) path = path.previous;
  return path.logProbability;
}

export function distinct(suggestions: Suggestion[]): Suggestion[] {
  return suggestions.filter(
    (one, index) =>
      suggestions.findIndex(({ text, replace }) => text === one.text && replace === one.replace) === index,
  );
}
