/** How far a suggestion runs: one line, the lines that make it whole, or a block that is due. */
import type { Configuration } from '../automaton/configuration';
import type { StopGate } from '../automaton/gate';
import { commentMarkAt, holdsCode } from '../automaton/skim';
import { isBlank, leadingSpace } from '../automaton/text';
import type { Guidance, Path } from '../decoding/author';
import type { Surface } from '../grammar/tables';
import { Ends, type End } from './ends';
import type { Pen } from './pen';
import { repeatsNeighbour } from './repeats';
import type { CompletionRequest } from './request';

/** What a path has reached at the ends of its lines. */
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

export class Course {
  readonly ends: Ends;
  /** Whether a path goes on to the end of a block that is due. */
  wholeBlock: boolean;
  /** Whether the first line to be finished, which is the likeliest path's, did not join. */
  firstBroke: boolean | undefined;
  private readonly surface: Surface;
  private readonly above: string[];
  private readonly reached = new WeakMap<Path<Pen>, Progress>();

  constructor(
    private readonly gate: StopGate,
    private readonly request: CompletionRequest,
  ) {
    this.ends = new Ends(gate);
    this.wholeBlock = request.block;
    this.surface = gate.writer.automaton.tables.surface;
    this.above = request.prompt.split('\n').reverse().slice(1, 30);
  }

  progress(path: Path<Pen> | null): Progress {
    return (path && this.reached.get(path)) ?? { ends: [], limit: Infinity };
  }

  /** Looks at each character that the path's last token added. */
  guide(path: Path<Pen>): Guidance {
    const known = path.previous!.state.sink.text.length;
    const pens: Pen[] = [];
    for (let pen = path.state.sink; pen.text.length > known; pen = pen.previous!) pens.unshift(pen);
    let step: Step = { ...this.progress(path.previous), guidance: 'go on' };
    for (const pen of pens) if (step.guidance !== 'stop') step = this.afterCharacter(pen, step);
    this.reached.set(path, step);
    return step.guidance;
  }

  private afterCharacter(pen: Pen, step: Step): Step {
    const before = pen.previous!;
    const endsLine = pen.text.endsWith('\n');
    const endsCode = before.inComment ? endsLine && this.isOwnComment(before) : endsLine || pen.inComment;
    const lineStart = before.text.lastIndexOf('\n') + 1;
    if (this.leavesBlock(pen, lineStart, step)) return { ...step, limit: lineStart, guidance: 'stop' };
    // A comment's mark of two characters began before the comment was sure.
    const code =
      !endsLine && commentMarkAt(this.surface, pen.text.slice(-2), 0).length === 2
        ? (before.previous ?? before)
        : before;
    if (endsCode && !isBlank(code.text.slice(lineStart))) step = this.afterLine(code, pen, lineStart, step);
    const tooLong = endsLine && pen.text.split('\n').length > (this.request.block ? MAX_BLOCK_LINES : MAX_LINES);
    return tooLong ? { ...step, guidance: 'stop' } : step;
  }

  /** Whether this is the comment in which the cursor stands. */
  private isOwnComment(pen: Pen): boolean {
    return !pen.text.includes('\n') && this.gate.writer.automaton.inComment(this.gate.site.configuration);
  }

  private afterLine(line: Pen, next: Pen, lineStart: number, step: Step): Step {
    while (/[ \t]$/.test(line.text)) line = line.previous!;
    const { head, below, block } = this.request;
    const [last, ...earlier] = (head + line.text).split('\n').reverse();
    const end = this.ends.natural(line);
    this.firstBroke ??= !end;
    if (repeatsNeighbour(last, [...earlier, ...this.above], below) && !this.onlyCloses(line.text)) {
      return { ...step, limit: lineStart, guidance: 'stop' };
    }
    const ended = next.text.endsWith('\n') ? next : next.write('\n');
    const { automaton } = this.gate.writer;
    const configuration = ended?.writer?.configuration ?? [];
    if (!end) {
      // A whole statement that does not join needs further statements, and another first line is the better bet.
      if (block || !automaton.betweenStatements(configuration) || this.owesCloser(configuration)) return step;
      // They would carry the code after the cursor off into another statement.
      const amidCode = holdsCode(this.surface, this.gate.site.rest.slice(this.gate.replaceable));
      return { ...step, guidance: amidCode ? 'stop' : 'deferred' };
    }
    const owesBody =
      end.joining === 'unfinished' && automaton.expectsBlock(configuration) && this.startedStatement(lineStart);
    // Whoever asks is better served by the closer too.
    const owesCloser =
      end.joining === 'unfinished' && !automaton.tables.indentation && this.request.trigger === 'manual';
    const goesOn = this.wholeBlock || owesBody || owesCloser;
    return { ...step, ends: [...step.ends, end], guidance: goesOn ? step.guidance : 'stop' };
  }

  /** Whether the text has opened a bracket that holds statements, and is still in it. */
  private owesCloser(configuration: Configuration): boolean {
    const { automaton, configuration: atCursor } = this.gate.writer;
    if (automaton.tables.indentation) return false;
    const rest = automaton.feed(atCursor, this.gate.site.rest.slice(0, this.gate.replaceable));
    const outer = Math.min(...[...atCursor, ...rest].map(({ stack }) => stack.nesting));
    return automaton.depthOf(configuration) > outer || automaton.expectsBlock(configuration);
  }

  private onlyCloses(text: string): boolean {
    return !/[\p{L}\p{N}]/u.test(text);
  }

  /** A header that the user began, or one at the end of the file, waits for its body. One of ours amid code brings it. */
  private startedStatement(lineStart: number): boolean {
    const { head, below } = this.request;
    return (lineStart > 0 || isBlank(head)) && below.some((line) => holdsCode(this.surface, line));
  }

  /** Whether `pen` has just begun a statement left of the block's first line. */
  private leavesBlock(pen: Pen, lineStart: number, { ends }: Step): boolean {
    const { writer, text } = pen.previous!;
    if (!this.request.block || lineStart === 0 || lineStart < text.length || pen.text.endsWith('\n')) return false;
    if (!writer?.automaton.betweenStatements(writer.configuration)) return false;
    // The block's own closer may be what is missing.
    if (!writer.automaton.tables.indentation && !ends.some(({ joining }) => joining === 'whole')) return false;
    const [cursorLine, ...others] = (this.request.head + pen.text).split('\n');
    const first = isBlank(this.request.head) ? cursorLine : others.find((line) => !isBlank(line))!;
    return leadingSpace(others.at(-1)!).length < leadingSpace(first).length;
  }
}
