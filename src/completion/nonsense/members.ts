/** Finds a member that its class lacks, and a method that is nested in another. */
import { WORD } from '../../context/indexed-text';
import type { RichLanguage } from '../../languages/registry';
import { terminalsOf } from '../terminals';
import type { EditedLines } from './edited-lines';

/** Innermost first. */
function definitionsAround(
  { writing }: RichLanguage,
  lines: EditedLines,
  line: number,
): { line: number; kind: string }[] {
  const found = [];
  for (let header = lines.header(line); header !== undefined; header = lines.header(header)) {
    const kind = writing.symbolIn(lines.text(header)!.trim())?.kind;
    if (kind === 'class' || kind === 'function') found.push({ line: header, kind });
  }
  return found;
}

export function inventsMember(language: RichLanguage, lines: EditedLines): boolean {
  const { writing, automaton } = language;
  return lines.written.some(({ line, from, to }) => {
    const terminals = lines.startsInText(line) ? [] : terminalsOf(automaton.tables.surface, lines.text(line)!);
    const textAt = (index: number): string => terminals[index]?.text ?? '';
    const read = [...terminals.keys()].filter((index) => {
      const isAssigned = (textAt(index + 1) === '=' && textAt(index + 2) !== '=') || (index === 2 && textAt(3) === ':');
      const isMember =
        textAt(index - 2) === writing.receiver && textAt(index - 1) === '.' && /^(?!__)[\w$]/.test(textAt(index));
      return isMember && !isAssigned && from < terminals[index].end && terminals[index].end <= to;
    });
    const around = read.length ? definitionsAround(language, lines, line) : [];
    const place = around.findIndex(({ kind }) => kind === 'class');
    if (place < 1) return false;
    const method = around[place - 1].line;
    const [above, below] = [lines.block(method, -1), lines.block(method, 1)];
    const texts = [...above.inside, method, ...below.inside].map((at) =>
      at === line ? lines.text(at)!.slice(0, from) : lines.text(at)!,
    );
    if (!language.hasOnlyOwnMembers(lines.text(around[place].line)!, texts)) return false;
    const declared = [...above.siblings, method, ...below.siblings].flatMap((at) => lines.text(at)!.match(WORD) ?? []);
    // A constructor's parameters may declare members, and a statement's first words may still become an assignment.
    const parameters = new Set(
      [...texts.filter((text) => /\b(private|protected|public|readonly) /.test(text))].flatMap(
        (text) => text.match(WORD) ?? [],
      ),
    );
    const ownMembers = new Set(
      texts.flatMap((text) =>
        text
          .split(`${writing.receiver}.`)
          .slice(1)
          .map((rest) => /^[\p{XID_Continue}$]*/u.exec(rest)![0]),
      ),
    );
    const topLevel = new Set(
      [...above.siblings, method, ...below.siblings].flatMap(
        (at) => /^[^(=:]*/.exec(lines.text(at)!)![0].match(WORD) ?? [],
      ),
    );
    return read.some((index) => {
      const name = textAt(index);
      const mayBeAssigned = index === 2 && terminals.length === 3 && declared.includes(name.replace(/^_/, ''));
      return !ownMembers.has(name) && !topLevel.has(name) && !parameters.has(name) && !mayBeAssigned;
    });
  });
}

export function nestsMethod(language: RichLanguage, lines: EditedLines): boolean {
  const { writing, automaton } = language;
  return lines.written.some(({ line, from, to }) => {
    const text = lines.text(line)!;
    if (lines.startsInText(line) || writing.symbolIn(text.trim())?.kind !== 'function') return false;
    const terminals = terminalsOf(automaton.tables.surface, text);
    const first = terminals[terminals.findIndex((one) => one.text === '(') + 1];
    if (first?.text !== writing.receiver || first.end <= from || first.end > to) return false;
    const [inner, outer] = definitionsAround(language, lines, line);
    return inner?.kind === 'function' && outer?.kind === 'class';
  });
}
