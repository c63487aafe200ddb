/** The answers to a reader's questions, as rows of words and code. The panel, Copy and the command line show the same. */
import { conditionText, type Condition } from '../analysis/conditions';
import type { Effect } from '../analysis/effects';
import type { Exit } from '../analysis/exits';
import type { Explanation } from '../analysis/explanation';
import type { Finding } from '../analysis/findings/findings';
import type { Span } from '../analysis/program';
import { code, codes, joined, say, type Phrase } from '../analysis/sentences';
import { shortened } from '../syntax/text';
import type { Reference, Relations } from './calls/relations';

/** A piece of a row that a click selects. With a `path`, or as a `jump`, it leads to another function. */
export interface Item {
  phrase: Phrase;
  span: Span;
  path?: string | null;
  jump?: boolean;
}

export interface Row {
  /** A line's number, or a word for what the items are. */
  label: string;
  items: Item[];
  /** Stands under the items. */
  detail?: Phrase;
  kind?: Exit['kind'];
}

export interface Answer {
  question: string;
  rows: Row[];
  /** What the answer does not cover, or that it is empty. */
  note: Phrase;
}

export const CALL_DEPTH = 2;
const LONGEST_CONDITION = 100;
/** Of the tests that a run has passed on its way, and that the statement does not stand under. */
const EARLIER_SHOWN = 2;

const CHANNELS: Partial<Record<Effect['kind'], string>> = {
  file: 'Files',
  network: 'Network',
  process: 'Processes',
  database: 'Database',
  console: 'Console',
  system: 'System',
};

/** `relations` are null while they are being looked for. */
export function answersOf(explanation: Explanation, relations: Relations | null): Answer[] {
  const { exits, findings, not, kind } = explanation;
  return [
    ...(findings.length
      ? [{ question: 'What looks wrong?', rows: findings.map((one) => findingRow(one, not)), note: [] }]
      : []),
    {
      question: 'How can it end?',
      rows: exits.map((exit, index) => exitRow(exit, exits.slice(Math.max(0, index - 64), index), not)),
      note: exits.length ? [] : ['It never ends by itself.'],
    },
    touches(explanation, relations),
    ...(kind === 'module' ? [] : [calls(explanation.title, relations)]),
  ];
}

const shownCode = (text: string): Phrase => [{ code: shortened(text, LONGEST_CONDITION) }];

function conditionPhrase(condition: Condition, not: string): Phrase {
  const { text, holds, isHeader, kind, subject } = condition;
  const pattern = text.replace(/^case\s+/, '');
  if (subject && /^(default|_)$/.test(pattern)) return say`${shownCode(subject)} matches no other case`;
  if (subject) return say`${shownCode(subject)} ${[holds ? 'matches' : 'does not match']} ${shownCode(pattern)}`;
  if (holds || !isHeader) return shownCode(conditionText(condition, not));
  return kind === 'for' ? say`${shownCode(text)} has no round` : say`not ${shownCode(text)}`;
}

/** A guard that an exit above has named already is not named again. */
function exitRow({ kind, span, text, when: all, partOf, onFailure }: Exit, above: Exit[], not: string): Row {
  const isOver = ({ statement }: Condition): boolean =>
    kind !== 'end' && statement.line <= span.line && span.line <= statement.endLine;
  // That a loop has ended, or that the cases before the one that matched did not, goes without saying.
  const isEvident = (own: Condition): boolean =>
    own.kind === 'for' || own.kind === 'while'
      ? !own.holds
      : !own.holds && !!own.subject && all.some((other) => other.holds && other.statement.line === own.statement.line);
  const when = all.filter((one) => !isEvident(one));
  const wasTold = (own: Condition): boolean =>
    above.some((exit) => exit.when.some((other) => other.holds !== own.holds && other.span.line === own.span.line));
  const untold = when.filter((one) => !wasTold(one) || (one.holds && isOver(one)));
  const earlier = untold.filter((one) => !isOver(one)).slice(-EARLIER_SHOWN);
  const shown = untold.filter((one) => isOver(one) || earlier.includes(one));
  const isPlace = ({ kind: own, isHeader }: Condition): boolean => isHeader && (own === 'for' || own === 'try');
  const tests = shown.filter((one) => !isPlace(one)).map((one) => conditionPhrase(one, not));
  if (onFailure) tests.push(['it fails']);
  const parts = [
    ...(shown.length < when.length && above.length ? [['otherwise']] : []),
    ...shown.filter(isPlace).map((one) => say`${[isOver(one) ? 'in' : 'after']} ${conditionPhrase(one, not)}`),
    ...(partOf ? [say`in a part of ${shownCode(partOf.replace(/;$/, ''))}`] : []),
    ...(tests.length ? [say`when ${joined(tests)}`] : []),
  ];
  return {
    label: String(span.line),
    kind,
    items: [{ phrase: kind === 'end' ? ['It comes to its end.'] : shownCode(text.replace(/;$/, '')), span }],
    detail: parts.length ? joined(parts, ', ') : undefined,
  };
}

function findingRow({ kind, name, span, path }: Finding, not: string): Row {
  const phrase = {
    'maybe-unset': say`${code(name)} may be read before it is set.`,
    'never-read': say`The value given to ${code(name)} is never read.`,
    unreachable: say`${code(name)} can never run.`,
    'missing-return': [
      span.column === span.endColumn
        ? 'It can come to its end with no value, though it returns one elsewhere.'
        : 'It returns nothing here, and a value elsewhere.',
    ],
    swallowed: say`An exception is swallowed: ${code(name)}.`,
  }[kind];
  const steps = path.slice(-4).map((one) => say`${conditionPhrase(one, not)} ${[`(line ${one.span.line})`]}`);
  return {
    label: String(span.line),
    items: [{ phrase, span }],
    detail: steps.length ? say`when ${joined(steps)}` : undefined,
  };
}

function touches({ values, effects: own }: Explanation, relations: Relations | null): Answer {
  const rows = new Map<string, Map<string, Item>>();
  const add = (label: string, name: string, span: Span, via: string[] = []): void => {
    const items = rows.get(label) ?? new Map<string, Item>();
    if (!items.has(name))
      items.set(name, { phrase: [...code(name), ...(via.length ? [` in ${via.join(' › ')}`] : [])], span });
    rows.set(label, items);
  };
  const inputs = values.filter(({ kinds }) => kinds.includes('input'));
  for (const { name, writes } of inputs.filter(({ role, name }) => role === 'parameter' && !/^(this|self)$/.test(name)))
    add('Takes', name, writes[0]);
  for (const { name, reads, changes, role } of inputs)
    if (role !== 'parameter' && reads.length + changes.length > 0) add('Reads', name, reads[0] ?? changes[0]);
  const effects = [...own.map((effect) => ({ ...effect, via: [] })), ...(relations?.effects ?? [])];
  for (const { kind, name, span, via, presumed } of effects)
    if (!CHANNELS[kind] && !presumed) add('Changes', name, span, via);
  for (const { name, span, presumed } of effects)
    if (presumed && !rows.get('Changes')?.has(name)) add('May change', name, span);
  for (const { kind, name, span, via } of effects) if (CHANNELS[kind]) add(CHANNELS[kind], name, span, via);
  const unfollowed = relations?.unfollowed ?? [];
  return {
    question: 'What does it take and touch?',
    rows: [...rows].map(([label, items]) => ({ label, items: [...items.values()] })),
    note: [
      ...(rows.size ? [] : ['Nothing that its code shows. ']),
      ...(relations?.callees.length ? [`Calls into the workspace are followed ${CALL_DEPTH} deep. `] : []),
      ...(unfollowed.length ? say`Not followed: ${codes(unfollowed)}.` : []),
    ],
  };
}

function calls(own: string, relations: Relations | null): Answer {
  const question = 'Who calls it, and what does it call?';
  if (!relations) return { question, rows: [], note: ['Searching the workspace…'] };
  const { callers, callees, hasMoreCallers } = relations;
  // The function's own class need not be named again.
  const around = [`${own}.`, own.replace(/[^.]*$/, '')];
  const item = ({ title, path, span }: Reference): Item => ({
    phrase: [
      ...code(title.slice(around.find((start) => title.startsWith(start))?.length)),
      ...(path ? [` ${path.split(/[\\/]/).at(-1)}`] : []),
    ],
    span,
    path,
    jump: true,
  });
  const distinct = (all: Reference[]): Item[] =>
    all
      .filter((one, index) => all.findIndex(({ title, path }) => title === one.title && path === one.path) === index)
      .map(item);
  const rows = [
    { label: 'Called by', items: distinct(callers.filter(({ sure }) => sure)) },
    { label: 'Perhaps by', items: distinct(callers.filter(({ sure }) => !sure)) },
    { label: 'Calls', items: distinct(callees) },
  ];
  const note = hasMoreCallers
    ? ['The nearest callers are shown. There may be more.']
    : callers.length
      ? []
      : ['No caller was found.'];
  return { question, rows: rows.filter(({ items }) => items.length > 0), note };
}

/** A row on one line. */
export function rowPhrase({ label, items, detail }: Row): Phrase {
  const opening = /^\d/.test(label) ? `Line ${label}: ` : `${label}: `;
  return [
    opening,
    ...joined(
      items.map(({ phrase }) => phrase),
      ', ',
    ),
    ...(detail ? [' — ', ...detail] : []),
  ];
}
