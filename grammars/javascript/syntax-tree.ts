/** Babel's reading of an excerpt: its errors, and the names that it binds and reads. */
import { parse, type ParseError, type ParserOptions } from '@babel/parser';

/** All that is asked of a node. */
export interface Node {
  type: string;
  start: number;
  end: number;
  [field: string]: unknown;
}

export interface Parsed {
  /** Null after an error that ends the parse. `errors` then holds only the first. */
  root: Node | null;
  errors: ParseError[];
}

/** One run of the parser. */
export function parsedOnce(text: string, options: ParserOptions): Parsed & { comments?: Node[] } {
  try {
    const { program, errors, comments } = parse(text, { errorRecovery: true, ...options, attachComment: false });
    return { root: program as unknown as Node, errors: errors ?? [], comments: comments as unknown as Node[] };
  } catch (error) {
    return { root: null, errors: error instanceof SyntaxError ? [error as ParseError] : [] };
  }
}

export function parsed(text: string, options: ParserOptions): Parsed {
  const recovered = parsedOnce(text, { ...options, errorRecovery: true });
  return recovered.root ? recovered : parsedOnce(text, { ...options, errorRecovery: false });
}

const MOST_BROKEN_LINES = 3;

/** For a text that gives no tree: its reading with the lines that end the parse blanked. Those from `from` to `to` stay. */
export function parsedWithoutBrokenLines(text: string, options: ParserOptions, from: number, to: number): Parsed {
  const reach = ({ root, errors }: Parsed): number => (root ? Infinity : (errors[0]?.pos ?? 0));
  let best = { text, ...parsedOnce(text, options) };
  for (let round = 0; round < MOST_BROKEN_LINES && !best.root; round++) {
    // A line that is left unfinished shows its error on the next one.
    const places = [reach(best), best.text.slice(0, reach(best)).trimEnd().length - 1];
    const tries = places.flatMap((place) => {
      const [start, end] = [best.text.lastIndexOf('\n', place) + 1, `${best.text}\n`.indexOf('\n', place)];
      const blanked = best.text.slice(0, start).padEnd(end) + best.text.slice(end);
      return start <= to && end >= from ? [] : { text: blanked, ...parsedOnce(blanked, options) };
    });
    best = [best, ...tries].reduce((one, other) => (reach(other) > reach(one) ? other : one));
  }
  return best;
}

/** A node, with those that it lies in and the field of each that leads to it, outermost first. */
export interface Found {
  node: Node;
  path: [Node, string][];
}

export function nodesWithin(node: Node, from: number, to: number, path: Found['path'] = []): Found[] {
  if (node.end <= from || node.start >= to) return [];
  const inner = Object.entries(node).flatMap(([field, value]) =>
    [value]
      .flat()
      .filter((child): child is Node => typeof (child as Node | null)?.type === 'string')
      .flatMap((child) => nodesWithin(child, from, to, [...path, [node, field]])),
  );
  return [{ node, path }, ...inner];
}

const PATTERN_PARTS =
  /^(ObjectPattern\.properties|ArrayPattern\.elements|ObjectProperty\.value|AssignmentPattern\.left|RestElement\.argument|TSParameterProperty\.parameter)$/;

/** The field that holds an identifier, or the pattern that it is in. */
function roleOf({ path }: Found): string {
  return path.findLast(([{ type }, field]) => !PATTERN_PARTS.test(`${type}.${field}`))?.[1] ?? '';
}

export function isParameter(found: Found): boolean {
  return /^(params?|parameters)$/.test(roleOf(found));
}

/** Whether an identifier is declared, imported or exported here. */
export function isBound(found: Found): boolean {
  return isParameter(found) || /^(id|local|exported)$/.test(roleOf(found));
}

/** Whether an identifier means a variable or a type, and is no key, label or property. */
export function isRead(found: Found): boolean {
  const [parent, field] = found.path.at(-1)!;
  const isKey = /^(key|property)$/.test(field) && !parent.computed;
  const isPart =
    /^(label|imported|meta|qualifier)$/.test(field) || (parent.type === 'TSQualifiedName' && field === 'right');
  return !isKey && !isPart && !isBound(found);
}
