/** `explain`, for people and for `batch` alike. */
import type { Explanation } from '../flow/explanation';
import { linesOf } from '../flow/sentences';
import type { Target } from '../flow/unit';
import { NO_WORDS, brokenNote, inPlainText } from '../panel/prose';
import type { Words } from '../secot/topics';
import { refusalAt } from '../workspace/limits';
import { narrate, subjectOf } from '../workspace/narrator';
import type { RichDocument } from '../workspace/open-document';
import { REASONS } from '../workspace/reasons';
import { sourceOf } from '../workspace/source';
import type { Workbench } from './workbench';

export interface Explained {
  explanation: Explanation;
  words: Words;
}

export async function explain(
  workbench: Workbench,
  open: RichDocument,
  target: Target,
  { words, path, requirement }: { words: boolean; path?: string; requirement?: string },
): Promise<Explained> {
  if (!(target.line >= 1 && target.line <= open.document.lineCount))
    throw new Error(`The text has no line ${target.line}.`);
  const cursor = { line: target.line - 1, head: '', rest: '' };
  const refused = refusalAt(open.document, cursor);
  if (refused) throw new Error(`Refused: ${REASONS[refused]}.`);
  const explanation = await workbench.analyst.explain(open.language.id, sourceOf(open), target, true);
  if (!words) return { explanation, words: NO_WORDS };
  const engine = await workbench.engines.for('writing', { path: path ?? null, excluded: [] });
  const subject = subjectOf(open, explanation, requirement);
  return {
    explanation,
    words: await workbench.withModel(() => narrate(engine, subject, new AbortController().signal)),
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
