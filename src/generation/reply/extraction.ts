/**
 * Divides the code of a reply into what goes at the place, its imports, and the helpers that it needs beside
 * the place. What the reply repeats of the file is left out, and so are its examples of use.
 */
import type { Document } from '../../documents/document';
import { parametersOf } from '../../documents/outline';
import type { RichLanguage } from '../../languages/registry';
import type { Import } from '../../languages/writing';
import type { Place } from '../place/place';
import type { CodeBlock } from '../request';
import { mentions } from './existing-code';
import { helpersOf, type Helper } from './helpers';
import { neededBy } from './needs';
import { repeatedHeadersIn, type RepeatedHeader } from './repeated-headers';
import { ReplyCode, isStub, statementsOf, type ReplyStatement } from './statements';

export interface CodeParts {
  code: string;
  helpers: Helper[];
  imports: Import[];
}

/** Null if the reply cannot be put there with the meaning that it has. */
export function extractParts(
  language: RichLanguage,
  document: Document,
  place: Place,
  blocks: CodeBlock[],
): CodeParts | null {
  const reply = new ReplyCode(language, document, place, blocks);
  const { form, parent, margin } = reply.place;
  const top = reply.lists.flat();
  if (top.length === 0) return { code: reply.textOf(reply.importStatements, margin), helpers: [], imports: [] };

  const repeats = repeatedHeadersIn(reply);
  const last = repeats.at(-1);
  if (last && last.header !== parent) return null;
  const inner = last && statementsOf(last.node.source, last.block);
  const own =
    form === 'definition'
      ? definitionsIn(reply, inner)
      : form === 'body'
        ? bodyIn(reply, inner ?? reply.firstList(), last)
        : statementsIn(reply, inner ?? reply.firstList(), last !== undefined);
  if (!own) return null;
  const helpers = helpersOf(reply, own, repeats);
  if (!helpers) return null;
  const [before, after] = last?.block.around ?? ['', ''];
  const code = reply.textOf(own, margin).replace(margin, margin + before) + after;
  // The code does not see an import from outside its module, nor one that a parameter hides.
  const imports = reply.importStatements
    .filter(({ text }) => !repeats.some(({ header }) => header === reply.module) || !reply.existing.hasTopLevel(text))
    .flatMap(({ text }) => reply.language.writing.importsIn(text)!)
    .filter(({ name }) => helpers.length > 0 || !last?.node.parameters.includes(name));
  return { code, helpers, imports };
}

function bodyIn(
  reply: ReplyCode,
  nodes: ReplyStatement[],
  repeat: RepeatedHeader | undefined,
): ReplyStatement[] | null {
  const { writing } = reply.language;
  const own = nodes.slice(
    Number(reply.place.stub!.docstring !== '' && writing.docstringIn(nodes[0]?.text ?? '') !== null),
  );
  if (!repeat) return own.every(({ kind }) => kind === 'function' || kind === 'class') ? null : own;
  // The header stays the user's, so the body must do with its parameters.
  const known = parametersOf(reply.language, repeat.header) ?? repeat.node.parameters;
  const read = own.flatMap((node) => node.reads());
  return repeat.node.parameters.some((name) => !known.includes(name) && read.includes(name)) ? null : own;
}

function statementsIn(reply: ReplyCode, nodes: ReplyStatement[], isInRepeat: boolean): ReplyStatement[] | null {
  const { existing, language, place } = reply;
  const fresh = nodes.filter(
    (node) =>
      node.kind !== 'prologue' &&
      !(/function|class/.test(node.kind) && existing.statusOfName(node, place.parent) === 'repeated'),
  );
  if (fresh.length === 0) return null;
  const { source } = fresh[0];
  const marked = existing.requirementEnd(source, { from: nodes[0].after, to: nodes.at(-1)!.from });
  const start =
    marked > nodes[0].after ? fresh.findIndex(({ from }) => from >= marked) : existing.countRepeated(fresh, isInRepeat);
  const own = fresh.slice(Math.max(0, start));
  // What comes next in the file is not written again, nor cut off by a `return` that no one asked for.
  const cutsOff = ({ text }: ReplyStatement): boolean =>
    existing.following.length > 0 &&
    language.writing.leaves(text) &&
    !mentions(place.requirement.toLowerCase(), /\w+/.exec(text)![0]);
  const isFollowing = ({ text }: ReplyStatement): boolean => existing.following.includes(existing.keyOf(text));
  const dropped: ReplyStatement[] = [];
  while (own.length > 1 && (isFollowing(own.at(-1)!) || cutsOff(own.at(-1)!))) dropped.push(own.pop()!);
  // A result that only the reply's own `return` reads would be lost.
  const isLost = (name: string): boolean =>
    dropped.some((node) => node.reads().includes(name)) && !existing.mentions(name);
  return isInRepeat && own.some(({ names }) => names.some(isLost)) ? null : own;
}

/** `members` are those of the place's class, if the reply repeats it. */
function definitionsIn(reply: ReplyCode, members: ReplyStatement[] | undefined): ReplyStatement[] | null {
  const { parent } = reply.place;
  const isCode = ({ kind }: ReplyStatement): boolean => kind === 'function' || kind === 'class';
  const isNew = (node: ReplyStatement): boolean => reply.existing.statusOfName(node, parent) === 'new';
  if (members) return orNull(members.filter((node) => node.names.length > 0 && isNew(node)));

  const top = reply.lists.flat();
  const first = reply.lists.find((nodes) =>
    nodes.some((node) => isCode(node) && isNew(node) && !isStub(node.blocks[0])),
  );
  if (!first) return top.some((node) => isCode(node) && !isNew(node)) ? null : reply.firstList();
  const uses = (node: ReplyStatement, others: ReplyStatement[]): boolean =>
    others.some((other) => other !== node && other.names.some((name) => node.reads().includes(name)));
  const fresh = first.filter((node) => isCode(node) && isNew(node));
  const inClass = parent !== reply.module;
  if (inClass && reply.language.writing.hasBareMembers)
    return orNull(first.filter((node) => node.names.length > 0 && isNew(node)));
  // Elsewhere, what is read by its bare name is no member.
  if (inClass) return orNull(fresh.filter((node) => !top.some((other) => uses(other, [node]))));
  // Then the function that was asked for has a name that is taken, and only its helpers are new.
  if (first.some((node) => isCode(node) && !isNew(node) && uses(node, fresh))) return null;
  for (const nodes of reply.lists.slice(reply.lists.indexOf(first) + 1).filter((list) => list.every(isCode))) {
    const isTaken = ({ names }: ReplyStatement): boolean => fresh.some((other) => other.names[0] === names[0]);
    fresh.push(...nodes.filter((node) => isNew(node) && !isTaken(node) && uses(node, fresh)));
  }
  const needed = neededBy(reply, fresh, top, parent, true);
  return needed && top.filter((node) => fresh.includes(node) || needed.includes(node));
}

function orNull(nodes: ReplyStatement[]): ReplyStatement[] | null {
  return nodes.length ? nodes : null;
}
