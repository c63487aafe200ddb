/** Python's statements as a tree. It knows their structure, and leaves the rest of the syntax to the automaton. */
import type { CodeTree, StatementKind, StatementNode } from '../../../src/languages/code-tree';
import { words } from '../../tree';
import { definedIn, keywordOf, parametersOf, variablesIn } from '../bindings';
import { isPlainString, HEADERS, splitAt, tokenize, type LogicalLine, type Token } from '../tokens';

const CLAUSES = words('elif else except finally');

/** Null if a block, a string or a bracket is not whole, or a line stands left of the first. */
export function treeOf(code: string): CodeTree | null {
  const read = tokenize(code);
  if (!read.isWhole) return null;
  const reader = new BlockReader(code, read.lines);
  const statements = read.lines.length ? reader.block(0, true) : [];
  if (!statements || reader.depths.size < read.lines.length) return null;
  const strings = read.lines
    .flatMap(({ tokens }) => stringsIn(tokens))
    .map(({ from, to }) => ({ from, to, isDocstring: reader.docstrings.has(from) }));
  return { statements, comments: read.comments, strings, depths: reader.depths };
}

class BlockReader {
  readonly depths = new Map<number, number>();
  /** The offsets of those in functions and classes. */
  readonly docstrings = new Set<number>();
  private next = 0;

  constructor(
    private readonly code: string,
    private readonly lines: LogicalLine[],
  ) {}

  /** The lines that have the margin of the next one. */
  block(depth: number, mayHaveDocstring: boolean): StatementNode[] | null {
    const { margin } = this.lines[this.next];
    const statements: StatementNode[] = [];
    while (this.lines[this.next]?.margin === margin) {
      const { tokens } = this.lines[this.next];
      const isCompound = HEADERS.has(tokens[0].text) || tokens[0].text === '@' || tokens.at(-1)!.text === ':';
      const read = isCompound
        ? this.compound(depth)
        : this.simple(this.take(depth), mayHaveDocstring && statements.length === 0);
      if (!read) return null;
      statements.push(...read);
    }
    const [first] = statements;
    if (depth > 0 && first?.kind === 'prologue') this.docstrings.add(first.from);
    return statements;
  }

  private take(depth: number): Token[] {
    const { start, tokens } = this.lines[this.next++];
    this.depths.set(start, depth);
    return tokens;
  }

  private simple(tokens: Token[], mayBeDocstring: boolean): StatementNode[] {
    return splitAt(tokens, ';')
      .filter(({ length }) => length > 0)
      .map((own, index) => {
        const defined = textsOf(definedIn(own));
        const kind = specialKindOf(own, mayBeDocstring && index === 0) ?? (defined.length ? 'variable' : 'other');
        const names = kind === 'prologue' ? [] : defined.filter((name) => name !== '*');
        const reads = (): string[] => textsOf(variablesIn(own));
        return { from: own[0].from, to: own.at(-1)!.to, kind, names, parameters: [], blocks: [], reads };
      });
  }

  private compound(depth: number): StatementNode[] | null {
    const { margin, tokens: firstLine } = this.lines[this.next];
    const nextWord = (): string =>
      this.lines[this.next]?.margin === margin ? this.lines[this.next].tokens[0].text : '';
    const headers: Token[] = [];
    while (nextWord() === '@') headers.push(...this.take(depth));
    if (nextWord() === '' || CLAUSES.has(nextWord())) return null;
    const opening = this.lines[this.next].tokens;
    const kind = keywordOf(opening) === 'def' ? 'function' : keywordOf(opening) === 'class' ? 'class' : 'other';
    const defined = kind === 'other' ? [] : definedIn(opening);
    const blocks: StatementNode['blocks'] = [];
    do {
      const tokens = this.take(depth);
      const [header] = splitAt(tokens, ':');
      const inline = tokens.slice(header.length + 1);
      const below = this.lines[this.next]?.margin ?? '';
      const statements = inline.length
        ? this.simple(inline, kind !== 'other')
        : below.length > margin.length && this.block(depth + 1, kind !== 'other');
      if (!statements || statements.length === 0 || header.length === tokens.length) return null;
      headers.push(...header.filter((token) => !defined.includes(token)));
      blocks.push({ from: tokens[header.length].to, to: statements.at(-1)!.to, statements });
    } while (CLAUSES.has(nextWord()));

    const parameters = textsOf(parametersOf(opening));
    const inner = blocks.flatMap(({ statements }) => statements);
    const reads = (): string[] => {
      const declared = inner.filter(({ from }) => this.code.startsWith('global ', from)).flatMap((one) => one.reads());
      const own = [...parameters, ...(kind === 'function' ? inner.flatMap(({ names }) => names) : [])];
      const all = [...textsOf(variablesIn(headers)), ...inner.flatMap((one) => one.reads())];
      return all.filter((one) => declared.includes(one) || !own.includes(one));
    };
    const names = textsOf(defined);
    return [{ from: firstLine[0].from, to: blocks.at(-1)!.to, kind, names, parameters, blocks, reads }];
  }
}

function specialKindOf(tokens: Token[], mayBeDocstring: boolean): StatementKind | null {
  const text = textsOf(tokens).join(' ');
  const isText = (token: Token): boolean => isPlainString(token) || (token.text === '(' && isAllText(token.inside));
  const isAllText = (list: Token[]): boolean => list.length > 0 && list.every(isText);
  if ((mayBeDocstring && isAllText(tokens)) || /^from __future__ /.test(text)) return 'prologue';
  if (/^(pass|\.\.\.|raise NotImplementedError( \()?)$/.test(text)) return 'placeholder';
  return /^(import|from) /.test(text) ? 'import' : null;
}

const textsOf = (tokens: Token[]): string[] => tokens.map(({ text }) => text);

/** Those in the fields of an f-string are a part of it. */
function stringsIn(tokens: Token[]): Token[] {
  return tokens.flatMap((token) => (token.text === '"' ? token : stringsIn(token.inside)));
}
