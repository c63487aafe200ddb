/** All that can be said of a part of a file without a model, as plain data. */
import { controlGraph, type ControlGraph } from './control';
import { controlSentences } from './control-sentences';
import { dataSentences } from './data-sentences';
import type { FlowDescription } from './lowering';
import { Paths, TooLarge, reachableFrom } from './paths';
import {
  allScopes,
  allStatements,
  stepsOf,
  type Construct,
  type Scope,
  type Span,
  type Statement,
  type Step,
} from './program';
import { Reaching } from './reaching';
import { holdsData, type Variables } from './scopes';
import type { Sentence } from './sentences';
import { sizeOf, type Unit } from './unit';
import { ValueGraph, type Value } from './values';

const MAX_STATEMENTS = 2000;

/** A definition of a variable, and a read that may see it, as lines. */
export interface Use {
  name: string;
  defined: number;
  used: number;
}

export interface Explanation {
  title: string;
  kind: 'function' | 'selection' | 'module';
  span: Span;
  docstring: string;
  /** The line of a function's name. */
  line: number;
  /** The lines at which the code does not parse. */
  broken: number[];
  control: ControlGraph;
  /** Empty unless asked for: a long function can have a million. */
  uses: Use[];
  values: Value[];
  /** One for each value, in their order. */
  dataFlow: Sentence[];
  controlFlow: Sentence[];
  /** What the code has, in its inner functions too. */
  constructs: Construct[];
}

export function explain(
  unit: Unit,
  variables: Variables,
  description: FlowDescription,
  broken: number[],
  withUses: boolean,
): Explanation {
  const { title, span, scope, block, whole } = unit;
  if (sizeOf(unit) > MAX_STATEMENTS) throw new TooLarge('it has more than 2,000 statements');
  const paths = new Paths(block);
  const reached = new Set([...reachableFrom(paths.entry)].map(({ step }) => step));
  const runs = (step: Step): boolean => reached.has(step);
  const reaching = new Reaching(paths, variables, scope, whole);
  const values = new ValueGraph(unit, variables, reaching, description).build(runs);
  return {
    title,
    kind: !whole ? 'selection' : scope.kind === 'module' ? 'module' : 'function',
    span,
    docstring: whole ? scope.docstring : '',
    line: scope.line,
    broken: broken.filter((line) => line >= span.line && line <= span.endLine),
    control: controlGraph(block, paths),
    uses: withUses ? usesIn(reaching, variables, scope) : [],
    values,
    dataFlow: dataSentences(values),
    controlFlow: controlSentences(block, runs),
    constructs: constructsIn(block, scope),
  };
}

function usesIn({ sources }: Reaching, variables: Variables, scope: Scope): Use[] {
  const uses = new Map<string, Use>();
  for (const [read, definitions] of sources) {
    const variable = variables.of(read);
    if (variable.owner !== scope && variable.owner.kind === 'module' && !holdsData(variable)) continue;
    for (const { binds, scope: owner, span } of definitions) {
      const use = { name: read.name, defined: binds === 'parameter' ? owner.line : span.line, used: read.span.line };
      uses.set(JSON.stringify(use), use);
    }
  }
  return [...uses.values()].sort((a, b) => a.used - b.used || a.defined - b.defined || (a.name < b.name ? -1 : 1));
}

const CONSTRUCTS: Partial<Record<Statement['kind'], Construct>> = {
  if: 'branch',
  match: 'branch',
  switch: 'branch',
  for: 'loop',
  while: 'loop',
  try: 'handler',
  raise: 'raise',
  assert: 'assert',
  return: 'return',
  with: 'with',
  break: 'break',
  continue: 'continue',
};

function constructsIn(block: Statement[], scope: Scope): Construct[] {
  const defined = allStatements(block).flatMap((one) =>
    stepsOf(one).flatMap(({ defines }) => defines.flatMap(allScopes)),
  );
  const found = [{ ...scope, body: block }, ...defined].flatMap(({ body, name, receiver }) =>
    allStatements(body).flatMap((statement): Construct[] => {
      const steps = stepsOf(statement);
      const itself = receiver ? `${receiver}.${name}` : name;
      const recurs = steps.some(({ calls }) => calls.some(({ callee }) => callee === itself));
      const own = CONSTRUCTS[statement.kind];
      return [
        ...(own ? [own] : []),
        ...(recurs ? ['recursion' as const] : []),
        ...steps.flatMap(({ constructs }) => constructs),
      ];
    }),
  );
  return [...new Set(found)];
}
