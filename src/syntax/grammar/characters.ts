/** Sets of code points, and their division into the classes that the lexer tells apart. */
import { GrammarError } from './syntax';

/** Sorted bounds: the set holds `[bounds[0], bounds[1])`, `[bounds[2], bounds[3])` and so on. */
export type CharacterSet = number[];

/** Lone surrogates are no characters, and belong to no set. */
const SCALAR_RANGES = [
  [0, 0xd800],
  [0xe000, 0x110000],
];

const known = new Map<string, CharacterSet>();
let alphabets: string[] | undefined;

/** Reads a `[…]` class with the regular expression engine, which knows the Unicode properties. */
export function readClass(source: string, line: number): CharacterSet {
  const set = known.get(source) ?? scan(compileClass(source, line));
  known.set(source, set);
  return set;
}

function scan(pattern: RegExp): CharacterSet {
  alphabets ??= SCALAR_RANGES.map(([from, to]) =>
    Array.from({ length: to - from }, (_, index) => String.fromCodePoint(from + index)).join(''),
  );
  return alphabets.flatMap((alphabet) =>
    [...alphabet.matchAll(pattern)].flatMap(([run]) => [
      run.codePointAt(0)!,
      [...run.slice(-2)].at(-1)!.codePointAt(0)! + 1,
    ]),
  );
}

function compileClass(source: string, line: number): RegExp {
  try {
    return new RegExp(`${source}{1,65536}`, 'gu');
  } catch {
    throw new GrammarError(line, `${source} is no valid character class`);
  }
}

/** The index of the last bound at or below `point`, or -1. */
export function rangeIndex(bounds: ArrayLike<number>, point: number): number {
  let low = 0;
  for (let high = bounds.length; low < high;) {
    const middle = (low + high) >> 1;
    if (bounds[middle] <= point) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function contains(set: CharacterSet, point: number): boolean {
  return rangeIndex(set, point) % 2 === 0;
}

export function subtract(set: CharacterSet, excluded: CharacterSet): CharacterSet {
  const result: CharacterSet = [];
  for (const point of allBounds([set, excluded])) {
    const inside = contains(set, point) && !contains(excluded, point);
    if (inside !== (result.length % 2 === 1)) result.push(point);
  }
  return result;
}

export interface Partition {
  rangeStarts: number[];
  rangeClasses: number[];
  /** One code point of each class. */
  samples: number[];
}

export function partition(sets: CharacterSet[]): Partition {
  const distinct = [...new Map(sets.map((set) => [set.join(), set])).values()];
  const classes = new Map<string, number>();
  const samples: number[] = [];
  const rangeStarts = allBounds(distinct);
  const rangeClasses = rangeStarts.map((point) => {
    const membership = distinct.map((set) => Number(contains(set, point))).join('');
    if (!classes.has(membership)) classes.set(membership, samples.push(point) - 1);
    return classes.get(membership)!;
  });
  return { rangeStarts, rangeClasses, samples };
}

function allBounds(sets: CharacterSet[]): number[] {
  return [...new Set([0, ...sets.flat()])].sort((a, b) => a - b);
}
