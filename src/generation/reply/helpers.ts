/** Where the definitions go that a reply's code needs. */
import { isDefinition, ancestry, namesIn, parametersOf, type Entry } from '../../documents/outline';
import { mentions } from './existing-code';
import { neededBy } from './needs';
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
