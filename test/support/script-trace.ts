/**
 * Runs JavaScript and TypeScript with probes put into the text, and compares the steps taken and the definitions that
 * each read saw with the graphs. The probes are placed by typescript-eslint's tree and scopes, which the graphs do not use.
 */
import type { Variable } from '@typescript-eslint/scope-manager';
import type { TSESTree } from '@typescript-eslint/typescript-estree';
import { runInNewContext } from 'node:vm';
import ts from 'typescript';
import type { ControlNode } from '../../src/analysis/control';
import { explain, type Explanation } from '../../src/analysis/explanation';
import { allScopes, bySpan } from '../../src/analysis/program';
import { programOf } from './flow';
import { analysed, runningNames, walk } from './names';
import type { Script } from './script';

type Node = TSESTree.Node;
type Place = { line: number; column: number };
type Function = TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;

const [ENTRY, EXIT] = [-1, -2];
const MAX_STEPS = 60_000;
const ENOUGH = new Error('The run has been traced for long enough.');
const isFunction = (node: Node): node is Function =>
  /^(Arrow)?Function(Declaration|Expression)$/.test(node.type) && (node as Function).body.type === 'BlockStatement';

/** The innermost function whose body holds the node. Null in parameters and in a class's fields, which run apart. */
function holder(node: Node): Function | null {
  for (; node.parent; node = node.parent) {
    if (isFunction(node.parent)) return node === node.parent.body ? node.parent : null;
    if (node.parent.type === 'PropertyDefinition' || node.parent.type === 'StaticBlock') return null;
  }
  return null;
}

/** One script with its probes, and what they have seen. A function is known by the offset of its body. */
export class TracedScript {
  readonly code: string;
  private readonly places: Place[] = [];
  private readonly functions = new Map<number, Function>();
  private readonly steps = new Set<string>();
  private readonly reads = new Set<string>();
  private readonly insertions: { at: number; order: number; text: string }[] = [];
  private readonly variables = new Map<Node, Variable>();
  private readonly written = new Set<Node>();

  /** What the probes call. A frame is one call of a function. */
  readonly probes = {
    enter: (id: number) => ({ id, last: ENTRY, defined: new Map<string, number>() }),
    step: (frame, place: number) => {
      this.steps.add(`${frame.id} ${frame.last} ${place}`);
      frame.last = place;
    },
    write: (owner, variable: string, line: number, value?: unknown) => (owner.defined.set(variable, line), value),
    read: (owner, variable: string, reader: number, line: number) => {
      if (owner.defined.has(variable)) this.reads.add(`${reader} ${variable} ${owner.defined.get(variable)} ${line}`);
    },
  };

  constructor(private readonly script: Script) {
    const { tree, scopes } = analysed(script)!;
    const running = runningNames(tree);
    for (const { identifier, resolved } of scopes.flatMap(({ references }) => references))
      if (resolved) this.variables.set(identifier, resolved);
    for (const variable of scopes.flatMap(({ variables }) => variables))
      for (const { name } of variable.defs) this.variables.set(name, variable);
    walk(tree, (node) => running.has(node) && this.probe(node));
    let [code, done] = ['', 0];
    for (const { at, text } of this.insertions.sort((a, b) => a.at - b.at || a.order - b.order))
      [code, done] = [code + script.text.slice(done, at) + text, at];
    const compilerOptions = {
      module: ts.ModuleKind.CommonJS,
      target: ts.ScriptTarget.ES2022,
      alwaysStrict: false,
      ignoreDeprecations: '6.0',
    };
    this.code = ts.transpileModule(code + script.text.slice(done), { compilerOptions }).outputText;
  }

  /** What is wrapped later lies further in. */
  private wrap({ range: [start, end] }: Pick<Node, 'range'>, before: string, after = '') {
    const order = this.insertions.length + 1;
    this.insertions.push({ at: start, order, text: before }, { at: end, order: -order, text: after });
  }

  private step(node: Node) {
    return `$trace.step($frame${holder(node)!.body.range[0]}, ${this.places.push(node.loc.start) - 1})`;
  }

  /** The frame and the key of a variable, if a function owns it and `name` is in a function's body. */
  private slot(name: Node) {
    const variable = this.variables.get(name);
    const owner = variable?.scope.variableScope.block;
    const isData =
      variable?.defs.length && variable.defs.every(({ type }) => /^(Variable|Parameter|CatchClause)$/.test(type));
    return isData && isFunction(owner!) ? `$frame${owner.body.range[0]}, '${variable.name}@${variable.$id}'` : null;
  }

  /** The two halves of calls that note a pattern's names as written, once what stands between them is computed. */
  private writes(pattern: Node | null, line?: number) {
    const names: Node[] = [];
    const collect = (node: Node | null) => {
      if (node?.type === 'Identifier') names.push(node);
      else if (node?.type === 'ArrayPattern') node.elements.forEach(collect);
      else if (node?.type === 'ObjectPattern') node.properties.forEach(collect);
      else if (node?.type === 'Property') collect(node.value);
      else if (node?.type === 'AssignmentPattern') collect(node.left);
      else if (node?.type === 'RestElement') collect(node.argument);
      else if (node?.type === 'TSParameterProperty') collect(node.parameter);
      else if (node?.type === 'TSNonNullExpression' || node?.type === 'TSAsExpression') collect(node.expression);
      else if (node?.type === 'VariableDeclaration') collect(node.declarations[0].id);
    };
    collect(pattern);
    names.forEach((name) => this.written.add(name));
    const calls = names
      .filter((name) => this.slot(name))
      .map((name) => `$trace.write(${this.slot(name)}, ${line ?? name.loc.start.line},`);
    return [calls.join(''), ')'.repeat(calls.length)] as const;
  }

  private noted = (pattern: Node | null, line?: number) => this.writes(pattern, line).join(' 0');

  private read(name: Node) {
    const slot = this.slot(name);
    return slot ? `$trace.read(${slot}, ${holder(name)!.body.range[0]}, ${name.loc.start.line}),` : '';
  }

  private probe(node: Node) {
    if (holder(node)) {
      this.probeStatement(node);
      this.probeNames(node);
    }
    if (!isFunction(node)) return true;
    const { body, params } = node;
    const [id, end] = body.range;
    this.functions.set(id, node);
    const start =
      (body as TSESTree.BlockStatement).body.findLast((one) => 'directive' in one && one.directive)?.range[1] ?? id + 1;
    // Line 0 stands for the function's own line.
    const opening = `;const $frame${id} = $trace.enter(${id});${params.map((one) => `${this.noted(one, 0)};`).join('')}`;
    this.insertions.push(
      { at: start, order: 0, text: opening },
      { at: end - 1, order: 0, text: `;$trace.step($frame${id}, ${EXIT});` },
    );
    return true;
  }

  private probeStatement(node: Node) {
    const parent = node.parent!;
    const isListed = parent.type === 'BlockStatement' || (parent.type === 'SwitchCase' && node !== parent.test);
    const isBody =
      ['body', 'consequent', 'alternate'].some((key) => parent[key] === node) &&
      /Statement$|^CatchClause$/.test(parent.type);
    // A label must stay on its loop, so the loop's probe goes before the label.
    if (isListed || (isBody && parent.type !== 'LabeledStatement')) {
      let inner = node;
      while (inner.type === 'LabeledStatement') inner = inner.body;
      const isStep =
        /^(Expression|Return|Throw|Break|Continue|Try|Switch|For|ForIn|ForOf)Statement$|^(Variable|Class)Declaration$/.test(
          inner.type,
        );
      const isDirective = inner.type === 'ExpressionStatement' && inner.expression.type === 'Literal';
      const entering =
        parent.type === 'CatchClause'
          ? `${this.step(parent)};${this.noted(parent.param)};`
          : parent.type === 'ForInStatement' || parent.type === 'ForOfStatement'
            ? `${this.step(parent)};${this.noted(parent.left)};`
            : '';
      const probe = isStep && !isDirective ? `;${this.step(inner)};` : '';
      if (isListed) this.wrap(node, probe);
      else this.wrap(node, `{${entering}${probe}`, '}');
    }
    const isTest = ['test', 'update'].some((key) => parent[key] === node) && parent.type !== 'ConditionalExpression';
    if (isTest) this.wrap(node, `(${this.step(node)},`, ')');
  }

  private probeNames(node: Node) {
    const parent = node.parent!;
    if (node.type === 'VariableDeclarator') {
      const [before, after] = this.writes(node.id);
      const isItem = /^For(In|Of)Statement$/.test(parent.parent!.type) && parent.parent!['left'] === parent;
      if (!isItem && (node.init || node.parent.kind !== 'var'))
        this.wrap(node, '', `, $done${node.range[0]} = ${before}0${after}`);
    } else if (node.type === 'AssignmentExpression' || node.type === 'UpdateExpression') {
      const target = node.type === 'UpdateExpression' ? node.argument : node.left;
      const [before, after] = this.writes(target);
      const isLazy = /^(&&|\|\||\?\?)=$/.test(node.operator);
      const read = node.operator === '=' ? '' : this.read(target);
      if (read || before) this.wrap(node, `(${read}${isLazy ? '' : before}`, `${isLazy ? '' : after})`);
      if (isLazy && node.type === 'AssignmentExpression') this.wrap(node.right, `${before}(`, `)${after}`);
    } else if (node.type === 'ForInStatement' || node.type === 'ForOfStatement') this.writes(node.left);
    else if (node.type === 'CatchClause') this.writes(node.param);
    else if (node.type === 'ArrowFunctionExpression') node.params.forEach((one) => this.writes(one));
    else if (node.type === 'Identifier' && !this.written.has(node) && this.read(node)) {
      const isShorthand = parent.type === 'Property' && parent.shorthand;
      if (!isShorthand || (node === parent.value && parent.parent.type === 'ObjectExpression'))
        this.wrap(node, `${isShorthand ? `${node.name}:` : ''}(${this.read(node)}`, ')');
    }
  }

  /** The steps that are no edge, and the reads that saw a definition which is not listed. */
  async compare() {
    const { path, text, language } = this.script;
    const program = await programOf(text, language);
    const scopes = new Map(
      allScopes(program.module)
        .filter(({ kind }) => kind === 'function')
        .map((scope) => [`${scope.span.endLine}:${scope.span.endColumn}`, scope]),
    );
    const explanations = new Map<number, Explanation>();
    const explanationOf = (id: number) => {
      const { line, column } = this.functions.get(id)!.body.loc.end;
      // Of `a => b => {}`, the later is the inner.
      const scope = scopes.get(`${line}:${column}`)!;
      if (!explanations.has(id))
        explanations.set(
          id,
          explain({ title: '', span: scope.span, scope, block: scope.body, whole: true }, program, true),
        );
      return explanations.get(id)!;
    };
    const missed: string[] = [];
    for (const step of this.steps) {
      const [id, from, to] = step.split(' ').map(Number);
      if (!isPath(explanationOf(id), this.places[from] ?? from, this.places[to] ?? to))
        missed.push(
          `${path}: step from ${this.places[from]?.line ?? 'the start'} to ${this.places[to]?.line ?? 'the end'}`,
        );
    }
    for (const read of this.reads) {
      const [id, variable, defined, used] = read.split(' ');
      const [name] = variable.split('@');
      const { uses } = explanationOf(Number(id));
      const lines = Number(defined)
        ? [Number(defined)]
        : [...scopes.values()]
            .filter(
              ({ span, parameters }) =>
                span.line <= Number(used) &&
                Number(used) <= span.endLine &&
                parameters.some((one) => one.name === name),
            )
            .map(({ line }) => line);
      if (!uses.some((use) => use.name === name && use.used === Number(used) && lines.includes(use.defined)))
        missed.push(`${path}: ${name} from ${lines} at ${used}`);
    }
    return { steps: this.steps.size, reads: this.reads.size, missed };
  }
}

/** No probe can stand where these are passed: a loop that finds no next item or has no test, `default`, a hoisted function. */
const isUnprobed = ({ kind, text }: ControlNode) =>
  (kind === 'for' && (!text.includes(';') || /;\s*;|\b(in|of)\b/.test(text))) ||
  (kind === 'case' && text.startsWith('default')) ||
  /^(async )?function\b/.test(text);

function isPath({ control: { nodes, edges } }: Explanation, from: Place | number, to: Place | number) {
  const nodeAt = (place: Place | number) =>
    typeof place === 'number'
      ? nodes.at(place === ENTRY ? 0 : -1)!
      : nodes.findLast(({ span }) => span && bySpan(span, { ...span, ...place }) <= 0)!;
  const [first, last] = [nodeAt(from), nodeAt(to)];
  // The parts of a loop's header are one node.
  if (first === last && first.kind === 'for') return true;
  const passed = new Set([first.id]);
  for (const id of passed) {
    for (const edge of edges.filter(({ from }) => from === id)) {
      if (edge.to === last.id) return last.reachable;
      if (isUnprobed(nodes[edge.to])) passed.add(edge.to);
    }
  }
  return false;
}

export async function compareAll(scripts: TracedScript[]) {
  const result = { steps: 0, reads: 0, missed: [] as string[] };
  for (const script of scripts) {
    const { steps, reads, missed } = await script.compare();
    Object.assign(result, {
      steps: result.steps + steps,
      reads: result.reads + reads,
      missed: [...result.missed, ...missed],
    });
  }
  return result;
}

/** Runs each program, which needs no imports, and then its tests. */
export async function againstScriptRuns(programs: (Script & { tests: string })[]) {
  const scripts: TracedScript[] = [];
  for (const { tests, ...script } of programs) {
    const traced = new TracedScript(script);
    let left = MAX_STEPS;
    const step = (frame, place: number) => {
      if (left-- < 0) throw ENOUGH;
      traced.probes.step(frame, place);
    };
    const context = { $trace: { ...traced.probes, step }, console: { assert() {}, log() {} } };
    try {
      await runInNewContext(`${traced.code}\n${tests}`, context);
    } catch (error) {
      if (error !== ENOUGH) throw error;
    }
    scripts.push(traced);
  }
  return compareAll(scripts);
}
