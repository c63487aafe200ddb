/** What the host takes from a document to have code written at a place. */
import type { Document } from '../documents/document';
import { asSeen, isDefinition, lineage, namesIn, type Entry } from '../documents/outline';
import type { RichLanguage } from '../languages/registry';
import type { Writing } from '../languages/writing';
import { flatten } from '../syntax/serialization';
import { TAB_AS_SPACES } from '../syntax/text';
import { blockStyleOf } from './block-style';
import type { Place } from './place';
import type { GenerationRequest } from './request';

/** In characters. With the examples and the code, a prompt stays near 2,000 tokens. */
const OFFERS_ROOM = 900;
const LEAD_ROOM = 1600;
const FOLLOWING_STATEMENTS = 5;

export function generationRequest(
  language: RichLanguage,
  document: Document,
  place: Place,
): Omit<GenerationRequest, 'strategy' | 'seeds'> {
  const { form, requirement, cursor, margin, indent, outline, parent } = place;
  const siblings = outline.filter((entry) => entry.parent === parent && !entry.goesOn);
  const following =
    form === 'statements' ? siblings.filter(({ line }) => line > cursor.line).slice(0, FOLLOWING_STATEMENTS) : [];
  const { automaton, writing } = language;
  const isOpenEnded = blockStyleOf(language).allowsHelpersAfterBlock || !parent;
  const helped = form === 'definition' ? margin : form === 'body' ? parent!.margin : null;
  const opener = writing.openerFor(requirement) ?? writing.functionWord;
  const start = cursor.lineSuffix
    ? automaton.feed(place.gate.site.parserState, '\n')
    : document.checkpoint(cursor.line + 1).parserState;
  return {
    language: language.id,
    version: place.gate.grammarConstraint.version,
    form,
    requirement,
    offers: offersAt(language, place),
    lead: leadAt(language, place),
    depth: lineage(parent).length,
    opener: form === 'definition' ? (parent ? writing.asMethod(opener) : opener) : '',
    parserState: flatten(start),
    margin,
    indent,
    helperMargin: isOpenEnded ? helped : null,
    taken: takenAt(language, place),
    following: following.map(({ text }) => text.split('\n')[0].trim()),
    oneParagraph: form === 'statements' && (following.length > 0 || !lineage(parent).some(isDefinition)),
  };
}

/** The headers above the place, the statements that lead up to it, and its comment. */
function leadAt(
  { automaton }: RichLanguage,
  { form, requirement, documented, heading, cursor, outline, parent }: Place,
): string {
  const headers = lineage(parent);
  const owner = headers.findLast(isDefinition);
  const inOwner = (entry: Entry): boolean => lineage(entry).findLast(isDefinition) === owner;
  const before =
    form === 'definition'
      ? []
      : outline.filter(
          (entry) => entry.line <= cursor.line && inOwner(entry) && (entry.parent || entry.offer?.kind !== 'import'),
        );
  let [start, room] = [before.length, LEAD_ROOM];
  while (start > 0 && (room -= before[start - 1].text.length) > 0) start--;
  while (before[start]?.parent && !headers.includes(before[start].parent!)) start++;
  const shown = [...new Set([...headers, ...before.slice(start)])].sort((a, b) => a.line - b.line);

  const mark = `${TAB_AS_SPACES.repeat(headers.length)}${automaton.tables.surface.lineComment}`;
  const comment = documented ? [] : requirement.split('\n').map((line) => `${mark} ${line}`.trimEnd());
  const textOf = (entry: Entry): string => {
    if (entry !== parent) return entry.text.slice(0, LEAD_ROOM);
    const header = [...entry.text.split('\n').slice(0, cursor.line - entry.line), cursor.linePrefix].join('\n').trim();
    const own = (cursor.lineSuffix ? header : entry.text).slice(0, LEAD_ROOM);
    return heading.length ? `${heading.join('\n').trimStart().slice(-LEAD_ROOM)}\n${entry.margin}${own}` : own;
  };
  return [...shown.map((entry) => asSeen(entry, textOf(entry))), ...comment, ''].join('\n').toWellFormed();
}

/** The class's own fields and methods come first, then what the requirement names, then what is nearest. */
export function offersAt({ writing }: RichLanguage, { outline, parent, requirement, cursor, form }: Place): string {
  const headers = lineage(parent);
  const ownClass = headers.findLast(({ offer }) => offer?.kind === 'class');
  const words = new Set(wordsIn(writing, `${requirement} ${headers.map(({ text }) => text).join(' ')}`));
  const seen = new Set<string>();
  const offered = outline.flatMap((entry) => {
    const owners = lineage(entry.parent);
    const inFunction = owners.some(({ offer }) => offer?.kind === 'function');
    const isInLead =
      form === 'statements' && !entry.parent && entry.offer?.kind === 'variable' && !headers.some(isDefinition);
    if (
      !entry.offer ||
      headers.includes(entry) ||
      isInLead ||
      !owners.every(isDefinition) ||
      inFunction !== (entry.offer.kind === 'field')
    )
      return [];
    const key = `${owners[0]?.line} ${entry.offer.names.join()}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const named = wordsIn(writing, [...owners, entry].flatMap(({ offer }) => offer!.names).join(' ')).filter((word) =>
      words.has(word),
    );
    const own = ownClass && owners.includes(ownClass) ? (entry.offer.kind === 'function' ? 2 : 4) : 0;
    return { entry, relevance: own + new Set(named).size - Math.abs(entry.line - cursor.line) / 1000 };
  });

  const chosen = new Set<Entry>();
  let room = OFFERS_ROOM;
  for (const { entry } of offered.sort((a, b) => b.relevance - a.relevance)) {
    const added = lineage(entry).filter((one) => !chosen.has(one));
    const size = added.reduce((sum, { offer }) => sum + offer!.text.length + 1, 0);
    if (size > room) continue;
    room -= size;
    for (const one of added) chosen.add(one);
  }
  const lines = [...chosen].sort((a, b) => a.line - b.line);
  return lines
    .map(
      (entry, index) =>
        asSeen(entry, entry.offer!.text) + (isDefinition(entry) && lines[index + 1]?.parent !== entry ? ' ...' : ''),
    )
    .join('\n');
}

function wordsIn({ stopWords }: Writing, text: string): string[] {
  const words = text.match(/\p{Lu}?\p{Ll}{3,}|\p{Lu}{3,}/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/s$/, '')).filter((word) => !stopWords.has(word));
}

/** What the scope has that takes the new definitions. At the top level, that includes the built-ins that the file calls. */
function takenAt({ flow }: RichLanguage, { outline, parent, form }: Place): string[] {
  const scope = lineage(form === 'body' ? parent!.parent : parent).findLast(isDefinition);
  const defined = namesIn(outline, scope).flatMap(({ offer }) => offer!.names);
  const called = scope ? [] : outline.flatMap(({ text }) => text.match(/(?<![.\w])[a-z]+(?=\()/g) ?? []);
  return [...new Set([...defined, ...called.filter((name) => flow.isBuiltIn(name))])];
}
