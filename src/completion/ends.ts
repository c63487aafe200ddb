/** The places where a written text may end and join the rest of the cursor's line. */
import type { Edit, Joining, StopGate } from '../automaton/gate';
import { holdsCode } from '../automaton/skim';
import { commonPrefixLength, isBlank } from '../automaton/text';
import type { Surface } from '../grammar/tables';
import type { Pen } from './pen';

export interface End extends Edit {
  joining: Joining;
}

const WORD_CHARACTER = /[\p{XID_Continue}]/u;

function splitsWord(text: string, at: number): boolean {
  return WORD_CHARACTER.test(text[at - 1] ?? '') && WORD_CHARACTER.test(text[at] ?? '');
}

export class Ends {
  private readonly surface: Surface;
  /** How much of the line's rest may be replaced, most first. */
  private readonly replacements: number[];

  constructor(private readonly gate: StopGate) {
    const { rest } = gate.site;
    this.surface = gate.writer.automaton.tables.surface;
    const lengths = Array.from({ length: gate.replaceable + 1 }, (_, index) => gate.replaceable - index);
    this.replacements = lengths.filter((length) => rest[length - 1] !== ' ');
  }

  /**
   * The best end within the line that `line` has finished, among those where the model itself went on as the file
   * does. In `range(|)`, the line `10):` ends after the colon and gives the closer back.
   */
  natural(line: Pen): End | null {
    const tries: { pen: Pen; replace: number; agreement: number }[] = [];
    for (let pen: Pen | null = line; pen?.text && !pen.text.endsWith('\n'); pen = pen.previous) {
      for (const replace of this.replacements) {
        const agreement = this.agreement(line.text, pen.text, this.gate.site.rest.slice(replace));
        if (agreement > 0) tries.push({ pen, replace, agreement });
      }
    }
    for (const { pen, replace } of tries.sort((a, b) => b.agreement - a.agreement)) {
      const end = this.joined(pen, replace);
      if (end) return end;
    }
    return null;
  }

  /**
   * The ends short of where `last` has come, longest first. None closes a string, argument list or condition that
   * the model was still writing, since that would make cut-off code look finished.
   */
  *cuts(last: Pen): Generator<End> {
    for (let pen: Pen | null = last; pen?.text; pen = pen.previous) {
      if (/\s$/.test(pen.text) || splitsWord(last.text, pen.text.length) || pen.inComment !== this.startsInComment)
        continue;
      for (const replace of this.replacements) {
        const runsIntoWord = splitsWord(pen.text + this.gate.site.rest.slice(replace), pen.text.length);
        const end = !runsIntoWord && !this.closerFollows(replace) && this.joined(pen, replace);
        if (!end) continue;
        yield end;
        break;
      }
    }
  }

  private get startsInComment(): boolean {
    return this.gate.writer.automaton.inComment(this.gate.site.configuration);
  }

  private joined({ text, writer }: Pen, replace: number): End | null {
    const joining = this.gate.judge({ text, replace }, writer);
    return joining === 'broken' ? null : { text, replace, joining };
  }

  /** How far the model's line, after `kept`, runs like `rest`. */
  private agreement(line: string, kept: string, rest: string): number {
    const unwritten = line.slice(kept.length);
    const endsLine = isBlank(rest) || (!holdsCode(this.surface, rest) && !this.gate.quoteAt(kept));
    if (unwritten === (endsLine ? '' : rest.trimEnd())) return Number.MAX_SAFE_INTEGER;
    const length = commonPrefixLength(unwritten, rest);
    const cutsWord = splitsWord(line, kept.length) || splitsWord(unwritten, length) || splitsWord(rest, length);
    return endsLine || cutsWord || isBlank(rest.slice(0, length)) ? 0 : length;
  }

  private closerFollows(replace: number): boolean {
    const { rest, following } = this.gate.site;
    let text = rest.slice(replace);
    for (let index = 0; isBlank(text) && index < following.count; index++) text = following.text(index);
    const { closers, quotes } = this.surface;
    const next = text.trimStart()[0] ?? '\n';
    return `${closers}:`.includes(next) || (!isBlank(rest.slice(replace)) && quotes.includes(next));
  }
}
