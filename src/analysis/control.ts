/** The control-flow graph as it is shown: one node for each step, and no joins. */
import type { Keywords } from './lowering';
import { reachableFrom, type Paths, type Point, type Way } from './paths';
import { allStatements, bySpan, stepsOf, type Span, type Statement, type Step } from './program';

export type NodeKind = 'entry' | 'exit' | 'except' | 'case' | 'yield' | 'await' | Statement['kind'];

export interface ControlNode {
  id: number;
  kind: NodeKind;
  text: string;
  /** Null for the entry and the exit. */
  span: Span | null;
  reachable: boolean;
}

export interface ControlEdge {
  from: number;
  to: number;
  label: string;
  /** The step fails midway, without a `raise` of its own. */
  implicit: boolean;
  /** For such an edge, the `try` or `with` that waits for the exception, if one does. */
  watcher?: number;
}

export interface ControlGraph {
  /** The entry first, then in the order of the text, and the exit last. */
  nodes: ControlNode[];
  edges: ControlEdge[];
}

export function controlGraph(block: Statement[], { entry, exit, points }: Paths, keywords: Keywords): ControlGraph {
  const reached = reachableFrom(entry);
  const reachedSteps = new Set([...reached].map(({ step }) => step));
  const steps = allStatements(block)
    .flatMap((statement) => stepsOf(statement).map((step) => ({ step, kind: kindOf(statement, step) })))
    .sort((a, b) => bySpan(a.step.span, b.step.span));
  const ids = new Map([entry, ...steps.map(({ step }) => step), exit].map((owner, id) => [owner, id]));
  const idOf = (point: Point): number | undefined => ids.get(point.step ?? point);

  const pastJoins = (first: Way): Way[] => {
    const ways = [first];
    for (const way of ways) {
      if (idOf(way.to) !== undefined) continue;
      for (const { to, label, watcher = way.watcher } of way.to.ways)
        ways.push({ ...way, to, label: way.label || label, watcher });
    }
    return ways.filter(({ to }) => idOf(to) !== undefined);
  };
  const inOwnWords = (label: string, from: number): string =>
    label === 'raise'
      ? keywords.raise
      : label === 'match' && steps[from - 1].kind === 'except'
        ? keywords.handle
        : label;
  const edges = new Map<string, ControlEdge>();
  for (const point of points) {
    const from = idOf(point);
    // A copy of a `finally` that nothing leads to says nothing about a step that does run.
    if (from === undefined || (!reached.has(point) && reachedSteps.has(point.step))) continue;
    for (const { to, label, manner, watcher } of point.ways
      .filter(({ manner }) => manner !== 'onward')
      .flatMap(pastJoins)) {
      const key = `${from} ${idOf(to)} ${label}`;
      edges.set(key, {
        from,
        to: idOf(to)!,
        label: inOwnWords(label, from),
        implicit: manner === 'midway' && edges.get(key)?.implicit !== false,
        watcher: watcher ? ids.get(watcher) : edges.get(key)?.watcher,
      });
    }
  }
  const nodes: Omit<ControlNode, 'id'>[] = [
    { kind: 'entry', text: 'start', span: null, reachable: true },
    ...steps.map(({ step, kind }) => ({ kind, text: step.text, span: step.span, reachable: reachedSteps.has(step) })),
    { kind: 'exit', text: 'end', span: null, reachable: reached.has(exit) },
  ];
  return {
    nodes: nodes.map((node, id) => ({ id, ...node })),
    edges: [...edges.values()].sort((a, b) => a.from - b.from || a.to - b.to),
  };
}

function kindOf(statement: Statement, step: Step): NodeKind {
  if (statement.kind === 'try' && step !== statement.step) return 'except';
  if ((statement.kind === 'match' || statement.kind === 'switch') && step !== statement.step) return 'case';
  if (statement.kind !== 'simple') return statement.kind;
  return (['yield', 'await'] as const).find((name) => step.constructs.includes(name)) ?? 'simple';
}
