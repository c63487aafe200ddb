/** Follows a written text as an editor's auto-closing would: what it has opened, and which closers it has typed over. */
import type { StopGate } from '../documents/stop-gate';
import { skim } from '../syntax/skim';
import { isBlank, leadingSpace } from '../syntax/text';
import type { CompletionConstraint } from './constraint';

interface Opened {
  closer: string;
  /** Where its opener ends in the text. */
  at: number;
  outer: Opened | null;
}

interface Balance {
  opened: Opened | null;
  /** How much of the line's rest the text has typed over. */
  replace: number;
  /** How many of the user's brackets and quotes it has closed. */
  closed: number;
  inString: boolean;
}

export class Closers {
  private readonly balances = new WeakMap<CompletionConstraint, Balance>();
  /** Innermost first, those that the cursor's line has open before the cursor. */
  private readonly usersOwn: string[] = [];

  constructor(private readonly gate: StopGate) {
    const { surface } = gate.reader.automaton.tables;
    const { brackets, quote } = skim(surface, gate.site.linePrefix, gate.site.quote);
    for (const bracket of brackets) {
      if (surface.openers.includes(bracket)) this.usersOwn.unshift(surface.closers[surface.openers.indexOf(bracket)]);
      else this.usersOwn.shift();
    }
    if (quote) this.usersOwn.unshift(quote);
  }

  balanceOf(written: CompletionConstraint): Balance {
    if (!this.balances.has(written)) this.balances.set(written, this.follow(written));
    return this.balances.get(written)!;
  }

  /**
   * What may follow the text to close it, likeliest first: its own closers; those and the ones that the user's line
   * lacks; and all but the outermost, which may stand below already.
   */
  optionsAfter(written: CompletionConstraint): string[] {
    const { opened, replace, closed } = this.balanceOf(written);
    const lines = this.gate.site.linePrefix + written.text;
    const own: string[] = [];
    for (let one = opened, inner = written.text.length; one; inner = one.at, one = one.outer) {
      // A bracket that ends its line is closed on a line of its own.
      const lineStart = lines.lastIndexOf('\n', this.gate.site.linePrefix.length + one.at - 1) + 1;
      const endsLine = one.at < inner && written.text[one.at] === '\n';
      own.push((endsLine ? `\n${leadingSpace(lines.slice(lineStart))}` : '') + one.closer);
    }
    const lacking = isBlank(this.gate.site.lineSuffix.slice(replace)) ? this.usersOwn.slice(closed).join('') : '';
    return [...new Set([own.join(''), own.join('') + lacking, own.slice(0, -1).join('')])];
  }

  private follow(written: CompletionConstraint): Balance {
    const { automaton, parserState } = written.grammarConstraint!;
    const inString = automaton.inString(parserState);
    if (!written.previous) return { opened: null, replace: 0, closed: 0, inString };
    const earlier = this.balanceOf(written.previous);
    const { openers, closers, quotes } = automaton.tables.surface;
    const character = written.text.at(-1)!;
    const isQuote = quotes.some((quote) => quote.startsWith(character)) && inString !== earlier.inString;
    const same = { ...earlier, inString };
    if (written.inComment) return same;
    if (isQuote ? inString : openers.includes(character) && !inString) {
      const closer = isQuote ? character : closers[openers.indexOf(character)];
      return { ...same, opened: { closer, at: written.text.length, outer: earlier.opened } };
    }
    if (!isQuote && (!closers.includes(character) || earlier.inString)) return same;
    if (earlier.opened) return { ...same, opened: earlier.opened.outer };
    const rest = this.gate.site.lineSuffix.slice(earlier.replace, this.gate.replaceable);
    const typedOver = rest.trimStart().startsWith(character) ? rest.indexOf(character) + 1 : 0;
    return { ...same, replace: earlier.replace + typedOver, closed: earlier.closed + 1 };
  }
}
