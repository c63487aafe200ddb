/** The promise rests on this check alone: the exact edit, against the whole document. */
import type { EditedView } from '../languages/definition';
import type { CursorContext } from './cursor-context';
import { editedView } from './edited-view';
import type { Edit } from './stop-gate';

/** The document as it would be with the edit; null if the edit breaks the promise. */
export function finalCheck(context: CursorContext, edit: Edit): EditedView | null {
  const { document } = context.snapshot;
  const fit = context.gate.judge(edit);
  // A closer may be left for later only if the user's own text lacks it.
  if (fit === 'broken' || (fit === 'unfinished' && document.reader.structure.hasClosers && document.isClean()))
    return null;
  const view = editedView(context.snapshot, context, edit);
  return context.language.addsEarlyError(view) ? null : view;
}
