/** Finds a key, an import, a case or a member that the same list has already. */
import type { Language } from '../../languages/registry';
import { terminalsOf, type Terminal } from '../terminals';
import type { EditedLines } from './edited-lines';

/** `list` is the place of its list's opener in the line, or -1 for the list that the line itself is in. */
interface Item {
  list: number;
  name: string;
  /** Where its name ends. */
  end: number;
}

type ListKind = 'braces' | 'imports' | 'members' | 'other';

export function addsDuplicate(language: Language, lines: EditedLines): boolean {
  return lines.written.some(({ line, from, to }) => {
    if (lines.startsInText(line)) return false;
    const header = lines.header(line);
    const kind = header === undefined ? 'other' : kindUnder(language, lines.text(header)!);
    const itemsOn = (at: number): Item[] => [
      ...listItems(terminalsOf(language.automaton.tables.surface, lines.text(at)!), kind),
      ...definedItems(language, lines, at, kind),
    ];
    const own = itemsOn(line);
    const added = own.filter(({ end }) => from < end && end <= to);
    if (added.length === 0) return false;
    const siblings = [-1 as const, 1 as const].flatMap((step) => lines.block(line, step).siblings);
    const mentions = (at: number): boolean =>
      added.some(({ name }) => lines.text(at)!.includes(/[\p{XID_Continue}$]*(?=\W*$)/u.exec(name)![0]));
    const others = siblings
      .filter(mentions)
      .flatMap(itemsOn)
      .filter(({ list }) => list < 0);
    return added.some((item) =>
      [...own, ...others].some((other) => other !== item && other.list === item.list && other.name === item.name),
    );
  });
}

function kindUnder({ writing, automaton }: Language, header: string): ListKind {
  const terminals = terminalsOf(automaton.tables.surface, header).map(({ text }) => text);
  if (writing?.symbolIn(header.trim())?.kind === 'class') return 'members';
  return terminals.at(-1) === '{' ? 'braces' : terminals.at(-2) === 'import' ? 'imports' : 'other';
}

function listItems(terminals: Terminal[], outer: ListKind): Item[] {
  const items: Item[] = [];
  const open = [{ list: -1, kind: outer }];
  const textAt = (index: number): string => terminals[index]?.text ?? '';
  if (/^(case|default)$/.test(textAt(0))) {
    const colon = terminals.findIndex(({ text }) => text === ':');
    const label = colon < 0 ? terminals : terminals.slice(0, colon);
    if (label.length > 1 || colon > 0)
      return [{ list: -1, name: label.map(({ text }) => text).join(' '), end: label.at(-1)!.end }];
  }
  for (const [index, { text, end }] of terminals.entries()) {
    const { list, kind } = open.at(-1)!;
    const [before, after] = [textAt(index - 1), textAt(index + 1)];
    if (text === 'import') open.push({ list: index, kind: 'imports' });
    else if (/^[([{]$/.test(text))
      open.push({ list: index, kind: text === '{' ? 'braces' : before === 'import' ? 'imports' : 'other' });
    else if (/^[)\]}]$/.test(text) && open.length > 1) open.pop();
    else if (
      /^["\p{XID_Continue}$]/u.test(text) &&
      (index === list + 1 || before === ',') &&
      !/^(else|try|finally)$/.test(text)
    ) {
      const isKey = after === ':' || after + textAt(index + 2) === '?:';
      const isAlone = /^[,})]$/.test(after) || (after === '' && kind === 'imports');
      const named = {
        braces: isKey || isAlone,
        imports: isAlone,
        members: index === 0 && (isKey || after === '='),
        other: false,
      };
      if (named[kind]) items.push({ list, name: text, end });
    }
  }
  return items;
}

/** A name may be defined twice under a decorator, as an overload or an accessor. */
function definedItems({ writing }: Language, lines: EditedLines, line: number, kind: ListKind): Item[] {
  const text = lines.text(line)!;
  const symbol = writing?.symbolIn(text.trim());
  if (symbol?.kind === 'import')
    return writing!
      .importsIn(text.trim())!
      .flatMap(({ name, statement }) =>
        name ? { list: -1, name: `import ${statement} ${name}`, end: text.lastIndexOf(name) + name.length } : [],
      );
  if (kind !== 'members' || symbol?.kind !== 'function' || /^\s*(static +)?[gs]et /.test(text)) return [];
  const isDecorated = writing!.isDecorator(lines.text(line - 1)?.trim() ?? '');
  return isDecorated ? [] : symbol.names.map((name) => ({ list: -1, name, end: text.indexOf(name) + name.length }));
}
