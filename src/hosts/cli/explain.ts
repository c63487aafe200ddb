/** Prints an explanation, for `batch` and for people. */
import { brokenNote, linesOf } from '../../service/helpers';
import type { Explained } from '../../service/text-requests';

/** The answer of `batch`. */
export function asAnswer({ explanation, prose }: Explained): object {
  const { title, control, uses, values, broken } = explanation;
  return {
    name: title,
    control: {
      nodes: control.nodes.map(({ id, kind, span, reachable }) => ({
        id,
        kind,
        line: span?.line,
        endLine: span?.endLine,
        reachable,
      })),
      edges: control.edges.map(({ from, to, label }) => ({ from, to, label })),
    },
    data: uses,
    values: values.map(({ name, kinds, writes, changes, reads }) => ({
      name,
      kinds,
      line: [...writes, ...changes, ...reads][0].line,
    })),
    broken,
    words: prose,
  };
}

export function asReport({ explanation, prose }: Explained): string {
  const { title, span } = explanation;
  const { summary, dataFlow, controlFlow } = prose;
  const section = (heading: string, text: string): string[] =>
    text ? [`${heading}\n${text.replace(/^/gm, '  ')}`] : [];
  const report = [
    `${title}, ${linesOf(span)}`,
    ...[brokenNote(explanation) ?? []].flat(),
    ...section("Summary, in the model's words", summary),
    ...section('Data flow', dataFlow),
    ...section('Control flow', controlFlow),
  ];
  return report.join('\n\n');
}
