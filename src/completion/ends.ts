/** The places where a written text may end and join the rest of the cursor's line. */
import type { Fit, StopGate } from '../documents/stop-gate';
import type { Surface } from '../syntax/grammar/tables';
import { holdsCode } from '../syntax/skim';
import { commonPrefixLength, isBlank } from '../syntax/text';
import type { CompletionConstraint } from './constraint';
import type { Suggestion } from './request';

export interface End extends Suggestion {
  fit: Fit;
}

const WORD_CHARACTER = /[\p{XID_Continue}$]/u;

export function splitsWord(text: string, at: number): boolean {
  return WORD_CHARACTER.test(text[at - 1] ?? '') && WORD_CHARACTER.test(text[at] ?? '');
}

export class Ends {
  private readonly surface: Surface;
  /** How much of the line's rest may be replaced, most first. */
  private readonly replacements: number[];

  constructor(private readonly gate: StopGate) {
    const { lineSuffix } = gate.site;
    this.surface = gate.grammarConstraint.automaton.tables.surface;
    const lengths = Array.from({ length: gate.replaceable + 1 }, (_, index) => gate.replaceable - index);
    this.replacements = lengths.filter((length) => lineSuffix[length - 1] !== ' ');
  }

  /**
   * The best end within the line that `line` has finished, among those where the model itself went on as the file
   * does. In `range(|)`, the line `10):` ends after the colon and gives the closer back.
   */
  natural(line: CompletionConstraint): End | null {
    const tries: { written: CompletionConstraint; replace: number; agreement: number }[] = [];
    for (
      let written: CompletionConstraint | null = line;
      written?.text && !written.text.endsWith('\n');
      written = written.previous
    ) {
      for (const replace of this.replacements) {
        const agreement = this.agreement(line.text, written.text, this.gate.site.lineSuffix.slice(replace));
        if (agreement > 0) tries.push({ written, replace, agreement });
      }
    }
    for (const { written, replace } of tries.sort((a, b) => b.agreement - a.agreement)) {
      const end = this.joined(written, replace);
      if (end) return end;
    }
    return null;
  }

  /**
   * The ends short of where `last` has come, longest first. None closes a string, argument list or condition that
   * the model was still writing, since that would make cut-off code look finished.
   */
  *cuts(last: CompletionConstraint): Generator<End> {
    for (let written: CompletionConstraint | null = last; written?.text; written = written.previous) {
      if (
        /\s$/.test(written.text) ||
        splitsWord(last.text, written.text.length) ||
        written.inComment !== this.startsInComment
      )
        continue;
      for (const replace of this.replacements) {
        const runsIntoWord = splitsWord(written.text + this.gate.site.lineSuffix.slice(replace), written.text.length);
        const end = !runsIntoWord && !this.closerFollows(replace) && this.joined(written, replace);
        if (!end) continue;
        yield end;
        break;
      }
    }
  }

  private get startsInComment(): boolean {
    return this.gate.grammarConstraint.automaton.inComment(this.gate.site.parserState);
  }

  private joined({ text, grammarConstraint }: CompletionConstraint, replace: number): End | null {
    const fit = this.gate.judge({ text, replace }, grammarConstraint);
    return fit === 'broken' ? null : { text, replace, fit };
  }

  /** How far the model's line, after `kept`, runs like `lineSuffix`. */
  private agreement(line: string, kept: string, lineSuffix: string): number {
    const unwritten = line.slice(kept.length);
    const endsLine = isBlank(lineSuffix) || (!holdsCode(this.surface, lineSuffix) && !this.gate.quoteAt(kept));
    if (unwritten === (endsLine ? '' : lineSuffix.trimEnd())) return Number.MAX_SAFE_INTEGER;
    const length = commonPrefixLength(unwritten, lineSuffix);
    const cutsWord = splitsWord(line, kept.length) || splitsWord(unwritten, length) || splitsWord(lineSuffix, length);
    return endsLine || cutsWord || isBlank(lineSuffix.slice(0, length)) ? 0 : length;
  }

  private closerFollows(replace: number): boolean {
    const { lineSuffix, following } = this.gate.site;
    let text = lineSuffix.slice(replace);
    for (let index = 0; isBlank(text) && index < following.count; index++) text = following.text(index);
    const { closers, quotes } = this.surface;
    const next = text.trimStart()[0] ?? '\n';
    return `${closers}:`.includes(next) || (!isBlank(lineSuffix.slice(replace)) && quotes.includes(next));
  }
}
