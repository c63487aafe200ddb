/** `explain`, for people and for `batch` alike. */
import type { Explanation } from '../../analysis/explanation';
import { linesOf } from '../../analysis/sentences';
import type { Target } from '../../analysis/unit';
import { sourceOf } from '../../documents/analysis-source';
import { refusalAt } from '../../documents/limits';
import type { RichDocument } from '../../documents/open-document';
import { REASONS } from '../../documents/reasons';
import { describeCode, subjectOf } from '../../explanation/description';
import { NO_DESCRIPTION, brokenNote, inPlainText } from '../../explanation/prose';
import type { Description } from '../../explanation/topics';
import type { Workbench } from './workbench';

export interface Explained {
  explanation: Explanation;
  words: Description;
}

export async function explain(
  workbench: Workbench,
  open: RichDocument,
  target: Target,
  { words, path, requirement }: { words: boolean; path?: string; requirement?: string },
): Promise<Explained> {
  if (!(target.line >= 1 && target.line <= open.document.lineCount))
    throw new Error(`The text has no line ${target.line}.`);
  const cursor = { line: target.line - 1, linePrefix: '', lineSuffix: '' };
  const refused = refusalAt(open.document, cursor);
  if (refused) throw new Error(`Refused: ${REASONS[refused]}.`);
  const explanation = await workbench.analyzer.explain(open.language.id, sourceOf(open), target, true);
  if (!words) return { explanation, words: NO_DESCRIPTION };
  const engine = await workbench.engines.for('writing', { path: path ?? null, excluded: [] });
  const subject = subjectOf(open, explanation, requirement);
  return {
    explanation,
    words: await workbench.withModel(() => describeCode(engine, subject, new AbortController().signal)),
  };
}

/** The answer of `batch`. */
export function asAnswer({ explanation, words }: Explained): object {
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
    words: inPlainText(explanation, words),
  };
}

export function asReport({ explanation, words }: Explained): string {
  const { title, span } = explanation;
  const { summary, dataFlow, controlFlow } = inPlainText(explanation, words);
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
