/** Ends statements and blocks that the text left open. */
import type { Indentation, OpenRule } from '../../grammar/tables';
import type { Automaton } from '../automaton';
import { LINE_START, addFork, makeFork, type Configuration, type Fork, type Stack, type Width } from '../configuration';
import { finishings } from '../finishings';
import { deeperLevel } from '../layout';

export class Repair {
  private readonly indentation: Indentation;

  constructor(private readonly automaton: Automaton) {
    this.indentation = automaton.tables.indentation!;
  }

  /** Ends the open statement in the fewest steps. It keeps its kind, so a broken header still takes its block. */
  closeStatement(configuration: Configuration): Configuration {
    const { parser } = this.automaton;
    const [{ stack, level, margin }] = configuration;
    if (margin) return configuration.map((fork) => makeFork(fork.stack, fork.level, 0, LINE_START));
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
  alignSupplying(configuration: Configuration, width: Width): Configuration {
    const { layout } = this.automaton;
    const deeper = configuration.filter(({ level }) => width.columns > level.columns);
    if (deeper.length) return deeper.flatMap((fork) => layout.align(fork, width));
    return this.dedentTo(configuration, width).flatMap((fork) => layout.align(fork, width));
  }

  /** Ends the margin at a width that fits no block. The line joins the innermost block that it is not left of. */
  alignStray(configuration: Configuration, width: Width): Configuration {
    return this.dedentTo(configuration, width).map(({ stack, level }) =>
      makeFork(stack, width.columns > level.columns ? deeperLevel(level, width, true) : level, 0, null),
    );
  }

  private dedentTo(configuration: Configuration, width: Width): Configuration {
    const results: Fork[] = [];
    const inside = [...configuration];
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

  private supplyLines(configuration: Configuration): Configuration {
    return this.dedentTo(configuration, configuration[0].level);
  }

  /** Within the current block. */
  private finishings(start: Stack, partly: boolean): Generator<Stack> {
    const { indent, dedent } = this.indentation;
    const staysInBlock = (_: Stack, [, , ...rest]: OpenRule): boolean =>
      !rest.includes(dedent) || rest.includes(indent);
    return finishings(this.automaton.parser, start, partly, staysInBlock);
  }
}
