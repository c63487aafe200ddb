/** Reads a language in which indentation means nothing. */
import { sameStack, type Fork, type ParserState, type Stack } from '../../syntax/parser-state';
import type { BlockStructure } from '../blocks';
import { IN_TOKEN, LineReader, type Checkpoint, type Edge, type LineResult } from '../line-reader';
import { bracketedBlocks } from './blocks';
import { LeftContexts } from './left-contexts';
import { BracketedRecovery } from './recovery';

export class BracketedReader extends LineReader {
  readonly blocks = 'bracketed';
  readonly structure: BlockStructure = bracketedBlocks(this);
  private readonly recovery = new BracketedRecovery(this.automaton);
  private contexts: LeftContexts | undefined;

  protected readLine({ parserState, quote }: Checkpoint, line: string, direct: ParserState): LineResult {
    const text = `${line}\n`;
    const edgeFrom = (from: ParserState): Edge | null => (quote ? null : this.edgeOf(from, text));
    if (direct.length) return { next: this.checkpointAt(direct), fault: null, edge: edgeFrom(parserState) };

    const from = quote ? null : this.recovery.restart(parserState, text);
    if (from) {
      const next = this.checkpointAt(this.automaton.readOn(from, text));
      return { next, fault: 'missing', edge: edgeFrom(from), faultNesting: from[0].stack.nesting };
    }
    const mended = this.recovery.mend(parserState, text);
    return {
      next: this.checkpointAt(mended.parserState),
      fault: mended.misplaced ? 'misplaced' : 'syntax',
      edge: edgeFrom(parserState),
      faultNesting: mended.nesting,
    };
  }

  readPart({ parserState, quote }: Checkpoint, part: string): ParserState {
    const direct = this.automaton.readOn(parserState, part);
    return direct.length || quote
      ? direct
      : this.automaton.readOn(this.recovery.restart(parserState, part) ?? [], part);
  }

  /** Whether no text before these lines could make them right. */
  isWrongInItself(lines: string[]): boolean {
    // The shortest text that lets a statement fit may lack the block that is closed after it.
    const text = lines.join('\n').replace(/;\s*\}[\s}]*$/, ';');
    return !(this.contexts ??= new LeftContexts(this.automaton)).fitSomewhere(`${text}\n`);
  }

  /** The checkpoint after a line end. */
  checkpointAt(parserState: ParserState): Checkpoint {
    const { lexer, terminalRoles } = this.automaton.tables;
    const inToken = ({ token }: Fork): boolean =>
      token !== 0 && !lexer.accepts[token].some((id) => terminalRoles[id] === 'skipped');
    return { parserState, quote: parserState.every(inToken) ? IN_TOKEN : '', skipping: false };
  }

  edgeOf(parserState: ParserState, text: string): Edge | null {
    const { automaton } = this;
    const { parser, layout, tables } = automaton;
    const forks = automaton.betweenTokens(parserState);
    const terminals = forks.length ? this.firstTerminals(forks[0], text) : [];
    const blocks = terminals.length ? automaton.blocksAt(forks) : [];
    const closes = tables.terminalRoles[terminals[0]] === 'closer';
    const block = blocks.at(0) ?? (closes ? this.blockEndedAt(forks[0].stack) : null);
    if (!block) return null;
    const { nesting } = block;
    const reached = forks.flatMap((fork) => terminals.flatMap((id) => layout.shift(fork, id)));
    if (reached.length === 0) return null;
    if (closes) return { kind: 'closes', nesting };
    const fresh = blocks.flatMap((block) => terminals.flatMap((id) => parser.shift(block, id)));
    return reached.every((stack) => fresh.some((other) => sameStack(stack, other)))
      ? { kind: 'starts', nesting }
      : null;
  }

  /** No statement can follow a block's last expression in Rust, but its closer still ends a block. */
  private blockEndedAt(top: Stack): Stack | null {
    for (let stack: Stack | null = top; stack && stack.nesting >= top.nesting; stack = stack.below)
      if (stack.nesting === top.nesting && this.automaton.holdsStatements(stack)) return stack;
    return null;
  }

  /** What the first token is that the parser sees; if it runs on past the line, what it may become. */
  private firstTerminals(fork: Fork, text: string): number[] {
    const { automaton } = this;
    const { next, accepts, reaches, classCount } = automaton.tables.lexer;
    for (let start = 0; start < text.length;) {
      let token = automaton.tables.lexerStarts[fork.stack.state];
      let [terminals, end]: [number[], number] = [[], text.length];
      for (let index = start; token !== 0 && index < text.length;) {
        const point = text.codePointAt(index)!;
        token = next[token * classCount + automaton.classOf(point)];
        index += point > 0xffff ? 2 : 1;
        if (accepts[token].length) [terminals, end] = [accepts[token], index];
      }
      if (token !== 0 && !accepts[token].length) [terminals, end] = [reaches[token], text.length];
      if (!terminals.some((id) => automaton.layout.ignores(fork, id))) return terminals;
      start = end;
    }
    return [];
  }
}
