/** Compiles token patterns to one deterministic automaton, with a start state for each set of tokens. */
import { contains, partition, readClass, subtract, type CharacterSet } from './characters';
import { GrammarError, type Expression, type GrammarSyntax } from './syntax';
import type { LexerTables } from './tables';
import { bodyOf } from './templates';

export interface TokenPattern {
  terminal: number;
  pattern: Expression;
  /** Where it is defined. */
  line: number;
  /** A keyword hides the other tokens that match the same text. */
  reserved: boolean;
  /** It ends at its first match. */
  shortest: boolean;
}

interface PatternNode {
  id: number;
  owner: TokenPattern;
  free: PatternNode[];
  edge?: { set: CharacterSet; since: number; target: PatternNode };
  accepts?: TokenPattern;
}

/** The oldest version in which the text so far leads to each node. */
type Needs = Map<PatternNode, number>;

const MAX_NESTING = 50;
const MAX_STATES = 5000;
const MAX_NODES = 100_000;

export function buildLexer(
  syntax: GrammarSyntax,
  tokenSets: TokenPattern[][],
): { tables: LexerTables; starts: number[] } {
  const patterns = new Patterns(syntax);
  const entries = new Map([...new Set(tokenSets.flat())].map((token) => [token, patterns.add(token)]));
  const { rangeStarts, rangeClasses, samples } = partition(
    patterns.nodes.flatMap(({ edge }) => (edge ? [edge.set] : [])),
  );

  const states = new Map<string, { index: number; nodes: PatternNode[]; needs: Needs; since: number }>();
  const stateFor = (seeds: [PatternNode, number][]): number => {
    const needs = closure(seeds);
    const reached = [...needs.keys()].filter((node) => node.edge ?? node.accepts).sort((a, b) => a.id - b.id);
    const over = reached.flatMap(({ accepts }) => (accepts?.shortest ? accepts : []));
    const nodes = reached.filter(({ owner, accepts }) => accepts ?? !over.includes(owner));
    // What all readings need is asked of this character. What only some need waits until the others have failed.
    const since = leastOf(nodes, needs);
    for (const node of nodes) if (needs.get(node) === since) needs.set(node, 0);
    const key = `${since}:${nodes.map((node) => `${node.id} ${needs.get(node)}`).join()}`;
    if (!states.has(key)) states.set(key, { index: states.size, nodes, needs, since });
    if (states.size > MAX_STATES)
      throw new GrammarError(nodes[0].owner.line, `the tokens need more than ${MAX_STATES} lexer states`);
    return states.get(key)!.index;
  };
  stateFor([]);
  const starts = tokenSets.map((tokens) => stateFor(tokens.map((token) => [entries.get(token)!, 0])));

  const tables: LexerTables = {
    rangeStarts,
    rangeClasses,
    classCount: samples.length,
    next: new Uint16Array(),
    accepts: [],
    reaches: [],
    since: [],
    endsSince: [],
  };
  const next: number[] = [];
  for (const { nodes, needs, since } of states.values()) {
    for (const point of samples) {
      const leaving = nodes.filter(({ edge }) => edge && contains(edge.set, point));
      next.push(stateFor(leaving.map((node) => [node.edge!.target, Math.max(node.edge!.since, needs.get(node)!)])));
    }
    const matched = nodes.filter(({ accepts }) => accepts);
    const reserved = matched.filter(({ accepts }) => accepts!.reserved);
    const spelt = reserved.length ? reserved : matched;
    tables.accepts.push(spelt.map(({ accepts }) => accepts!.terminal));
    tables.since.push(since);
    tables.endsSince.push(leastOf(spelt, needs));
  }
  tables.next = Uint16Array.from(next);
  tables.reaches = findReaches(tables);
  return { tables, starts };
}

function closure(seeds: [PatternNode, number][]): Needs {
  const needs: Needs = new Map();
  const open = [...seeds];
  for (const [node, version] of open) {
    if ((needs.get(node) ?? Infinity) <= version) continue;
    needs.set(node, version);
    for (const other of node.free) open.push([other, version]);
  }
  return needs;
}

function leastOf(nodes: PatternNode[], needs: Needs): number {
  return nodes.length ? nodes.reduce((least, node) => Math.min(least, needs.get(node)!), Infinity) : 0;
}

function findReaches({ next, accepts, classCount }: LexerTables): number[][] {
  const successors = accepts.map((_, state) => new Set(next.slice(state * classCount, (state + 1) * classCount)));
  return accepts.map((_, state) => {
    const visited = new Set([state]);
    for (const other of visited) successors[other].forEach((successor) => visited.add(successor));
    return [...new Set([...visited].flatMap((other) => accepts[other]))];
  });
}

/** The non-deterministic automaton, built from each pattern's end towards its start. */
class Patterns {
  readonly nodes: PatternNode[] = [];
  private owner!: TokenPattern;

  constructor(private readonly syntax: GrammarSyntax) {}

  add(token: TokenPattern): PatternNode {
    this.owner = token;
    const end = this.node({ accepts: token });
    const entry = this.build(token.pattern, end, 0, 0);
    if (closure([[entry, 0]]).has(end)) throw new GrammarError(token.line, 'a token matches the empty text');
    return entry;
  }

  private node(fields: Partial<PatternNode>): PatternNode {
    if (this.nodes.length === MAX_NODES) throw new GrammarError(this.owner.line, 'the tokens are too long');
    const node: PatternNode = { id: this.nodes.length, owner: this.owner, free: [], ...fields };
    this.nodes.push(node);
    return node;
  }

  private build(pattern: Expression, target: PatternNode, since: number, nesting: number): PatternNode {
    const build = (part: Expression, after: PatternNode): PatternNode => this.build(part, after, since, nesting);
    switch (pattern.kind) {
      case 'literal':
        return [...pattern.text].reduceRight(
          (after, character) => this.node({ edge: { set: single(character), since, target: after } }),
          target,
        );
      case 'class':
      case 'except':
        return this.node({ edge: { set: this.characterSet(pattern), since, target } });
      case 'name':
        if (nesting > MAX_NESTING) throw new GrammarError(pattern.line, `the token ${pattern.name} holds itself`);
        return this.build(bodyOf(this.syntax, pattern), target, since, nesting + 1);
      case 'sequence':
        return pattern.parts.reduceRight((after, part) => build(part, after), target);
      case 'choice':
        return this.node({ free: pattern.parts.map((part) => build(part, target)) });
      case 'optional':
        return this.node({ free: [build(pattern.body, target), target] });
      case 'repeat': {
        const again = this.node({ free: [target] });
        const entry = build(pattern.body, again);
        again.free.push(entry);
        return entry;
      }
      case 'since':
        return this.build(pattern.body, target, pattern.version, nesting);
      default:
        throw new GrammarError(pattern.line, 'this mark belongs in a rule, not in a token');
    }
  }

  private characterSet(pattern: Expression): CharacterSet {
    if (pattern.kind === 'class') return readClass(pattern.source, pattern.line);
    if (pattern.kind === 'except')
      return subtract(this.characterSet(pattern.body), this.characterSet(pattern.excluded));
    if (pattern.kind === 'literal' && [...pattern.text].length === 1) return single(pattern.text);
    throw new GrammarError(pattern.line, 'both sides of - must be a [class] or one character');
  }
}

function single(character: string): CharacterSet {
  const point = character.codePointAt(0)!;
  return [point, point + 1];
}
