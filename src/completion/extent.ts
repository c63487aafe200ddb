/** Decides where a candidate stops: after one line, after the lines that make it whole, or at the end of an empty body. */
import type { Guidance, Path } from '../decoding/backend';
import type { StopGate } from '../documents/stop-gate';
import type { Surface } from '../syntax/grammar/tables';
import type { ParserState } from '../syntax/parser-state';
import { commentMarkAt, holdsCode } from '../syntax/skim';
import { isBlank, leadingSpace } from '../syntax/text';
import type { CompletionConstraint } from './constraint';
import { Ends, type End } from './ends';
import { repeatsNeighbour } from './repeats';
import type { CompletionRequest } from './request';

/** The valid stopping points that a search path has passed. */
export interface Progress {
  /** Shortest first. */
  ends: End[];
  /** From here on the text repeats a neighbour or leaves its block, and nothing of it may be shown. */
  limit: number;
}

interface Step extends Progress {
  guidance: Guidance;
}

const MAX_LINES = 12;
const MAX_BLOCK_LINES = 24;

export class Extent {
  readonly ends: Ends;
  /** Whether a path goes on to the end of a block that is due. */
  wholeBlock: boolean;
  /** Whether the first line to be finished, which is the likeliest path's, did not join. */
  firstBroke: boolean | undefined;
  private readonly surface: Surface;
  private readonly above: string[];
  private readonly reached = new WeakMap<Path<CompletionConstraint>, Progress>();

  constructor(
    private readonly gate: StopGate,
    private readonly request: CompletionRequest,
  ) {
    this.ends = new Ends(gate);
    this.wholeBlock = request.block;
    this.surface = gate.grammarConstraint.automaton.tables.surface;
    this.above = request.prompt.split('\n').reverse().slice(1, 30);
  }

  progress(path: Path<CompletionConstraint> | null): Progress {
    return (path && this.reached.get(path)) ?? { ends: [], limit: Infinity };
  }

  /** Looks at each character that the path's last token added. */
  guide(path: Path<CompletionConstraint>): Guidance {
    const known = path.previous!.state.constraint.text.length;
    const states: CompletionConstraint[] = [];
    for (let written = path.state.constraint; written.text.length > known; written = written.previous!)
      states.unshift(written);
    let step: Step = { ...this.progress(path.previous), guidance: 'go on' };
    for (const written of states) if (step.guidance !== 'stop') step = this.afterCharacter(written, step);
    this.reached.set(path, step);
    return step.guidance;
  }

  private afterCharacter(written: CompletionConstraint, step: Step): Step {
    const before = written.previous!;
    const endsLine = written.text.endsWith('\n');
    const endsCode = before.inComment ? endsLine && this.isOwnComment(before) : endsLine || written.inComment;
    const lineStart = before.text.lastIndexOf('\n') + 1;
    if (this.leavesBlock(written, lineStart, step)) return { ...step, limit: lineStart, guidance: 'stop' };
    // A comment's mark of two characters began before the comment was sure.
    const code =
      !endsLine && commentMarkAt(this.surface, written.text.slice(-2), 0).length === 2
        ? (before.previous ?? before)
        : before;
    if (endsCode && !isBlank(code.text.slice(lineStart))) step = this.afterLine(code, written, lineStart, step);
    const tooLong = endsLine && written.text.split('\n').length > (this.request.block ? MAX_BLOCK_LINES : MAX_LINES);
    return tooLong ? { ...step, guidance: 'stop' } : step;
  }

  /** Whether this is the comment in which the cursor stands. */
  private isOwnComment(written: CompletionConstraint): boolean {
    return !written.text.includes('\n') && this.gate.grammarConstraint.automaton.inComment(this.gate.site.parserState);
  }

  private afterLine(line: CompletionConstraint, next: CompletionConstraint, lineStart: number, step: Step): Step {
    while (/[ \t]$/.test(line.text)) line = line.previous!;
    const { linePrefix, below, block } = this.request;
    const [last, ...earlier] = (linePrefix + line.text).split('\n').reverse();
    const end = this.ends.natural(line);
    this.firstBroke ??= !end;
    if (repeatsNeighbour(this.surface, last, [...earlier, ...this.above], below) && !this.onlyCloses(line.text)) {
      return { ...step, limit: lineStart, guidance: 'stop' };
    }
    const ended = next.text.endsWith('\n') ? next : next.write('\n');
    const { automaton } = this.gate.grammarConstraint;
    const parserState = ended?.grammarConstraint?.parserState ?? [];
    if (!end) {
      // A whole statement that does not join needs further statements, and another first line is the better bet.
      if (block || !automaton.betweenStatements(parserState) || this.owesCloser(parserState)) return step;
      // They would carry the code after the cursor off into another statement.
      const amidCode = holdsCode(this.surface, this.gate.site.lineSuffix.slice(this.gate.replaceable));
      return { ...step, guidance: amidCode ? 'stop' : 'deferred' };
    }
    const owesBody =
      end.fit === 'unfinished' && automaton.expectsBlock(parserState) && this.startedStatement(lineStart);
    // Whoever asks is better served by the closer too.
    const owesCloser =
      end.fit === 'unfinished' && this.gate.reader.structure.hasClosers && this.request.trigger === 'manual';
    const goesOn = this.wholeBlock || owesBody || owesCloser;
    return { ...step, ends: [...step.ends, end], guidance: goesOn ? step.guidance : 'stop' };
  }

  /** Whether the text has opened a bracket that holds statements, and is still in it. */
  private owesCloser(parserState: ParserState): boolean {
    const { automaton, parserState: atCursor } = this.gate.grammarConstraint;
    if (!this.gate.reader.structure.hasClosers) return false;
    const lineSuffix = automaton.feed(atCursor, this.gate.site.lineSuffix.slice(0, this.gate.replaceable));
    const outer = Math.min(...[...atCursor, ...lineSuffix].map(({ stack }) => stack.nesting));
    return automaton.depthOf(parserState) > outer || automaton.expectsBlock(parserState);
  }

  private onlyCloses(text: string): boolean {
    return !/[\p{L}\p{N}]/u.test(text);
  }

  /** A header that the user began, or one at the end of the file, waits for its body. One of ours amid code brings it. */
  private startedStatement(lineStart: number): boolean {
    const { linePrefix, below } = this.request;
    return (lineStart > 0 || isBlank(linePrefix)) && below.some((line) => holdsCode(this.surface, line));
  }

  /** Whether `written` has just begun a statement left of the block's first line. */
  private leavesBlock(written: CompletionConstraint, lineStart: number, { ends }: Step): boolean {
    const { grammarConstraint, text } = written.previous!;
    if (!this.request.block || lineStart === 0 || lineStart < text.length || written.text.endsWith('\n')) return false;
    if (!grammarConstraint?.automaton.betweenStatements(grammarConstraint.parserState)) return false;
    // The block's own closer may be what is missing.
    if (this.gate.reader.structure.hasClosers && !ends.some(({ fit }) => fit === 'whole')) return false;
    const [cursorLine, ...others] = (this.request.linePrefix + written.text).split('\n');
    const first = isBlank(this.request.linePrefix) ? cursorLine : others.find((line) => !isBlank(line))!;
    return leadingSpace(others.at(-1)!).length < leadingSpace(first).length;
  }
}
