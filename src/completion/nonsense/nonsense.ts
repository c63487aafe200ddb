/** Finds candidates that parse and make no sense. */
import type { CursorContext } from '../../documents/cursor-context';
import type { Edit } from '../../documents/stop-gate';
import { isRich } from '../../languages/registry';
import { firstWord, lastWord, leadingSpace } from '../../syntax/text';
import { spellingOf } from '../terminals';
import { addsDuplicate } from './duplicates';
import { EditedLines } from './edited-lines';
import { inventsMember, nestsMethod } from './members';

/** `members` are those that the language's own server lists after the dot before the cursor, if it has said. */
export function isNonsense(context: CursorContext, edit: Edit, members?: string[]): boolean {
  const { language, linePrefix } = context;
  if (repeatsSuffix(context, edit)) return true;
  if (context.inComment) return false;
  const member = lastWord(linePrefix) + /^\p{XID_Continue}*/u.exec(edit.text)![0];
  if (
    members?.length &&
    member !== lastWord(linePrefix) &&
    !members.includes(member) &&
    !/^\w*\s*=(?!=)/.test(edit.text)
  )
    return true;
  const lines = new EditedLines(context, edit);
  if (addsDeadCode(context, lines) || addsDuplicate(language, lines)) return true;
  return isRich(language) && (inventsMember(language, lines) || nestsMethod(language, lines));
}

/** Whether it starts with the rest of the cursor's word, or of its line. */
function repeatsSuffix({ language, linePrefix, lineSuffix }: CursorContext, { text }: Edit): boolean {
  const startOf = (some: string): string => (leadingSpace(some) ? '' : firstWord(some));
  if (lastWord(linePrefix) && startOf(lineSuffix) && startOf(text) === startOf(lineSuffix)) return true;
  const [own, rest] = [text.trim(), lineSuffix].map(
    (some) => ` ${spellingOf(language.automaton.tables.surface, some)} `,
  );
  return /\w/.test(rest) && !text.includes('\n') && own.startsWith(rest);
}

/** Whether it begins a statement after a jump, or a jump before one of the user's statements. */
function addsDeadCode({ language }: CursorContext, lines: EditedLines): boolean {
  return lines.written.some(({ line, from, to }) => {
    const text = lines.text(line)!;
    const wordEnd = leadingSpace(text).length + firstWord(text).length;
    if (from > wordEnd || to <= leadingSpace(text).length || lines.closes(line) || lines.startsInText(line))
      return false;
    const [above, below] = ([-1, 1] as const).map((step) =>
      lines.block(line, step).siblings.find((at) => !lines.closes(at)),
    );
    const cutsOff = (jump: number | undefined, next: number | undefined): boolean =>
      jump !== undefined && next !== undefined && language.cutsOff(lines.text(jump)!.trim(), lines.text(next)!.trim());
    return cutsOff(above, line) || (from < wordEnd && cutsOff(line, below));
  });
}
