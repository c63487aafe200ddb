/** The definitions in a reply that its code needs, and where they go. */
import { isDefinition, ancestry, namesIn, parametersOf, type Entry } from '../../documents/outline';
import type { StatementNode } from '../../languages/code-tree';
import { mentions, normalized } from './existing-code';
import type { RepeatedHeader } from './repeated-headers';
import type { ReplyCode, ReplyStatement } from './statements';

/** Definitions that go next to the statement which `anchor` starts, at its margin. */
export interface Helper {
  code: string;
  anchor: Entry;
  side: 'above' | 'below';
}

/** From the innermost class outwards. Null if one has a name that the file gives to something else. */
export function helpersOf(reply: ReplyCode, own: ReplyStatement[], repeats: RepeatedHeader[]): Helper[] | null {
  const { module } = reply;
  const topmost = reply.headers.find(({ parent }) => parent === module);
  if (!topmost) return [];
  const top = reply.lists.flat();
  const [outermost] = repeats;
  const member = outermost?.header ?? reply.headers.findLast(({ parent }) => parent?.symbol?.kind === 'class');
  const levels = [
    ...repeats
      .slice(1)
      .reverse()
      .map(({ header, node, siblings }) => ({ anchor: header, node, available: siblings })),
    ...(member?.parent ? [{ anchor: member, node: outermost?.node ?? own[0], available: top }] : []),
    { anchor: topmost, node: outermost?.node ?? own[0], available: top },
  ];
  const functions = reply.headers.filter(({ symbol }) => symbol?.kind === 'function');
  const locals = [
    ...functions.flatMap((header) => parametersOf(reply.language, header) ?? []),
    ...functions.flatMap((header) => namesIn(reply.place.outline, header)).flatMap(({ symbol }) => symbol!.names),
    ...(functions.length ? own.flatMap(({ names }) => names) : []),
  ];
  const isFree = (name: string): boolean =>
    !locals.includes(name) && repeats.every(({ node }) => node.reads().includes(name));
  const kept = own.map((node) => ({ ...node, reads: () => node.reads().filter(isFree) }));
  const helpers: Helper[] = [];
  for (const { anchor, node, available } of levels) {
    const isTop = anchor.parent === module;
    // A class at the top of the reply stays at the top.
    const fits = ({ kind }: ReplyStatement): boolean => isTop || available !== top || kind !== 'class';
    const others = available.filter((one) => one !== node && !own.includes(one) && !kept.includes(one) && fits(one));
    const isMember = anchor.parent?.symbol?.kind === 'class';
    if (!isTop && !isMember && available === top) continue;
    const isAbove = (one: ReplyStatement): boolean => available.indexOf(one) < available.indexOf(node);
    const needed = neededBy(
      reply,
      kept,
      others,
      anchor.parent,
      isTop,
      (one) => one.source === node?.source && isAbove(one),
    );
    if (!needed) return null;
    kept.push(...needed);
    // Functions run nothing where they are defined, so they can follow the code, as our own model's do.
    const above = needed.some((one) => isAbove(one) && one.kind !== 'function') ? needed.filter(isAbove) : [];
    const sides = { above, below: needed.filter((one) => !above.includes(one)) };
    const isEager =
      reply.place.form === 'statements' ? !reply.headers.some(isDefinition) : reply.place.form === 'definition';
    for (const side of ['above', 'below'] as const) {
      const nodes = isEager && isTop ? needed.filter((one) => isAbove(one) === (side === 'above')) : sides[side];
      const next = (isTop && side === 'above' && earlierCall(reply, anchor, nodes)) || anchor;
      if (nodes.length) helpers.push({ code: reply.textOf(nodes, next.margin, next.parent), anchor: next, side });
    }
  }
  return helpers;
}

/** A function that is hoisted may be called above its definition, and its constants must be set by then. */
function earlierCall(reply: ReplyCode, { line, symbol }: Entry, nodes: ReplyStatement[]): Entry | undefined {
  const above = reply.place.outline.filter((entry) => entry.line < line && !ancestry(entry).some(isDefinition));
  const call = above.find(({ text }) => symbol?.names.some((name) => mentions(text, name)));
  const read = nodes.flatMap((node) => node.reads());
  const later = namesIn(above, null).filter((entry) => call && entry.line >= ancestry(call)[0].line);
  return later.some((entry) => entry.symbol!.names.some((name) => read.includes(name))) ? undefined : ancestry(call)[0];
}

/** Those of `available`, in the block of `parent`, that `nodes` need. Null if the file has another thing of such a name. */
export function neededBy(
  reply: ReplyCode,
  nodes: ReplyStatement[],
  available: ReplyStatement[],
  parent: Entry | null,
  isTop: boolean,
  isBefore = (one: ReplyStatement): boolean => nodes.some((node) => node.source === one.source && one.from < node.from),
): ReplyStatement[] | null {
  const { existing } = reply;
  const { writing } = reply.language;
  const initializes = (one: ReplyStatement, by: ReplyStatement): boolean =>
    (writing.initializedBy?.(one.text) ?? []).some(
      (name) => (by.names.includes(name) || mentions(by.text, name, '.')) && !existing.mentions(name),
    );
  const wanted = (one: ReplyStatement, by: ReplyStatement): boolean => {
    const type = writing.receiverTypeOf?.(one.text);
    const isMember = type !== undefined || (!isTop && parent?.symbol?.kind === 'class');
    const isUsed = (name: string): boolean =>
      (isMember && writing.memberSigns.some((sign) => mentions(by.text, name, sign))) ||
      ((!isMember || !!writing.hasBareMembers) && by.reads().includes(name));
    if (writing.otherNamesOf?.(one.text).some((name) => mentions(by.text, name)) || initializes(one, by)) return true;
    // A new type needs all of its methods, since an interface may call them.
    if (namesOf(one).some(isUsed) || (by.kind === 'class' && by.names.includes(type!))) return true;
    return (
      isTop && one.kind === 'other' && one.source === by.source && by.names.some((name) => changes(one, name, by.kind))
    );
  };
  const isSetup = (one: ReplyStatement): boolean =>
    isTop && one.kind === 'other' && isBefore(one) && !existing.hasTopLevel(one.text);
  const found = available.filter(isSetup);
  const all = [...nodes, ...found];
  for (const by of all) {
    for (const one of available.filter((other) => !all.includes(other) && wanted(other, by))) {
      const status = existing.statusOfName(one, parent);
      // The user's own constructor stays, and would leave a new field unset.
      if (status === 'clash' || (status === 'repeated' && initializes(one, by))) return null;
      // A later code block may show the same definition in another way.
      const isAgain = all.some(
        (other) => other.source !== one.source && other.names.some((name) => one.names.includes(name)),
      );
      if (status === 'repeated' || isAgain) continue;
      found.push(one);
      all.push(one);
    }
  }
  return available.filter((one) => found.includes(one));
}

/** With those that it sets under a condition, as a `try` around an import does. */
function namesOf({ kind, names, blocks }: StatementNode): string[] {
  const inner = kind === 'other' ? blocks.flatMap(({ statements }) => statements) : [];
  return [...names, ...inner.filter((one) => one.kind === 'import').flatMap(namesOf)];
}

/** Whether a statement goes on to fill a variable, or gives a function or a class a member. */
function changes({ text }: ReplyStatement, name: string, kind: StatementNode['kind']): boolean {
  const rest = normalized(text).startsWith(name) ? normalized(text).slice(name.length) : '';
  return (kind === 'variable' ? /^[.[]/ : /^\.[\w.$]+=(?!=)/).test(rest);
}
