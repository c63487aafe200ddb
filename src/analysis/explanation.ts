/** All that can be said of a part of a file without a model, as plain data. */
import { controlGraph, type ControlGraph } from './control';
import { controlSentences } from './control-sentences';
import { dataSentences } from './data-sentences';
import type { Program } from './parsing';
import { Paths, TooLarge, reachableFrom } from './paths';
import {
  allScopes,
  allStatements,
  overlaps,
  stepsOf,
  type Arm,
  type Construct,
  type Mention,
  type Scope,
  type Span,
  type Statement,
  type Step,
} from './program';
import { Reaching, reachingIn } from './reaching';
import { holdsData, type Variables } from './scopes';
import type { Sentence } from './sentences';
import { isTooLong, type Unit } from './unit';
import { ValueGraph, type Value } from './values';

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
  /** The lines at which the code does not parse, or could not be read. */
  broken: number[];
  /** Those of them that only tree-sitter has trouble with. */
  misread: number[];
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

export function explain(unit: Unit, program: Program, withUses: boolean): Explanation {
  const { title, span, scope, block, whole } = unit;
  const {
    variables,
    description: { keywords },
  } = program;
  if (program.tooDeep.some((lines) => overlaps(lines, span))) throw new TooLarge('it is nested too deeply');
  if (isTooLong(block)) throw new TooLarge('it has more than 2,000 statements');
  const paths = new Paths(block, whole ? scope.prologue : undefined);
  const points = reachableFrom(paths.entry);
  const reached = new Set([...points].map(({ step }) => step));
  const runs = (step: Step): boolean => reached.has(step);
  const falling = new Set(paths.fallThroughs.filter(({ point }) => points.has(point)).map(({ arm }) => arm));
  const around = whole ? null : reachingIn(scope, variables);
  const reaching = new Reaching(paths, variables, scope, whole, around ? seenWithin(span, around) : undefined);
  const values = new ValueGraph(unit, program, reaching, around).build(runs);
  const faulty = program.faulty.filter((line) => overlaps({ line, endLine: line }, span));
  const misreadLines = program.misread
    .filter((lines) => overlaps(lines, span))
    .map(({ line }) => Math.max(line, span.line));
  const broken = [...new Set([...faulty, ...misreadLines])].sort((a, b) => a - b);
  const rejected = new Set(faulty);
  return {
    title,
    kind: !whole ? 'selection' : scope.kind === 'module' ? 'module' : 'function',
    span,
    docstring: whole ? scope.docstring : '',
    line: scope.line,
    broken,
    misread: broken.filter((line) => !rejected.has(line)),
    control: controlGraph(block, paths, keywords),
    uses: withUses ? usesIn(reaching, variables, scope) : [],
    values,
    dataFlow: dataSentences(values, keywords),
    controlFlow: controlSentences(block, { runs, fallsThrough: (arm: Arm) => falling.has(arm), keywords }),
    constructs: constructsIn(block, scope),
  };
}

/** Whether some read in these lines may see a write, when the whole function runs. */
function seenWithin(span: Span, { sources }: Reaching): (write: Mention) => boolean {
  const reads = [...sources].filter(([read]) => overlaps(read.span, span));
  const seen = new Set(reads.flatMap(([, definitions]) => definitions));
  // Lines that never run are explained as if they did.
  return (write) => reads.length === 0 || seen.has(write);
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
      const own = statement.ending !== 'halts' && CONSTRUCTS[statement.kind];
      return [
        ...(own ? [own] : []),
        ...(recurs ? ['recursion' as const] : []),
        ...steps.flatMap(({ constructs }) => constructs),
      ];
    }),
  );
  return [...new Set(found)];
}
