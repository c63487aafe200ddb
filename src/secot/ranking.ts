/** Ranks drafts by their likelihood and by what looks wrong in them. None is ever run. */
import type { Doubts } from '../flow/doubts';
import type { Writing } from '../language/writing';
import type { Form } from './request';

export interface Flaws extends Omit<Doubts, 'unknown' | 'givesValue'> {
  unknown: string[];
  givesNothing: boolean;
}

/** Each is taken from the mean log-probability of the draft's tokens. */
const PENALTIES = {
  unknown: 1,
  early: 1,
  givesNothing: 0.5,
  shadowed: 0.3,
  unusedParameters: 0.3,
  unreachable: 0.2,
  fallsOff: 0.1,
};

export function scoreOf(likelihood: number, flaws: Flaws): number {
  const count = (flaw: string[] | boolean): number => (typeof flaw === 'boolean' ? Number(flaw) : flaw.length);
  return Object.entries(PENALTIES).reduce(
    (score, [name, cost]) => score - cost * count(flaws[name as keyof Flaws]),
    likelihood,
  );
}

/** What the user should know before accepting. */
export function notesOn(flaws: Flaws): string[] {
  const naming = (names: string[], note: string): string[] =>
    names.length ? [`${note}: ${[...new Set(names)].join(', ')}`] : [];
  return [
    ...naming(flaws.shadowed, 'Defines again'),
    ...naming(flaws.unknown, 'Not defined'),
    ...naming(flaws.early, 'Used before it is set'),
    ...naming(flaws.unusedParameters, 'Not used'),
    ...(flaws.givesNothing ? ['Returns nothing'] : flaws.fallsOff ? ['A path returns nothing'] : []),
    ...(flaws.unreachable ? ['Leaves code unreachable'] : []),
  ];
}

const OWED =
  /(#|\/\/).*\b(TODO|FIXME|your (code|logic|implementation)|goes here|implement (this|the|me|here)|to be implemented|placeholder)\b/i;

/** Whether code only stands in for the code that was asked for. `statements` are its own, headers among them. */
export function isPlaceholder(writing: Writing, form: Form, code: string, statements: string[]): boolean {
  const isClass = (text: string): boolean => writing.offerIn(text)?.kind === 'class';
  const doesNothing = (text: string): boolean =>
    writing.isPlaceholder(text) ||
    writing.docstringIn(text) !== null ||
    /^return( None| null| undefined)?;?\s*((#|\/\/).*)?$|[:{]$/.test(text) ||
    (/\{\s*\};?$/.test(text) && writing.offerIn(text)?.kind === 'function' && !/\{.*\{/.test(text)) ||
    (form !== 'statements' && writing.offerIn(text)?.kind === 'import');
  const emptyFunction = statements.some(
    (text, index) =>
      writing.offerIn(text)?.kind === 'function' &&
      writing.isPlaceholder(text.slice(text.lastIndexOf(':') + 1).trim() || (statements[index + 1] ?? '')),
  );
  // An exception's class is whole without a body.
  const isException = statements.some((text) => isClass(text) && /(Error|Exception)(\)| \{)/.test(text));
  return OWED.test(code) || emptyFunction || (statements.every(doesNothing) && !isException);
}
