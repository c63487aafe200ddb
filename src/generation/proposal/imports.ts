/** Adds the imports that generated code needs to the file's own. */
import { lineAboveComments } from '../../documents/comments';
import type { Document } from '../../documents/document';
import {
  isDefinition,
  ancestry,
  moduleAround,
  namesIn,
  opensWithPrologue,
  parametersOf,
  startsAtBoundary,
  type Entry,
} from '../../documents/outline';
import type { StatementNode } from '../../languages/code-tree';
import type { RichLanguage } from '../../languages/registry';
import type { Import, SourceFile } from '../../languages/writing';
import { isBlank, leadingSpace } from '../../syntax/text';
import { endOf, insertion, type Change } from '../changes/changes';
import type { Place } from '../place/place';
import { mentions } from '../reply/existing-code';
import type { CodeParts } from '../reply/extraction';

/**
 * Takes the standard library's imports out of the code, and leaves in `imports` those that the file needs and lacks.
 * One that would change what a name means to the user's code stays in the code, or goes there. Null if it cannot.
 */
export function withImportsLifted(
  language: RichLanguage,
  place: Place,
  parts: CodeParts,
  file: SourceFile,
): CodeParts | null {
  const { writing } = language;
  const statusOf = (one: Import): 'present' | 'missing' | 'clashes' => statusOfImport(language, place, one);
  const imports = [...parts.imports];
  const { statements } = writing.treeOf(parts.code, place.inClass)!;
  // One that stands deeper may be under a `try` or an `if`.
  const bodies = place.form === 'definition' ? statements.filter(({ kind }) => kind === 'function').map(bodyOf) : [];
  const movable = [statements, ...bodies].flatMap((list) => (list.every(({ kind }) => kind === 'import') ? [] : list));
  let { code } = parts;
  for (const { kind, from, to } of movable.sort((a, b) => b.from - a.from)) {
    const [, margin] = /(?:^|\n)([ \t]*)$/.exec(code.slice(0, from)) ?? [];
    const [blank] = /^[ \t]*(\n+|$)/.exec(code.slice(to)) ?? [];
    const own = kind === 'import' ? writing.importsIn(code.slice(from, to)) : null;
    if (
      margin === undefined ||
      blank === undefined ||
      !own?.every((one) => one.isStandard && statusOf(one) !== 'clashes')
    )
      continue;
    imports.unshift(...own);
    code = (code.slice(0, from - margin.length) + code.slice(to + blank.length)).trimEnd();
  }

  const texts = [code, ...parts.helpers.map((helper) => helper.code)];
  const used = imports.filter(({ name, addsToName }) => addsToName || texts.some((text) => mentions(text, name)));
  const local = used.filter((one) => statusOf(one) === 'clashes');
  const [own, ...helpers] = texts.map((text, index) =>
    withLocalImports(language, text, local, index === 0 && place.form !== 'definition', file),
  );
  if (own === null || helpers.includes(null)) return null;
  return {
    code: own,
    helpers: parts.helpers.map((helper, index) => ({ ...helper, code: helpers[index]! })),
    imports: used.filter((one) => statusOf(one) === 'missing'),
  };
}

function bodyOf({ blocks }: StatementNode): StatementNode[] {
  return blocks[0]?.statements ?? [];
}

function statusOfImport(
  language: RichLanguage,
  { outline, parent, cursor, form }: Place,
  one: Import,
): 'present' | 'missing' | 'clashes' {
  const functions = ancestry(parent).filter(({ symbol }) => symbol?.kind === 'function');
  const module = moduleAround(language, parent);
  const visible = [module, ...functions].flatMap((scope) => namesIn(outline, scope));
  const own = ({ symbol, text }: Entry): Import[] =>
    (symbol?.kind === 'import' && language.writing.importsIn(text)) || [];
  const runsAtOnce = form === 'statements' && functions.length === 0;
  const isSame = (entry: Entry): boolean =>
    (!runsAtOnce || entry.line <= cursor.line) &&
    own(entry).some(({ name, origin }) => name === one.name && origin === one.origin);
  const bindings = visible.filter(({ symbol }) => one.name !== '*' && symbol!.names.includes(one.name));
  const clashes =
    !bindings.every(isSame) ||
    functions.some((header) => parametersOf(language, header)?.includes(one.name)) ||
    (bindings.length === 0 && hidesBuiltIn(language, outline, one));
  if (clashes) return 'clashes';
  const isPresent = (entry: Entry): boolean =>
    (entry.parent === module || entry.parent?.symbol?.kind === 'import') &&
    isSame(entry) &&
    (!one.addsToName || own(entry).some(({ statement }) => statement === one.statement));
  return visible.some(isPresent) ? 'present' : 'missing';
}

/** As `from math import pow` does, in a file that calls `pow`. */
function hidesBuiltIn({ flow }: RichLanguage, outline: Entry[], { name }: Import): boolean {
  return flow.isBuiltIn(name) && outline.some(({ text }) => mentions(text, name));
}

/** At the start of the code if it `isInScope` of its own, and else in each of its functions that uses them. */
function withLocalImports(
  { writing }: RichLanguage,
  code: string,
  imports: Import[],
  isInScope: boolean,
  file: SourceFile,
): string | null {
  const uses = (text: string): Import[] =>
    imports.filter(({ name, addsToName }) => (isInScope && addsToName) || mentions(text, name));
  if (uses(code).length === 0) return code;
  const statements = writing.treeOf(code)?.statements ?? [];
  const scopes = isInScope ? [statements] : statements.filter(({ kind }) => kind === 'function').map(bodyOf);
  let outside = code;
  for (const scope of scopes.toReversed()) {
    const first = scope.find(({ kind }) => kind !== 'prologue');
    const line = first ? code.slice(code.lastIndexOf('\n', first.from) + 1, first.from) : ';';
    if (!first || !isBlank(line)) continue;
    const { to } = scope.at(-1)!;
    const lines = uses(code.slice(first.from, to)).map(
      ({ statement }) => `${writing.asInFile(statement, file)}\n${leadingSpace(line)}`,
    );
    outside = outside.slice(0, scope[0].from) + outside.slice(to);
    code = code.slice(0, first.from) + lines.join('') + code.slice(first.from);
  }
  return isInScope || uses(outside).length === 0 ? code : null;
}

/** Above the place. Null if no line for them comes after the file's prologue. */
export function importInsertions(
  language: RichLanguage,
  document: Document,
  place: Place,
  statements: string[],
): Change[] | null {
  const { writing } = language;
  const module = moduleAround(language, place.parent);
  const above = place.outline.filter(({ parent, lastLine }) => parent === module && lastLine <= place.cursor.line);
  const opening: Entry[] = [];
  let prologue: Entry | undefined;
  for (const entry of statements.length ? above : []) {
    // The closer of a group of imports.
    if (entry.isContinuation && opening.at(-1)?.symbol?.kind === 'import') {
      opening.push({ ...opening.pop()!, lastLine: entry.lastLine });
      continue;
    }
    const isPrologue = opening.at(-1) === prologue && opensWithPrologue(writing, entry);
    if (!isPrologue && entry.symbol?.kind !== 'import') break;
    if (isConditional(language, document, opening.at(-1)?.lastLine ?? 0, entry.line)) break;
    // After a comment, the next line may still go on with it.
    if (!startsAtBoundary(document, entry.lastLine + 1)) break;
    if (isPrologue && !writing.treeOf(entry.text)) return null;
    opening.push(entry);
    if (isPrologue) prologue = entry;
  }
  // Among the standard library's own, or else after whatever opens the file.
  const last =
    opening.findLast(({ text }) => writing.importsIn(text)?.every((one) => one.isStandard)) ?? opening.at(-1);

  const changes: Change[] = [];
  const groups = new Map<Entry | undefined, string[]>([[prologue, []]]);
  for (const statement of statements) {
    const host = opening.find(({ text }) => writing.joinImport(text, statement));
    const after = writing.treeOf(statement)?.statements[0].kind === 'prologue' ? prologue : last;
    const lines = groups.get(after) ?? [];
    groups.set(after, lines);
    const joined = writing.joinImport(host?.text ?? lines.at(-1) ?? '', statement);
    if (host) changes.push(insertion('import', endOf(document, host.lastLine), joined!));
    else lines.push(joined ? lines.pop()! + joined : statement);
  }
  for (const [after, lines] of groups) {
    const margin = module ? (above[0]?.margin ?? place.margin) : '';
    const text = lines.map((line) => margin + line).join('\n');
    const isSetOff =
      after && (writing.docstringIn(after.text) !== null || (after === prologue && writing.setsOffPrologue));
    if (lines.length === 0) continue;
    if (after) changes.push(insertion('import', endOf(document, after.lastLine), `${isSetOff ? '\n\n' : '\n'}${text}`));
    else if (module) changes.push(insertion('import', endOf(document, module.lastLine), `\n${text}\n`));
    else changes.push(firstImports(language, document, place, text));
  }
  return changes;
}

function isConditional({ writing }: RichLanguage, document: Document, from: number, to: number): boolean {
  for (let line = from; line < to; line++) if (writing.conditionalStart?.test(document.text(line))) return true;
  return false;
}

/** Above the first statement or the place, whichever comes first, and above its comments. */
function firstImports(language: RichLanguage, document: Document, place: Place, text: string): Change {
  const { outline, cursor, form, parent } = place;
  const first = outline[0]?.line <= cursor.line ? outline[0] : undefined;
  let below = first?.line ?? cursor.line + 1;
  while (!first && below > 0 && isBlank(document.text(below - 1))) below--;
  const line = lineAboveComments(language, document, below);
  if (line > cursor.line) return insertion('import', endOf(document, cursor.line), `\n${text}\n`);
  const isDefinitionNext = first
    ? isDefinition(first) || form !== 'statements' || parent !== null
    : form !== 'statements';
  const blankLines =
    (isDefinitionNext ? language.writing.blankLinesAtTopLevel : 1) - Number(isBlank(document.text(line)));
  return insertion('import', { line, column: 0 }, text + '\n'.repeat(1 + blankLines));
}
