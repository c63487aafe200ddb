/** The definitions in a whole answer that its code needs, and where they go. */
import { isDefinition, lineage, namesIn, parametersOf, type Entry } from '../documents/outline';
import type { StatementNode } from '../languages/code-tree';
import type { Answer, Item } from './answer';
import { mentions, squeezed } from './echoes';
import type { Repeat } from './repeats';

/** Definitions that go next to the statement which `anchor` starts, at its margin. */
export interface Helper {
  code: string;
  anchor: Entry;
  side: 'above' | 'below';
}

/** From the innermost class outwards. Null if one has a name that the file gives to something else. */
export function helpersOf(answer: Answer, own: Item[], repeats: Repeat[]): Helper[] | null {
  if (answer.headers.length === 0) return [];
  const top = answer.lists.flat();
  const [outermost] = repeats;
  const levels = [
    ...repeats
      .slice(1)
      .reverse()
      .map(({ header, item, siblings }) => ({ anchor: header, item, candidates: siblings })),
    ...(outermost?.header.parent ? [{ anchor: outermost.header, item: outermost.item, candidates: top }] : []),
    { anchor: answer.headers[0], item: outermost?.item ?? own[0], candidates: top },
  ];
  const functions = answer.headers.filter(({ offer }) => offer?.kind === 'function');
  const locals = [
    ...functions.flatMap((header) => parametersOf(answer.language, header) ?? []),
    ...functions.flatMap((header) => namesIn(answer.place.outline, header)).flatMap(({ offer }) => offer!.names),
    ...(functions.length ? own.flatMap(({ names }) => names) : []),
  ];
  const isFree = (name: string): boolean =>
    !locals.includes(name) && repeats.every(({ item }) => item.reads().includes(name));
  const kept = own.map((item) => ({ ...item, reads: () => item.reads().filter(isFree) }));
  const helpers: Helper[] = [];
  for (const { anchor, item, candidates } of levels) {
    const others = candidates.filter((one) => one !== item && !own.includes(one) && !kept.includes(one));
    const isTop = anchor.parent === null;
    const isMember = anchor.parent?.offer?.kind === 'class';
    if (!isTop && !isMember && candidates === top) continue;
    const isAbove = (one: Item): boolean => candidates.indexOf(one) < candidates.indexOf(item);
    const needed = neededBy(
      answer,
      kept,
      others,
      anchor.parent,
      isTop,
      (one) => one.source === item?.source && isAbove(one),
    );
    if (!needed) return null;
    kept.push(...needed);
    // Functions run nothing where they are defined, so they can follow the code, as our own model's do.
    const above = needed.some((one) => isAbove(one) && one.kind !== 'function') ? needed.filter(isAbove) : [];
    const sides = { above, below: needed.filter((one) => !above.includes(one)) };
    const isEager =
      answer.place.form === 'statements' ? !answer.headers.some(isDefinition) : answer.place.form === 'definition';
    for (const side of ['above', 'below'] as const) {
      const items = isEager && isTop ? needed.filter((one) => isAbove(one) === (side === 'above')) : sides[side];
      const next = (isTop && side === 'above' && earlierCall(answer, anchor, items)) || anchor;
      if (items.length) helpers.push({ code: answer.textOf(items, next.margin, next.parent), anchor: next, side });
    }
  }
  return helpers;
}

/** A function that is hoisted may be called above its definition, and its constants must be set by then. */
function earlierCall(answer: Answer, { line, offer }: Entry, items: Item[]): Entry | undefined {
  const above = answer.place.outline.filter((entry) => entry.line < line && !lineage(entry).some(isDefinition));
  const call = above.find(({ text }) => offer?.names.some((name) => mentions(text, name)));
  const read = items.flatMap((item) => item.reads());
  const later = namesIn(above, null).filter((entry) => call && entry.line >= lineage(call)[0].line);
  return later.some((entry) => entry.offer!.names.some((name) => read.includes(name))) ? undefined : lineage(call)[0];
}

/** Those of `candidates`, in the block of `parent`, that `items` need. Null if the file has another thing of such a name. */
export function neededBy(
  answer: Answer,
  items: Item[],
  candidates: Item[],
  parent: Entry | null,
  isTop: boolean,
  isBefore = (one: Item): boolean => items.some((item) => item.source === one.source && one.from < item.from),
): Item[] | null {
  const { echoes } = answer;
  const isMember = parent?.offer?.kind === 'class';
  const wanted = (one: Item, by: Item): boolean =>
    namesOf(one).some((name) => (isMember ? mentions(by.text, name, '.') : by.reads().includes(name))) ||
    (isTop && one.kind === 'other' && one.source === by.source && by.names.some((name) => changes(one, name, by.kind)));
  const isSetup = (one: Item): boolean => isTop && one.kind === 'other' && isBefore(one) && !echoes.isAtTop(one.text);
  const found = candidates.filter(isSetup);
  const all = [...items, ...found];
  for (const by of all) {
    for (const one of candidates.filter((other) => !all.includes(other) && wanted(other, by))) {
      const status = echoes.ofName(one, parent);
      if (status === 'clash') return null;
      // A later code block may show the same definition in another way.
      const isAgain = all.some(
        (other) => other.source !== one.source && other.names.some((name) => one.names.includes(name)),
      );
      if (status === 'echo' || isAgain) continue;
      found.push(one);
      all.push(one);
    }
  }
  return candidates.filter((one) => found.includes(one));
}

/** With those that it sets under a condition, as a `try` around an import does. */
function namesOf({ kind, names, blocks }: StatementNode): string[] {
  const inner = kind === 'other' ? blocks.flatMap(({ statements }) => statements) : [];
  return [...names, ...inner.filter((one) => one.kind === 'import').flatMap(namesOf)];
}

/** Whether a statement goes on to fill a variable, or gives a function or a class a member. */
function changes({ text }: Item, name: string, kind: StatementNode['kind']): boolean {
  const rest = squeezed(text).startsWith(name) ? squeezed(text).slice(name.length) : '';
  return (kind === 'variable' ? /^[.[]/ : /^\.[\w.$]+=(?!=)/).test(rest);
}
