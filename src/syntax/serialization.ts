/** A parser state as a flat array, for sending to another process however deep its stack is. */
import type { Parser } from './parser';
import { makeFork, type Fork, type Level, type ParserState, type Stack } from './parser-state';

export function flatten(parserState: ParserState): number[] {
  return parserState.flatMap(({ stack, level, gap, margin, token, rivals }) => {
    const states: number[] = [];
    for (let node: Stack = stack; node.below; node = node.below) states.push(node.state);
    const levels: number[][] = [];
    for (let open: Level | null = level; open; open = open.outer) {
      levels.push([open.columns, open.characters, Number(open.stray)]);
    }
    const marginFields = margin ? [margin.columns, margin.characters, Number(margin.pinned)] : [];
    const sections = [states.reverse(), levels.reverse().flat(), marginFields, [gap, token, ...rivals]];
    return sections.flatMap((section) => [section.length, ...section]);
  });
}

export function unflatten(parser: Parser, flat: number[]): ParserState {
  let index = 0;
  const section = (): number[] => flat.slice(index + 1, (index += flat[index] + 1));
  const forks: Fork[] = [];
  while (index < flat.length) {
    const stack = section().reduce((below, state) => parser.push(below, state), parser.bottom);
    let level: Level | null = null;
    for (let fields = section(), count = 0; count * 3 < fields.length; count++) {
      const [columns, characters, stray] = fields.slice(count * 3);
      level = { columns, characters, outer: level, count, stray: stray === 1 };
    }
    const [columns, characters, pinned] = section();
    const margin = columns === undefined ? null : { columns, characters, pinned: pinned === 1 };
    const [gap, token, ...rivals] = section();
    forks.push(makeFork(stack, level!, gap, margin, token, rivals));
  }
  return forks;
}
