/**
 * Divides the code of a whole answer into what goes at the place, its imports, and the helpers that it needs beside
 * the place. What the answer repeats of the file is left out, and so are its examples of use.
 */
import type { Document } from '../documents/document';
import { parametersOf } from '../documents/outline';
import type { RichLanguage } from '../languages/registry';
import type { Import } from '../languages/writing';
import { Answer, isStub, itemsOf, type Item } from './answer';
import { mentions } from './echoes';
import { helpersOf, neededBy, type Helper } from './helpers';
import type { Place } from './place';
import { repeatsIn, type Repeat } from './repeats';
import type { CodeBlock } from './request';

export interface Parts {
  code: string;
  helpers: Helper[];
  imports: Import[];
}

/** Null if the answer cannot be put there with the meaning that it has. */
export function arrange(language: RichLanguage, document: Document, place: Place, blocks: CodeBlock[]): Parts | null {
  const answer = new Answer(language, document, place, blocks);
  const { form, parent, margin } = answer.place;
  const top = answer.lists.flat();
  if (top.length === 0) return { code: answer.textOf(answer.importItems, margin), helpers: [], imports: [] };

  const repeats = repeatsIn(answer);
  const last = repeats.at(-1);
  if (last && last.header !== parent) return null;
  const inner = last && itemsOf(last.item.source, last.block);
  const own =
    form === 'definition'
      ? definitionsIn(answer, inner)
      : form === 'body'
        ? bodyIn(answer, inner ?? answer.firstList(), last)
        : statementsIn(answer, inner ?? answer.firstList(), last !== undefined);
  if (!own) return null;
  const helpers = helpersOf(answer, own, repeats);
  if (!helpers) return null;
  const [before, after] = last?.block.around ?? ['', ''];
  const code = answer.textOf(own, margin).replace(margin, margin + before) + after;
  const imports = answer.importItems.flatMap(({ text }) => answer.language.writing.importsIn(text)!);
  return { code, helpers, imports };
}

function bodyIn(answer: Answer, items: Item[], repeat: Repeat | undefined): Item[] | null {
  const { writing } = answer.language;
  const own = items.slice(
    Number(answer.place.stub!.docstring !== '' && writing.docstringIn(items[0]?.text ?? '') !== null),
  );
  if (!repeat) return own.every(({ kind }) => kind === 'function' || kind === 'class') ? null : own;
  // The header stays the user's, so the body must do with its parameters.
  const known = parametersOf(answer.language, repeat.header) ?? repeat.item.parameters;
  const read = own.flatMap((item) => item.reads());
  return repeat.item.parameters.some((name) => !known.includes(name) && read.includes(name)) ? null : own;
}

function statementsIn(answer: Answer, items: Item[], isInRepeat: boolean): Item[] | null {
  const { echoes, language, place } = answer;
  const fresh = items.filter(
    (item) =>
      item.kind !== 'prologue' && !(/function|class/.test(item.kind) && echoes.ofName(item, place.parent) === 'echo'),
  );
  if (fresh.length === 0) return null;
  const { source } = fresh[0];
  const marked = echoes.requirementEnd(source, { from: items[0].after, to: items.at(-1)!.from });
  const start =
    marked > items[0].after ? fresh.findIndex(({ from }) => from >= marked) : echoes.ofLead(fresh, isInRepeat);
  const own = fresh.slice(Math.max(0, start));
  // What comes next in the file is not written again, nor cut off by a `return` that no one asked for.
  const cutsOff = ({ text }: Item): boolean =>
    echoes.following.length > 0 &&
    language.writing.leaves(text) &&
    !mentions(place.requirement.toLowerCase(), /\w+/.exec(text)![0]);
  while (own.length > 1 && (echoes.following.includes(echoes.keyOf(own.at(-1)!.text)) || cutsOff(own.at(-1)!)))
    own.pop();
  return own;
}

/** `members` are those of the place's class, if the answer repeats it. */
function definitionsIn(answer: Answer, members: Item[] | undefined): Item[] | null {
  const { parent } = answer.place;
  const isCode = ({ kind }: Item): boolean => kind === 'function' || kind === 'class';
  const isNew = (item: Item): boolean => answer.echoes.ofName(item, parent) === 'new';
  if (members) return orNull(members.filter((item) => item.names.length > 0 && isNew(item)));

  const top = answer.lists.flat();
  const first = answer.lists.find((items) =>
    items.some((item) => isCode(item) && isNew(item) && !isStub(item.blocks[0])),
  );
  if (!first) return top.some((item) => isCode(item) && !isNew(item)) ? null : answer.firstList();
  const uses = (item: Item, others: Item[]): boolean =>
    others.some((other) => other !== item && other.names.some((name) => item.reads().includes(name)));
  const fresh = first.filter((item) => isCode(item) && isNew(item));
  // In a class, what is read by its bare name is no member.
  if (parent) return orNull(fresh.filter((item) => !top.some((other) => uses(other, [item]))));
  // Then the function that was asked for has a name that is taken, and only its helpers are new.
  if (first.some((item) => isCode(item) && !isNew(item) && uses(item, fresh))) return null;
  for (const items of answer.lists.slice(answer.lists.indexOf(first) + 1).filter((list) => list.every(isCode))) {
    const isTaken = ({ names }: Item): boolean => fresh.some((other) => other.names[0] === names[0]);
    fresh.push(...items.filter((item) => isNew(item) && !isTaken(item) && uses(item, fresh)));
  }
  const needed = neededBy(answer, fresh, top, null, true);
  return needed && top.filter((item) => fresh.includes(item) || needed.includes(item));
}

function orNull(items: Item[]): Item[] | null {
  return items.length ? items : null;
}
