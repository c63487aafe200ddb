/** Python's statements as a tree. It knows their structure, and leaves the rest of the syntax to the automaton. */
import type { CodeTree, StatementKind, StatementNode } from '../../../src/languages/code-tree';
import { words } from '../../tree';
import { HEADERS, isName } from '../outline';
import { logicalLines, type LogicalLine, type Token } from './tokens';

const CLAUSES = words('elif else except finally');

/** Null if a block, a string or a bracket is not whole, or a line stands left of the first. */
export function treeOf(code: string): CodeTree | null {
  const read = logicalLines(code);
  if (!read) return null;
  const reader = new BlockReader(code, read.lines);
  const statements = read.lines.length ? reader.block(0, true) : [];
  if (!statements || reader.depths.size < read.lines.length) return null;
  const strings = read.lines
    .flatMap(({ tokens }) => tokens.filter(({ text }) => text === '"'))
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
        const kind = kindOf(own, this.code, mayBeDocstring && index === 0);
        const names = kind === 'import' ? importedBy(own) : kind === 'variable' ? assignedBy(own) : [];
        const reads = (): string[] => variablesIn(own, this.code);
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
    const [word, name, ...signature] = this.lines[this.next].tokens.filter(({ text }) => text !== 'async');
    const kind = word?.text === 'def' ? 'function' : word?.text === 'class' ? 'class' : 'other';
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
      headers.push(...header.filter((token) => kind === 'other' || token !== name));
      blocks.push({ from: tokens[header.length].to, to: statements.at(-1)!.to, statements });
    } while (CLAUSES.has(nextWord()));

    const parameters = kind === 'function' ? parametersIn(signature) : [];
    const inner = blocks.flatMap(({ statements }) => statements);
    const reads = (): string[] => {
      const declared = inner.filter(({ from }) => this.code.startsWith('global ', from)).flatMap((one) => one.reads());
      const own = [...parameters, ...(kind === 'function' ? inner.flatMap(({ names }) => names) : [])];
      const all = [...variablesIn(headers, this.code), ...inner.flatMap((one) => one.reads())];
      return all.filter((one) => declared.includes(one) || !own.includes(one));
    };
    const names = kind === 'other' ? [] : [name.text];
    return [{ from: firstLine[0].from, to: blocks.at(-1)!.to, kind, names, parameters, blocks, reads }];
  }
}

/** Outside all brackets. */
function splitAt(tokens: Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator && token.nesting === 0) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

function kindOf(tokens: Token[], code: string, mayBeDocstring: boolean): StatementKind {
  const outer = tokens.flatMap(({ text, nesting }) => (nesting ? [] : text)).join(' ');
  const isText = ({ text, from }: Token): boolean => text === '"' && /^[rRuU]?['"]/.test(code.slice(from, from + 2));
  const bare = tokens.filter(({ text }) => text !== '(' && text !== ')');
  if (mayBeDocstring && bare.length > 0 && bare.every(isText)) return 'prologue';
  if (/^from __future__ /.test(outer)) return 'prologue';
  if (/^(pass|\.\.\.|raise NotImplementedError( \( \))?)$/.test(outer)) return 'placeholder';
  if (/^(import|from) /.test(outer)) return 'import';
  return assignedBy(tokens).length ? 'variable' : 'other';
}

function assignedBy(tokens: Token[]): string[] {
  if (tokens[0].text === 'type' && isName(tokens[1])) return [tokens[1].text];
  if (isName(tokens[0]) && tokens[0].text !== 'lambda' && tokens[1]?.text === ':') return [tokens[0].text];
  const isPattern = (target: Token[]): boolean =>
    target.every(
      (token, index) => token.text !== '.' && (!isName(token) || /^[,)]?$/.test(target[index + 1]?.text ?? '')),
    );
  const targets = splitAt(tokens, '=').slice(0, -1).filter(isPattern);
  return targets.flatMap((target) => target.filter(isName).map(({ text }) => text));
}

function importedBy(tokens: Token[]): string[] {
  const list = tokens.slice(tokens.findIndex(({ text }) => text === 'import'));
  return list
    .filter((token, index) => index > 0 && isName(token) && token.text !== 'as')
    .filter((token) => list[list.indexOf(token) - 1].text !== '.' && list[list.indexOf(token) + 1]?.text !== 'as')
    .map(({ text }) => text);
}

function parametersIn(signature: Token[]): string[] {
  const start = signature.findIndex(({ text, nesting }) => text === '(' && nesting === 0);
  const end = signature.findIndex(({ text, nesting }) => text === ')' && nesting === 0);
  const inside = signature.slice(start + 1, end).map((token) => ({ ...token, nesting: token.nesting - 1 }));
  return splitAt(inside, ',').flatMap((parameter) => parameter.find(isName)?.text ?? []);
}

/** No attributes, and no keywords of calls. Any word of an f-string may be in one of its fields. */
function variablesIn(tokens: Token[], code: string): string[] {
  return tokens.flatMap((token, index) => {
    const text = code.slice(token.from, token.to);
    if (token.text === '"') return /^r?[ft]/i.test(text) ? (text.match(/\p{XID_Continue}+/gu) ?? []) : [];
    const isKeyword = token.nesting > 0 && tokens[index + 1]?.text === '=';
    return isName(token) && tokens[index - 1]?.text !== '.' && !isKeyword ? text : [];
  });
}
