/** The search for an unasked suggestion: follows the likeliest text while it is sure, and notes each place where it may end. */
import { WORD } from '../context/indexed-text';
import type { Guidance, Path } from '../decoding/backend';
import { holdsCode } from '../syntax/skim';
import { isBlank, lastWord } from '../syntax/text';
import type { CompletionJob } from './candidate-search';
import { Closers } from './closers';
import type { CompletionConstraint } from './constraint';
import { splitsWord, type End } from './ends';
import type { Candidate, CompletionRequest } from './request';
import { keysIn } from './savings';

type TextPath = Path<CompletionConstraint>;

/** An end, with the text before its cursor, and the path whose last token holds the character after that. */
interface Reached {
  end: End;
  written: CompletionConstraint;
  path: TextPath;
  logProbability: number;
}

export class SureStart {
  private readonly closers: Closers;
  private readonly reached: Reached[] = [];
  /** The code on the cursor's line after its closers. */
  private readonly rest: string;
  /** Set once the text has come to that code. Only an end at which the model runs on as the line does is then good. */
  private metRest: boolean;
  /** The log-probability of what is known beside the prompt. */
  private given = 0;

  constructor(private readonly job: CompletionJob) {
    const { gate } = job;
    const rest = gate.site.lineSuffix.slice(gate.replaceable);
    this.closers = new Closers(gate);
    this.rest = holdsCode(gate.reader.automaton.tables.surface, rest) ? rest : '';
    this.metRest = /^ *[^ ,;:]/.test(this.rest) && isBlank(gate.site.lineSuffix.slice(0, gate.replaceable));
  }

  /** Looks at each character that the path's last token added. */
  guide(path: TextPath): Guidance {
    const { tuning } = this.job;
    if (path.length === 1 && hasMargin(this.job.request)) this.given = logSum(path, (bytes) => /^\S/.test(bytes));
    const known = path.previous!.state.constraint.text.length;
    const states: CompletionConstraint[] = [];
    for (let next = path.state.constraint; next.text.length > known; next = next.previous!) states.unshift(next);
    for (const next of states) this.tryEnd(next.previous!, next.text.slice(next.previous!.text.length), path);
    const reached = path.logProbability - this.given;
    // Going on saves one Tab, and risks the keys that are sure already.
    const risk = ({ end, logProbability }: Reached): number =>
      end.fit === 'broken' ? 0 : (1 - Math.exp(reached - logProbability)) * keysIn(end);
    const stops = reached < Math.log(tuning.confidence) || this.reached.some((one) => risk(one) > tuning.risk);
    if (stops && !/[\p{XID_Continue}$]$/u.test(path.state.constraint.text))
      this.tryEnd(path.state.constraint, '', path);
    return stops ? 'stop' : 'go on';
  }

  /** Shortest first. `natural` are the ends at which the model ran on as the line does, and none lies past `limit`. */
  candidates(last: TextPath, natural: End[], limit: number): Candidate[] {
    const { quotes } = this.job.gate.reader.automaton.tables.surface;
    const joining = (this.rest ? natural.slice(0, 1) : []).map((end): Reached => {
      let written = last.state.constraint;
      while (written.text.length > end.text.length) written = written.previous!;
      // Amid code, it matters that the model goes on as the line does.
      return { end, written, path: last, logProbability: logProbabilityOf(last, end.text + this.rest[0]) - this.given };
    });
    return [
      ...this.reached.filter(({ written }) => !joining.some(({ end }) => end.text.length <= written.text.length)),
      ...joining,
    ]
      .filter(
        ({ written, logProbability }) =>
          written.text.length <= limit && logProbability >= Math.log(this.job.tuning.confidence),
      )
      .filter(({ written }) => !splitsQuote(quotes, last.state.constraint.text, written.text.length))
      .map((one) => {
        const after = last.state.constraint.text.slice(one.written.text.length);
        const endsLine = after.startsWith('\n') && one.end.cursor === undefined;
        return { ...one.end, endsLine, score: one.logProbability, features: this.featuresOf(one, after) };
      });
  }

  /** `next` is what the model writes after `written`. */
  private tryEnd(written: CompletionConstraint, next: string, path: TextPath): void {
    const { gate, tuning } = this.job;
    const { text } = written;
    if (this.metRest) return;
    const { opened, replace, inString } = this.closers.balanceOf(written);
    const hasPassedClosers = !opened && isBlank(gate.site.lineSuffix.slice(replace, gate.replaceable));
    if (this.rest && hasPassedClosers && (replace > 0 || (!inString && next === this.rest[0]))) this.metRest = true;
    const startsInComment = gate.reader.automaton.inComment(gate.site.parserState);
    if (!/\S$/.test(text) || splitsWord(text + next, text.length) || written.inComment !== startsInComment) return;
    // Half of an operator, or of an escape, is no place to go on from.
    if (/[-+*/<>=!&|?\\.]$/.test(text) && !inString && /^[-+*/<>=&|?.]/.test(next)) return;
    const logProbability = logProbabilityOf(path, text) - this.given;
    const endWith = (closers: string): End => {
      const edit = { text: text + closers, replace };
      const fit = gate.judge(edit, written.grammarConstraint!.write(closers));
      return { ...edit, fit, ...(closers && { cursor: text.length }) };
    };
    const [first, ...others] = this.closers.optionsAfter(written);
    const end = others.reduce((best, closers) => (best.fit === 'broken' ? endWith(closers) : best), endWith(first));
    if (end.fit !== 'broken' || tuning.brokenEnds) this.reached.push({ end, written, path, logProbability });
  }

  /** What calibration.ts tells the chance of being right from. */
  private featuresOf({ end, written, path, logProbability }: Reached, after: string): number[] {
    const { request, hasWord, gate } = this.job;
    const { linePrefix, below } = request;
    const { text } = written;
    const steps: number[] = [];
    for (let one = path; one.previous; one = one.previous)
      if (one.previous.state.constraint.text.length < text.length)
        steps.unshift(
          Math.max(one.logProbability, logProbability + this.given) -
            (one.length > 1 ? one.previous.logProbability : this.given),
        );
    const lastLine = (linePrefix + text).split('\n').at(-1)!.trim();
    const words = (lastWord(linePrefix) + text).match(WORD) ?? [];
    const probability = Math.min(0.999, Math.exp(logProbability));
    return [
      Math.log(probability / (1 - probability)) / 3,
      probability,
      Math.exp(this.given),
      Math.exp(steps[0] ?? 0),
      Math.exp(Math.min(0, ...steps)),
      Math.exp(Math.min(0, logProbabilityOf(path, text + after.slice(0, 1)) - this.given - logProbability)),
      Math.log1p(steps.length) / 2,
      Math.log1p(keysIn(end)) / 3,
      ...[
        text.includes('\n'),
        after.startsWith('\n'),
        end.cursor !== undefined,
        end.replace > 0,
        end.fit === 'unfinished',
        isBlank(linePrefix),
        lastWord(linePrefix) !== '' && lastWord(text[0]) !== '',
        words.length === 0,
        !words.every(hasWord),
        this.closers.balanceOf(written).inString,
        gate.reader.automaton.inString(gate.site.parserState),
        gate.reader.structure.hasClosers,
        request.block,
        this.rest !== '',
        below
          .find((line) => /\w/.test(line))
          ?.trim()
          .startsWith(lastLine) ?? false,
      ].map(Number),
    ];
  }
}

/** The start of a triple quote would be shown as an empty string. */
function splitsQuote(quotes: string[], text: string, at: number): boolean {
  return quotes.some((quote) => text.slice(Math.max(0, at - quote.length + 1), at + quote.length - 1).includes(quote));
}

/** That the true text starts with `text`, as far as the path has come. Every token that would also do so counts. */
function logProbabilityOf(path: TextPath, text: string): number {
  while (path.previous && path.previous.state.constraint.text.length >= text.length) path = path.previous;
  const unneeded = path.state.constraint.text.length - text.length;
  if (!path.choices || unneeded < 0) return path.logProbability;
  const needed = path.bytes!.slice(
    0,
    path.bytes!.length - Buffer.byteLength(path.state.constraint.text.slice(text.length)),
  );
  return needed ? logSum(path, (bytes) => bytes.startsWith(needed)) : path.logProbability;
}

/** Of the path, with any of the tokens that `fits` in the place of its last. */
function logSum({ choices, logProbability }: TextPath, fits: (bytes: string) => boolean): number {
  if (!choices) return 0;
  const sum = choices.reduce((all, one) => all + (fits(one.bytes) ? Math.exp(one.logProbability) : 0), 0);
  return Math.min(0, Math.max(logProbability, Math.log(sum)));
}

/** Whether the cursor's line is indented and otherwise empty. Unasked, that is taken for the margin that the user wants. */
export function hasMargin({ linePrefix }: CompletionRequest): boolean {
  return linePrefix !== '' && isBlank(linePrefix);
}
