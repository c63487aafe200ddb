/** Syntax trees as each language's own parser reads them, to tell whether two texts mean the same. */
import { Parser } from 'acorn';
import jsx from 'acorn-jsx';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import ts from 'typescript';
import { PYTHON } from './python';

/** A text in parts. The statements within a new part are left out of its tree. */
export type Parts = [part: string, isNew: boolean][];

/** Placeholders are counted, and are not in the tree either. In a script, those are the `throw`s of the function `stub_`. */
export interface Reading {
  tree: string;
  comments: string[];
  placeholders: number;
}

const Acorn = Parser.extend(jsx());
const STUB_BODY = /(?:panic|todo!|unimplemented!|throw new \w+)\((?:"(?:TODO stub_|unimplemented|not implemented)")?\)/;
const PLACEHOLDER = /^throw new Error\(\s*['"`]not implemented/i;

/** Null for a text with an error. In Python, that includes those of `compile`. */
export function readings(language: string, texts: Parts[]): (Reading | null)[] {
  if (language !== 'python') return texts.map(language === 'typescript' ? typeScriptReading : acornReading);
  const options = { input: JSON.stringify(texts), maxBuffer: 1 << 30, encoding: 'utf8' } as const;
  return JSON.parse(execFileSync(PYTHON, [join(__dirname, 'trees.py')], options));
}

/** The parsers of Go, Java, Rust and C# give only a verdict. So the user's own text, without its placeholders, stands for the tree. */
export async function plainReadings(judge: (texts: string[]) => Promise<unknown[]>, texts: Parts[]) {
  const verdicts = await judge(texts.map((parts) => joined(parts).text));
  return texts.map((parts, index): Reading | null => {
    const pieces = joined(parts.filter(([, isNew]) => !isNew)).text.split(STUB_BODY);
    const tree = pieces.join('').replace(/[\s;]/g, '');
    return verdicts[index] ? { tree, comments: [], placeholders: pieces.length - 1 } : null;
  });
}

function joined(parts: Parts) {
  let text = '';
  const ranges = parts.flatMap(
    ([part, isNew]) => ((text += part), isNew ? [[text.length - part.length, text.length]] : []),
  );
  /** A statement may take the semicolon with which the next line starts. */
  const isNew = (start: number, end: number) =>
    ranges.some(
      ([from, to]) =>
        from <= start && start < to && (end <= to || /^(\s|\/\/.*|\/\*[^]*?\*\/)*;$/.test(text.slice(to, end))),
    );
  return { text, isNew };
}

function acornReading(parts: Parts): Reading | null {
  const { text, isNew } = joined(parts);
  for (const sourceType of ['module', 'script'] as const) {
    const onComment = [];
    let placeholders = 0;
    const isKept = (node, inStub: boolean) => {
      if (!node || node.type === 'EmptyStatement' || isNew(node.start, node.end)) return node === null;
      const isPlaceholder = inStub && PLACEHOLDER.test(text.slice(node.start, node.end));
      placeholders += Number(isPlaceholder);
      return !isPlaceholder;
    };
    const dump = (value, inStub = false): string => {
      if (Array.isArray(value)) {
        // Real files have stubs too.
        const isLone = value.filter((one) => one && !isNew(one.start, one.end)).length === 1;
        return `[${value.filter((one) => isKept(one, inStub || isLone)).map((one) => dump(one))}]`;
      }
      if (typeof value !== 'object' || value === null)
        return typeof value === 'string' ? JSON.stringify(value) : String(value);
      const isStub = inStub || (value.id ?? value.key)?.name === 'stub_';
      const fields = Object.keys(value).filter((key) => !/^(start|end|raw|sourceType)$/.test(key));
      return `{${fields.map((key) => dump(value[key], isStub))}}`;
    };
    try {
      const tree = dump(Acorn.parse(text, { ecmaVersion: 'latest', sourceType, onComment }));
      return { tree, comments: onComment.map(({ start, end }) => text.slice(start, end)), placeholders };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return null;
}

function typeScriptReading(parts: Parts): Reading | null {
  const { text, isNew } = joined(parts);
  const file = ts.createSourceFile('a.ts', text, ts.ScriptTarget.Latest);
  if (file.parseDiagnostics.length) return null;
  const comments = new Map<number, string>();
  let placeholders = 0;
  const dump = (node: ts.Node, inStub: boolean): string => {
    const start = node.getStart(file);
    for (const ranges of [ts.getLeadingCommentRanges(text, node.pos), ts.getTrailingCommentRanges(text, node.end)])
      for (const { pos, end } of ranges ?? []) comments.set(pos, text.slice(pos, end));
    if (node !== file && (ts.isEmptyStatement(node) || ts.isSemicolonClassElement(node) || isNew(start, node.end)))
      return '';
    if (inStub && ts.isThrowStatement(node) && PLACEHOLDER.test(text.slice(start))) return (placeholders++, '');
    const directives = node.statements?.slice(
      0,
      node.statements.findIndex((one) => !ts.isPrologueDirective(one)) >>> 0,
    );
    const own = directives?.filter((one) => !isNew(one.getStart(file), one.end)).length;
    let inner = '';
    node.forEachChild((child) => void (inner += dump(child, inStub || node.name?.text === 'stub_')));
    const value = node === file ? '' : (node.text ?? node.operator ?? node.flags & ts.NodeFlags.BlockScoped);
    return `${node.kind}(${own ?? ''}${JSON.stringify(value)}${inner})`;
  };
  return { tree: dump(file, false), comments: [...comments.values()], placeholders };
}
