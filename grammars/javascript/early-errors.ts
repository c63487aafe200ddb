/** The checks that need scopes. Babel's parser makes them on an excerpt, since a whole file would hold the editor up. */
import type { ParseError, ParserOptions, ParserPlugin } from '@babel/parser';
import type { EditedView, Excerpt, LineChoice, LineSearch } from '../../src/languages/definition';
import { isBuiltIn } from './globals';
import { onlyBabelParses } from './parser-differences';
import {
  isBound,
  isParameter,
  isRead,
  nodesWithin,
  parsed,
  parsedWithoutBrokenLines,
  type Found,
  type Node,
  type Parsed,
} from './syntax-tree';

const WORD = /#?[\p{ID_Continue}$]+/gu;
const MODULE_LINE = /^[ \t]*(import\s*[\w$*{"']|export\s*[\w*{=])|\bimport\.meta\b/m;
/** Of such a line, only this part declares anything for the block that it stands in. */
const DEFINITION = /^\s*((export|default|async|abstract|declare)\s+)*(function|class)\b[^(<{]*/;
/** That of a function. */
const STRICT = /^\s+(["'])use strict\1/;
/** Only old scripts may use it so, and whoever types `let` means a declaration. */
const LET_AS_NAME = /(^|[;{(])\s*let(?![\w$])\s*([-+*%&|^<>=;,.?:()`]|\/(?!\*)|$)/;
const EXPORT_LIST = /\bexport\s*(type\s*)?\{/;
/** The nodes whose header decides what their body may hold. */
const CONTEXTS = /Function|Method$|^Class(Declaration|Expression)$|^(For\w*|While|DoWhile|Switch|Labeled|If)Statement$/;
/** Where the excerpt lacks the statement that would answer them, these say nothing. */
const UNRESOLVED = ['InvalidPrivateFieldResolution', 'ModuleExportUndefined'];
const CLASH = /Redecl|Duplicate|Dupe/;
const WRONG_TAG = /^MissingClosingTag/;

interface Reading extends Excerpt, Parsed {
  options: ParserOptions;
  /** The nodes that the suggestion has a part in. Without a `root`, they are found with the broken lines left out. */
  written: Found[];
}

export class ScopeChecker {
  private readonly readings = new WeakMap<EditedView, Reading>();

  constructor(private readonly plugins: ParserPlugin[]) {}

  addsEarlyError(view: EditedView): boolean {
    const narrow = this.narrow(view);
    if (narrow.written.some(isInvalidRegex) || LET_AS_NAME.test(view.line.text)) return true;
    if (onlyBabelParses(view, narrow, this.plugins.includes('typescript'))) return true;
    const original = this.narrow(view.original());
    const wants = linesAtStake(narrow, original);
    const widen = (own: EditedView, reading: Reading): Reading =>
      wants ? this.read(own.excerpt(wants), reading.options) : reading;
    const reading = widen(view, narrow);
    const names = new Set(narrow.written.flatMap(claimedName));
    // A broken statement among the others must not hide what is wrong in the suggestion itself.
    if (!reading.root && hasOwnError(narrow, original, names, UNRESOLVED)) return true;
    return reading.errors.length > 0 && hasOwnError(reading, widen(view.original(), original), names, []);
  }

  unknownNames(view: EditedView): string[] {
    const { written } = this.narrow(view);
    const identifiers = written.filter(({ node }) => node.type === 'Identifier');
    const bound = identifiers.filter(isBound).map(({ node }) => node.name);
    const isKnown = (name: string): boolean =>
      bound.includes(name) || isBuiltIn(name) || view.someLine(name, (line) => wordsIn(line).includes(name));
    return identifiers
      .filter(isRead)
      .map(({ node }) => String(node.name))
      .filter((name) => !isKnown(name));
  }

  /** Only the statements that hold the suggestion. */
  private narrow(view: EditedView): Reading {
    if (!this.readings.has(view)) {
      const excerpt = view.excerpt(setsStrictness);
      const options: ParserOptions = {
        sourceType: MODULE_LINE.test(excerpt.text) || isModule(view.someLine) ? 'module' : 'script',
        // The file's directive stays out of the excerpt. Without a semicolon, it could run on into the next statement there.
        strictMode: view.someLine('use strict', (line) => /^["']use strict/.test(line)) || undefined,
        plugins: [
          ...this.plugins,
          this.plugins.includes('typescript') ? 'decorators-legacy' : 'decorators',
          'decoratorAutoAccessors',
        ],
      };
      this.readings.set(view, this.read(excerpt, options));
    }
    return this.readings.get(view)!;
  }

  private read(excerpt: Excerpt, options: ParserOptions): Reading {
    const { text, to } = excerpt;
    // The suggestion has a part in the word that it finishes.
    const begun = /#?[\p{ID_Continue}$]*$/u.exec(text.slice(Math.max(0, excerpt.from - 80), excerpt.from))![0];
    const from = excerpt.from - begun.length;
    const { root, errors } = parsed(text, options);
    const rest = root ? null : parsedWithoutBrokenLines(text, options, from, to);
    const hidden = rest?.errors.filter(
      ({ pos, reasonCode }) => (pos >= from && pos < to) || CLASH.test(reasonCode) || WRONG_TAG.test(reasonCode),
    );
    const tree = root ?? rest?.root;
    const written = tree ? nodesWithin(tree, from, to) : [];
    return { ...excerpt, from, root, errors: [...errors, ...(hidden ?? [])], options, written };
  }
}

/** Else it is taken for a script, in which some words are no keywords. */
export function isModule(someLine: LineSearch): boolean {
  const awaitsAtTop = (line: string): boolean => /^(\S.*)?\bawait /.test(line) && !/async|^\/\//.test(line);
  return someLine('port', (line) => MODULE_LINE.test(line)) || someLine('await ', awaitsAtTop);
}

const setsStrictness: LineChoice = (line, _, nested) => !nested && line.includes('use strict') && STRICT.test(line);

/** The further lines in which the suggestion may have made an error; null if there are none. */
function linesAtStake(reading: Reading, original: Reading): LineChoice | null {
  const { written, from, to, reach, options } = reading;
  const changesUnseenBody = ({ node }: Found): boolean => {
    const body = (node.body ?? (node.cases as Node[] | undefined)?.[0]) as Node | undefined;
    return CONTEXTS.test(node.type) && node.end > reach && (body?.start ?? 0) >= from && !written.some(isParameter);
  };
  const changesMode =
    options.sourceType !== original.options.sourceType || written.some(({ node }) => node.type === 'Directive');
  // After `} if (a) {`, the rest of the body is under other headers.
  const movesRest =
    written.some(({ node }) => CONTEXTS.test(node.type) && node.start < from && node.end <= to) &&
    written.some(({ node }) => node.start >= from && node.end > reach);
  if (changesMode || movesRest || written.some(changesUnseenBody)) return () => true;

  const claims = written.filter((one) => claimedName(one).length > 0);
  // The edit may rename what its line declared, or make an expression of it.
  const lineEnd = original.text.indexOf('\n', original.to);
  const declared = original.root ? nodesWithin(original.root, original.from, lineEnd).flatMap(claimedName) : [];
  if (claims.length + declared.length === 0) return null;
  const needsDeclared: LineChoice = (line) =>
    declared.some((name) => (name.startsWith('#') ? line.includes(name) : EXPORT_LIST.test(line)));
  const choices = [setsStrictness, needsDeclared, rivalsOf(claims, from)];
  return (...line) => choices.some((wants) => wants(...line));
}

function wordsIn(line: string): string[] {
  return line.match(WORD) ?? [];
}

function isInvalidRegex({ node }: Found): boolean {
  try {
    return node.type === 'RegExpLiteral' && !new RegExp(String(node.pattern), String(node.flags));
  } catch {
    return true;
  }
}

/** Whether the suggestion has a part in a tag's name or brackets, and not only in its attributes. */
function shapesTag({ node, path }: Found, { from, to }: Excerpt): boolean {
  if (/^JSX(Closing|Opening)/.test(node.type))
    return node.type.includes('Closing') || node.start >= from || node.end <= to;
  return path.some(([{ type }, field]) => type === 'JSXOpeningElement' && field === 'name');
}

function isExportList({ type, declaration, source }: Node): boolean {
  return type === 'ExportNamedDeclaration' && !declaration && !source;
}

/** What may be there only once in a scope, a class or a module, or must be there at all. */
function claimedName(found: Found): string[] {
  const { node, path } = found;
  if (node.type === 'ExportDefaultDeclaration') return ['default'];
  if (isExportList(node)) return (node.specifiers as { local: Node }[]).map(({ local }) => String(local.name));
  if (node.type !== 'Identifier') return [];
  const name = String(node.name);
  if (path.at(-1)![0].type === 'PrivateName') return [`#${name}`];
  return isBound(found) || name === 'constructor' || name === '__proto__' ? [name] : [];
}

/** A name clashes within its own block, but a `var` leaves its block, and a private name is declared further out. */
function rivalsOf(claims: Found[], from: number): LineChoice {
  const wanted = claims.flatMap(claimedName);
  const reach = Math.max(...claims.map((one) => bracketsWithinScope(one, from)));
  return (line, outward, nested) =>
    wanted.some((name) => {
      if (!line.includes(name)) return false;
      const isInReach = name.startsWith('#') ? !nested : outward <= reach && (!nested || /\bvar\b/.test(line));
      return isInReach && wordsIn(DEFINITION.exec(line)?.[0] ?? line).includes(name);
    });
}

/** At least as many as are open at `cursor` within the scope that a name is declared in. */
function bracketsWithinScope({ path }: Found, cursor: number): number {
  const isVar = path.findLast(([{ type }]) => type === 'VariableDeclaration')?.[0].kind === 'var';
  const scopes = isVar
    ? /Function|Method|^(Program|StaticBlock)$/
    : /^(Program|BlockStatement|ClassBody|TSModuleBlock|SwitchCase)$/;
  const start = path.findLastIndex(([{ type }]) => scopes.test(type));
  const inner = path.slice(start + (isVar && start > 0 ? 2 : 1)).filter(([node]) => node.start < cursor);
  const brackets = /Pattern$|^(Import|ExportNamed)Declaration$|^(Block|Switch|For\w*)Statement$/;
  return inner.filter(([{ type }]) => brackets.test(type)).length;
}

function hasOwnError(reading: Reading, original: Reading, names: Set<string>, excused: string[]): boolean {
  const { text, from, to, root, errors, options } = reading;
  const wording = ({ message }: ParseError): string => message.replace(/\(\d+:\d+\)$/, '');
  const countIn = (list: ParseError[], error: ParseError): number =>
    list.filter((other) => wording(other) === wording(error)).length;
  const exportLists = reading.written.flatMap(({ node }) => (isExportList(node) ? node : []));
  const writesTag = reading.written.some((found) => shapesTag(found, reading));
  let earlier: ParseError[] | undefined;
  const isOwn = (error: ParseError): boolean => {
    const { pos, reasonCode } = error;
    if (excused.includes(reasonCode)) return false;
    if ((pos >= from && pos < to) || (writesTag && WRONG_TAG.test(reasonCode))) return true;
    // The automaton is a little too lenient with TypeScript's angle brackets.
    if (!root && reading.parses()) return true;
    const isClash = CLASH.test(reasonCode) && pos >= to;
    const clashing = isClash ? wordsIn(text.slice(pos, pos + 80)).slice(0, 2) : [];
    // An error further below leaves no tree to tell which names the suggestion declares.
    if (root ? clashing.some((word) => names.has(word)) : wordsIn(text.slice(from, to)).includes(clashing[0]))
      return true;
    if (original.root && (original.parses() || !reading.parses()))
      return !root || countIn(errors, error) > countIn(original.errors, error);
    if (UNRESOLVED.includes(reasonCode)) return exportLists.some(({ start, end }) => pos >= start && pos < end);
    // Where the automaton sees an error by that line too, it is the user's own.
    const lineEnd = text.indexOf('\n', pos) + 1;
    if (pos >= to)
      return WRONG_TAG.test(reasonCode) || (lineEnd ? reading.mayStart(text.slice(0, lineEnd)) : reading.parses());
    // An error may be reported at the start of what the suggestion finishes. It is the user's if it is there without.
    const [first] = (earlier ??= parsed(text.slice(0, from), options).errors);
    return !first || first.pos > pos || !text.slice(first.pos, from).trim();
  };
  return errors.some(isOwn);
}
