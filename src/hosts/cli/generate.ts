/** `generate`, for people and for `batch` alike. */
import type { Position } from '../../documents/document';
import { OpenDocument, positionAfter } from '../../documents/open-document';
import type { Reason } from '../../documents/reasons';
import { withProposal } from '../../generation/acceptance';
import { Generation, type GenerationOptions } from '../../generation/pipeline';
import { originalOffset } from '../../syntax/text';
import { explain, type Explained } from './explain';
import { inLineEnds, type Split, type Workbench } from './workbench';

export interface GenerateRequest
  extends Split, Pick<GenerationOptions, 'strategy' | 'seed' | 'requirement' | 'candidates'> {}

export type Generated =
  | { text: null; reason: Reason }
  | {
      /** The file becomes `before + text + after.slice(replace)`, with `imports` put into `before`. */
      text: string;
      replace: number;
      imports: { offset: number; text: string }[];
      notes: string[];
      /** The new lines alone, after their imports, and the user's exact text with them put in. */
      code: string;
      file: string;
      analyse(): Promise<Explained>;
    };

export async function generate(workbench: Workbench, request: GenerateRequest): Promise<Generated> {
  const { before, after, path } = request;
  const open = workbench.openRich(request);
  const engine = await workbench.engines.for('writing', { path: path ?? null, excluded: [] });
  const options = {
    ...request,
    line: positionAfter(before).line,
    // No one sees a preview here.
    keepsPlaceholders: true,
    version: request.version ?? open.language.defaultVersion,
  };
  const offered = await workbench.withModel(async () => {
    const generation = new Generation(open, options, workbench.analyzer);
    const attempt = await generation.tryOnce(engine, new AbortController().signal).finally(() => generation.dispose());
    return typeof attempt === 'string' ? attempt : generation.offer(attempt);
  });
  if (typeof offered === 'string') return { text: null, reason: offered };
  const { place, proposal } = offered;
  if (proposal.unfinished) return { text: null, reason: 'unfinished' };

  const offsetOf = ({ line, column }: Position): number =>
    originalOffset(
      before + after,
      open.lines(0, line).reduce((sum, { length }) => sum + length + 1, column),
    );
  const insertions = proposal.changes.map(({ from, text }) => ({
    offset: offsetOf(from),
    text: inLineEnds(text, request),
  }));
  // A cursor within the comment is short of the place, and the text between the two is given back.
  let [text, reached] = ['', before.length];
  for (const later of insertions.filter(({ offset }) => offset >= before.length)) {
    text += (before + after).slice(reached, later.offset) + later.text;
    reached = later.offset;
  }
  const result = withProposal(open, place, proposal);
  const pieces = proposal.changes.flatMap(({ role, text }) =>
    role === 'code' ? proposal.code : role === 'helper' ? text.replace(/^\n+|\n+$/g, '') : [],
  );
  return {
    text,
    replace: reached - before.length,
    imports: insertions.filter(({ offset }) => offset < before.length),
    notes: proposal.notes,
    code: [proposal.statements.join('\n'), ...pieces].filter(Boolean).join('\n\n'),
    file: insertions.reduceRight(
      (file, { offset, text }) => file.slice(0, offset) + text + file.slice(offset),
      before + after,
    ),
    analyse: () =>
      explain(workbench, new OpenDocument(open.language, result.text), result.target, {
        words: true,
        path,
        requirement: place.requirement,
      }),
  };
}
