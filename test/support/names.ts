/** The names that each step reads and writes, against `symtable` and `ast`, and against typescript-eslint's scope analyser. */
import { analyze, type Reference } from '@typescript-eslint/scope-manager';
import { parse, type TSESTree } from '@typescript-eslint/typescript-estree';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Program } from '../../src/analysis/parsing';
import { allScopes, allSteps, type Scope } from '../../src/analysis/program';
import { programOf } from './flow';
import { PYTHON } from './python';
import type { Script } from './script';

export interface Comparison {
  files: number;
  names: number;
  /** The files in which the panel names a line that it could not read. They are not compared. */
  named: string[];
  differences: string[];
}

/** Only those that the graphs are built from: a mention that belongs to no step does not count. */
function mentionsIn({ module }: Program) {
  return allScopes(module).flatMap((scope) => {
    const steps = [...allSteps(scope.body), ...(scope.prologue ? [scope.prologue] : [])];
    const mentions = [...scope.parameters, ...steps.flatMap((step) => [...step.mentions, ...step.entering])];
    // A change comes with a read at the same place, and is made a second read if its variable holds no data.
    const distinct = new Map(
      mentions.map((one) => [`${one.span.line}:${one.span.column} ${one.kind} ${one.name}`, one]),
    );
    return [...distinct].flatMap(([key, mention]) => (mention.kind === 'change' ? [] : { key, mention, scope }));
  });
}

async function compare(
  files: Script[],
  lists: (program: Program, index: number) => [ours: string[], judged: string[]] | null,
) {
  const result: Comparison = { files: 0, names: 0, named: [], differences: [] };
  for (const [index, { path, language, text }] of files.entries()) {
    const program = await programOf(text, language);
    const both = lists(program, index);
    if (!both) continue;
    result.files++;
    const [unread] = [...program.faulty, ...[...program.misread, ...program.tooDeep].map(({ line }) => line)];
    if (unread) {
      result.named.push(`${path}:${unread}`);
      continue;
    }
    result.names += both[1].length;
    const surplus = new Map<string, number>();
    both.forEach((list, side) => list.forEach((one) => surplus.set(one, (surplus.get(one) ?? 0) + (side ? -1 : 1))));
    for (const [one, count] of surplus)
      if (count) result.differences.push(`${path}: ${count > 0 ? 'extra' : 'missing'} ${one}`);
  }
  return result;
}

export function comparePythonNames(files: { path: string; text: string }[]) {
  const options = {
    input: JSON.stringify(files.map(({ text }) => text)),
    encoding: 'utf8',
    maxBuffer: 1 << 29,
  } as const;
  const judged: (string[] | null)[] = JSON.parse(
    execFileSync(PYTHON, ['-W', 'ignore', join(__dirname, 'names.py')], options),
  );
  const id = ({ kind, line }: Scope) => (kind === 'module' ? 0 : kind === 'expression' ? 'inner' : line);
  return compare(
    files.map((file) => ({ ...file, language: 'python' })),
    (program, index) =>
      judged[index] && [
        mentionsIn(program).map(
          ({ mention, scope }) =>
            `${id(scope)} ${mention.kind} ${mention.name.normalize('NFKC')} ${id(program.variables.of(mention).owner)}`,
        ),
        judged[index],
      ],
  );
}

/** The tree and its scopes, or null if the text does not parse. */
export function analysed({ language, text }: Omit<Script, 'path'>) {
  try {
    const tree = parse(text, {
      loc: true,
      range: true,
      jsx: language !== 'typescript',
    });
    return { tree, scopes: analyze(tree, { sourceType: 'module', jsxPragma: null, lib: [] }).scopes };
  } catch {
    return null;
  }
}

/** Calls `visit` on each node, outer ones first. It returns false to leave out what is inside. */
export function walk(node: TSESTree.Node, visit: (node: TSESTree.Node) => boolean | void) {
  if (visit(node) === false) return;
  for (const [key, value] of Object.entries(node))
    for (const child of key === 'parent' ? [] : [value].flat())
      if (child?.type) walk(Object.assign(child, { parent: node }), visit);
}

/** The identifiers that are part of code which runs, and of no type or `declare`. */
export function runningNames(tree: TSESTree.Program) {
  const holdsCode =
    /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TS(TypeAssertion|ParameterProperty|Enum\w+|Module\w+|ExportAssignment|ImportEqualsDeclaration|QualifiedName)$/;
  const running = new Set<TSESTree.Node>();
  walk(tree, (node) => {
    const isType = ('declare' in node && node.declare) || ('exportKind' in node && node.exportKind === 'type');
    if (isType || node.type === 'JSXClosingElement' || (node.type.startsWith('TS') && !holdsCode.test(node.type)))
      return false;
    running.add(node);
  });
  return running;
}

/** Each name as its place, its kind, and the first place of its variable. */
export function compareScriptNames(files: Script[]) {
  const withVariables = (names: [key: string, variable: unknown][]) => {
    const firsts = new Map<unknown, string>();
    const sorted = [...new Map(names)]
      .filter(([key]) => !/ (this|undefined|arguments)$/.test(key))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [key, variable] of sorted) if (!firsts.has(variable)) firsts.set(variable, key);
    return sorted.map(([key, variable]) => `${key} of ${firsts.get(variable)}`);
  };
  return compare(files, (program, index) => {
    const judged = judgedNames(files[index]);
    const ours = mentionsIn(program)
      // A class's members are no variables.
      .filter(({ mention }) => mention.declared)
      .map(({ key, mention }): [string, unknown] => [key, program.variables.of(mention)]);
    return judged && [withVariables(ours), withVariables(judged)];
  });
}

function judgedNames(script: Script) {
  // The judge counts lines at these, and the editor does not.
  const analysis = !/[\u2028\u2029]/.test(script.text) && analysed(script);
  if (!analysis) return null;
  const running = runningNames(analysis.tree);
  const names: [string, unknown][] = [];
  const note = (node: Reference['identifier'], kind: string, variable: unknown) => {
    if (running.has(node))
      names.push([`${node.loc.start.line}:${node.loc.start.column} ${kind} ${node.name}`, variable]);
  };
  // A class has a variable inside itself and one outside, with one definition.
  const identity = (variable: Reference['resolved'], name: string) =>
    (variable?.defs.find(({ type }) => type !== 'Type') ?? variable?.defs[0])?.name ?? name;
  for (const { references, variables } of analysis.scopes) {
    for (const reference of references) {
      const { identifier, resolved } = reference;
      if (reference.isRead()) note(identifier, 'read', identity(resolved, identifier.name));
      if (reference.isWrite()) note(identifier, 'write', identity(resolved, identifier.name));
    }
    for (const variable of variables) {
      for (const definition of variable.defs) {
        // `var a;` sets nothing. A namespace and an enum's members are not drawn as variables.
        const isIdle = definition.type === 'Variable' && definition.parent.kind === 'var';
        if (!isIdle && !/^TS(Module|EnumMember)/.test(definition.type))
          note(definition.name as TSESTree.Identifier, 'write', identity(variable, variable.name));
      }
    }
  }
  return names;
}
