/** Ends statements and blocks that the text left open. */
import type { Automaton } from '../../syntax/automaton';
import type { Indentation, OpenRule } from '../../syntax/grammar/tables';
import { deeperLevel } from '../../syntax/layout';
import {
  LINE_START,
  addFork,
  makeFork,
  type Fork,
  type ParserState,
  type Stack,
  type Width,
} from '../../syntax/parser-state';
import { finishings } from '../open-rules';

export class IndentedRecovery {
  private readonly indentation: Indentation;

  constructor(private readonly automaton: Automaton) {
    this.indentation = automaton.tables.indentation!;
  }

  /** Ends the open statement in the fewest steps. It keeps its kind, so a broken header still takes its block. */
  closeStatement(parserState: ParserState): ParserState {
    const { parser } = this.automaton;
    const [{ stack, level, margin }] = parserState;
    if (margin) return parserState.map((fork) => makeFork(fork.stack, fork.level, 0, LINE_START));
    for (const finished of this.statementEnds(stack)) {
      const closed = parser.shift(finished, this.indentation.newline);
      if (closed.length) return this.supplyLines(closed.map((ended) => makeFork(ended, level, 0, LINE_START)));
    }
    return this.automaton.start;
  }

  /** If its first word was wrong, no statement has begun, and one of a single token stands in. */
  private *statementEnds(stack: Stack): Generator<Stack> {
    const { parser, tables } = this.automaton;
    yield* this.finishings(stack, true);
    for (const finished of this.finishings(stack, false))
      for (const terminal of tables.terminalNames.keys()) yield* parser.shift(finished, terminal);
  }

  /** Ends the margin at `width`, taking whole missing lines as written: a block's body, a handler, a definition. */
  alignSupplying(parserState: ParserState, width: Width): ParserState {
    const { layout } = this.automaton;
    const deeper = parserState.filter(({ level }) => width.columns > level.columns);
    if (deeper.length) return deeper.flatMap((fork) => layout.align(fork, width));
    return this.dedentTo(parserState, width).flatMap((fork) => layout.align(fork, width));
  }

  /** Ends the margin at a width that fits no block. The line joins the innermost block that it is not left of. */
  alignStray(parserState: ParserState, width: Width): ParserState {
    return this.dedentTo(parserState, width).map(({ stack, level }) =>
      makeFork(stack, width.columns > level.columns ? deeperLevel(level, width, true) : level, 0, null),
    );
  }

  private dedentTo(parserState: ParserState, width: Width): ParserState {
    const results: Fork[] = [];
    const inside = [...parserState];
    for (const fork of inside) {
      const { stack, level, margin } = fork;
      for (const finished of this.finishings(stack, false)) {
        if (level.columns <= width.columns) {
          addFork(results, makeFork(finished, level, 0, margin));
          continue;
        }
        const outside = level.stray ? [finished] : this.automaton.parser.shift(finished, this.indentation.dedent);
        for (const below of outside) addFork(inside, makeFork(below, level.outer!, 0, margin));
      }
    }
    return results;
  }

  private supplyLines(parserState: ParserState): ParserState {
    return this.dedentTo(parserState, parserState[0].level);
  }

  /** Within the current block. */
  private finishings(start: Stack, partly: boolean): Generator<Stack> {
    const { indent, dedent } = this.indentation;
    const staysInBlock = (_: Stack, [, , ...rest]: OpenRule): boolean =>
      !rest.includes(dedent) || rest.includes(indent);
    return finishings(this.automaton.parser, start, partly, staysInBlock);
  }
}
