/** What the two diagrams show, before they have a layout. */
import type { ControlGraph, ControlNode, NodeKind } from '../../analysis/control';
import { spanOfAll, type Span } from '../../analysis/program';
import { shortened } from '../../analysis/sentences';
import type { Value, ValueKind } from '../../analysis/values';

export interface Box {
  id: number;
  kind: NodeKind | ValueKind;
  /** Each with what stands in its gutter: a line number, or nothing. */
  rows: { gutter: string; text: string }[];
  /** Stands under the rows in small letters. */
  caption: string;
  span: Span | null;
  reachable: boolean;
}

export interface Link {
  from: number;
  to: number;
  label: string;
}

export interface DiagramContent {
  boxes: Box[];
  links: Link[];
}

const LONGEST_ROW = 44;
const LONGEST_NAME = 26;
const MOST_ROWS = 8;
/** In boxes. */
const LONG_FUNCTION = 18;
const FAR_BOXES = 8;
const STRAIGHT: NodeKind[] = ['simple', 'yield', 'await', 'with'];

export function controlContent({ nodes, edges }: ControlGraph): DiagramContent {
  const exit = nodes.length - 1;
  const links = edges.flatMap(({ from, to, label, implicit, watcher }): Link[] => {
    // One line from the `try` or `with` stands for all of its statements that may fail.
    if (implicit && label !== 'early return')
      return watcher === undefined || !nodes[from].reachable ? [] : [{ from: watcher, to, label }];
    // Lines from every `return` to the end would cross everything. Their boxes show that they end the function.
    const { kind } = nodes[from];
    const leaves =
      /^(return|raise)$/.test(kind) || (/^(except|assert)$/.test(kind) && /^(false|no match)$/.test(label));
    if (to === exit && leaves) return [];
    return [{ from, to, label: /^(break|continue|goto)$/.test(label) && label === kind ? '' : label }];
  });
  const [ins, outs] = [nodes.map((): Link[] => []), nodes.map((): Link[] => [])];
  for (const link of links) [ins[link.to], outs[link.from]].forEach((some) => some.push(link));

  const runs: ControlNode[][] = [];
  for (const node of nodes.filter(({ id }) => id !== exit || links.some(({ to }) => to === exit))) {
    const last = runs.at(-1)?.at(-1);
    const [into, outOf] = [ins[node.id], last ? outs[last.id] : []];
    const joinsBox =
      last &&
      [last, node].every(({ kind }) => STRAIGHT.includes(kind)) &&
      into.length === 1 &&
      outOf.length === 1 &&
      into[0] === outOf[0];
    if (joinsBox && !isSuspension(last) && !isSuspension(node)) runs.at(-1)!.push(node);
    else runs.push([node]);
  }
  const boxOf = new Map(runs.flatMap((run) => run.map(({ id }) => [id, run[0].id])));
  const between = links
    .filter(({ to }) => boxOf.get(to) === to)
    .map((link) => ({ ...link, from: boxOf.get(link.from)! }));
  return { boxes: runs.map(runBox), links: merged(between) };
}

/** A long function is drawn in the order of its lines, as its branches side by side would be screens apart. */
export function isLong({ boxes }: DiagramContent): boolean {
  return boxes.length > LONG_FUNCTION;
}

/** A line that passes many boxes cannot be followed by eye, so its box says where it leads. */
export function withoutLongLinks({ boxes, links }: DiagramContent): DiagramContent {
  const places = new Map(boxes.map(({ id }, place) => [id, place]));
  const placeOf = (id: number): number => places.get(id)!;
  const isFar = ({ from, to }: Link): boolean => Math.abs(placeOf(from) - placeOf(to)) > FAR_BOXES;
  const destination = ({ from, to, label }: Link): string =>
    `${label && `${label}: `}${to > from ? '↓' : '↑'} ${boxes[placeOf(to)].span ? `line ${boxes[placeOf(to)].span!.line}` : 'end'}`;
  const far = links.filter(isFar);
  return {
    boxes: boxes.map((box) => ({
      ...box,
      caption:
        box.caption ||
        far
          .filter(({ from }) => from === box.id)
          .map(destination)
          .join(', '),
    })),
    links: links.filter((link) => !isFar(link)),
  };
}

function isSuspension({ kind }: ControlNode): boolean {
  return kind === 'yield' || kind === 'await';
}

function runBox(run: ControlNode[]): Box {
  const [{ id, kind, span, reachable }] = run;
  const rows = run.map((node) => ({
    gutter: String(node.span?.line ?? ''),
    text: shortened(node.text.replace(/:$/, ''), LONGEST_ROW),
  }));
  if (rows.length > MOST_ROWS)
    rows.splice(MOST_ROWS - 2, rows.length - MOST_ROWS + 1, {
      gutter: '⋮',
      text: `${rows.length - MOST_ROWS + 1} more`,
    });
  return {
    id,
    kind,
    rows,
    caption: reachable ? '' : 'never reached',
    span: span && spanOfAll(run as { span: Span }[]),
    reachable,
  };
}

/** Links between the same two boxes become one. */
function merged(links: Link[]): Link[] {
  const labels = new Map<string, Set<string>>();
  for (const { from, to, label } of links)
    labels.set(`${from} ${to}`, (labels.get(`${from} ${to}`) ?? new Set<string>()).add(label));
  return [...labels].map(([ends, all]) => {
    const [from, to] = ends.split(' ').map(Number);
    return { from, to, label: all.has('') ? '' : [...all].join(', ') };
  });
}

export function dataContent(values: Value[]): DiagramContent {
  const feeding = new Set(values.flatMap(({ sources }) => sources));
  const whyNoArrow = ({ id, kinds, reads, changes }: Value): string[] =>
    kinds[0] !== 'input' || feeding.has(id) || changes.length ? [] : [reads.length ? 'only read' : 'unread'];
  return {
    boxes: values.map(({ id, name, kinds, writes, changes, reads }) => ({
      id,
      kind: kinds[0],
      rows: [{ gutter: '', text: shortened(name, LONGEST_NAME) }],
      caption: [...kinds, ...whyNoArrow(values[id])].join(', '),
      span: writes[0] ?? changes[0] ?? reads[0],
      reachable: true,
    })),
    links: values.flatMap(({ id, sources }) => sources.map((from) => ({ from, to: id, label: '' }))),
  };
}
