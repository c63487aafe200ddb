/**
 * The statements of a piece of code, by its brackets and separators alone. Whether they are valid is left to the
 * automaton, which judges them at their place.
 */
import type { Block, CodeTree, StatementNode, TextRange } from '../../../src/languages/code-tree';

export interface Separation {
  /** Matches a string or a character. */
  string: RegExp;
  /** What ends a statement, beside a `;` and a block: a line's end as in Go, or the end of its block as in Rust. */
  endsAt?: 'line' | 'block';
  /** Tells the kind and the names of a statement by its text. */
  classify(text: string): Pick<StatementNode, 'kind' | 'names' | 'parameters'>;
}

/** A token, or a bracket with all that it holds. */
interface Token extends TextRange {
  text: string;
  inner?: Token[];
}

const MAX_DEPTH = 200;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const GOES_ON = /^(else|catch|finally|as|[.,;?:=]|[+/%^>]|&&|\|\|)$/;
const NO_RESULT = /\b(void|async\s+(Value)?Task)\s/;
const WORD = /^[\p{ID_Start}_]/u;

/** Null if a bracket or a string is open, or the last statement lacks its end. */
export function treeOf(code: string, separation: Separation): CodeTree | null {
  const tokens = new RegExp(
    String.raw`(?<comment>//.*|/\*[^]*?\*/|^[ \t]*#(?![!\[]).*)|(?<string>${separation.string.source})|[\p{ID_Continue}$]+|/\*|::|&&|\|\||\+\+|--|\S`,
    'gmu',
  );
  const tree: CodeTree = { statements: [], comments: [], strings: [], depths: new Map() };
  const open: Token[] = [{ from: 0, to: 0, text: '', inner: [] }];
  for (const { 0: text, index: from, groups } of code.matchAll(tokens)) {
    const token: Token = { from, to: from + text.length, text };
    if (groups!.comment) tree.comments.push(token);
    else if (/^(["`]|\/\*)$/.test(text) || open.length > MAX_DEPTH) return null;
    else if (/^[)\]}]$/.test(text)) {
      if (CLOSERS[open.at(-1)!.text] !== text) return null;
      open.pop()!.to = token.to;
    } else {
      if (groups!.string) tree.strings.push({ from, to: token.to, isDocstring: false });
      open.at(-1)!.inner!.push(token);
      if (Object.hasOwn(CLOSERS, text)) open.push(Object.assign(token, { inner: [] }));
    }
  }
  const top = open[0].inner!;
  const isEnded = /^[;{]$/.test(top.at(-1)?.text ?? ';');
  if (open.length > 1 || (!isEnded && (!separation.endsAt || isProse(code, top)))) return null;
  tree.statements = new Splitter(code, separation).statements(top);
  return !isEnded && tree.statements.at(-1)!.kind === 'function' ? null : tree;
}

/** Prose has no end either, and is told from an expression by its many words in a row on one line. */
function isProse(code: string, tokens: Token[]): boolean {
  const shown = tokens.map(({ text, from }, index) => {
    const gap = code.slice(tokens[index - 1]?.to ?? from, from).includes('\n') ? '\n' : ' ';
    return gap + (/["`]/.test(text) ? '""' : text);
  });
  return /\b\p{L}+( \p{Ll}+){4}|\p{L} ?[.:!]$/u.test(shown.join(''));
}

class Splitter {
  constructor(
    private readonly code: string,
    private readonly separation: Separation,
  ) {}

  statements(tokens: Token[]): StatementNode[] {
    const runs: Token[][] = [[]];
    tokens.forEach((token, index) => {
      runs.at(-1)!.push(token);
      if (this.ends(runs.at(-1)!, tokens.at(index + 1))) runs.push([]);
    });
    return runs.filter(({ length }) => length).map((run) => this.statement(run));
  }

  private ends(run: Token[], next: Token | undefined): boolean {
    const [first, last] = [run[0].text, run.at(-1)!];
    if (!next) return true;
    if (/^(case|default)$/.test(first) && last.text === ':') return true;
    if (first === '#' && run[1]?.text === '!') return last.text === '[';
    if (this.separation.endsAt === 'line') {
      if (last.text === ';') return !/^(if|for|switch)$/.test(first);
      const mayEnd = last.inner !== undefined || /[\p{ID_Continue}"'`]$|^(\+\+|--)$/u.test(last.text);
      return mayEnd && this.code.slice(last.to, next.from).includes('\n');
    }
    if (first === 'do' && next.text === 'while' && run.length === 2) return false;
    return last.text === ';' ? next.text !== 'else' : last.text === '{' && !GOES_ON.test(next.text);
  }

  private statement(run: Token[]): StatementNode {
    const [{ from }, { to }] = [run[0], run.at(-1)!];
    const own = /^(case|default)$/.test(run[0].text) && run.at(-1)!.text === ':';
    const described = own
      ? { kind: 'clause' as const, names: [], parameters: [] }
      : this.separation.classify(this.code.slice(from, to));
    const reads = (): string[] => wordsIn(run).filter((word) => !described.parameters.includes(word));
    const arrow = described.kind === 'function' ? run.findIndex(({ from }) => this.code.startsWith('=>', from)) : -1;
    if (arrow >= 0 && run.length > arrow + 2)
      return { from, to, ...described, blocks: [this.arrowBody(run, arrow)], reads };
    const braces = run.filter(({ text }) => text === '{');
    // The braces before a function's last are those of its types.
    const blocks = (described.kind === 'function' ? braces.slice(-1) : braces).map((brace): Block => ({
      from: brace.from + 1,
      to: brace.to - 1,
      statements: this.statements(brace.inner!),
    }));
    return { from, to, ...described, blocks, reads };
  }

  /** The body of a function such as `int F() => 1;`. The arrow is two tokens. */
  private arrowBody(run: Token[], arrow: number): Block {
    const value = run.slice(arrow + 2);
    const givesNothing = value[0].text === 'throw' || NO_RESULT.test(this.code.slice(run[0].from, run[arrow].from));
    const range = { from: run[arrow + 1].to, to: value.at(-1)!.to };
    return { ...range, statements: [this.statement(value)], around: [givesNothing ? '' : 'return ', ''] };
  }
}

function wordsIn(tokens: Token[]): string[] {
  return tokens.flatMap(({ text, inner }, index) =>
    inner ? wordsIn(inner) : WORD.test(text) && tokens[index - 1]?.text !== '.' ? [text] : [],
  );
}
