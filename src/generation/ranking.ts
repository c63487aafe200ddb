/** Ranks drafts by their likelihood and by what looks wrong in them. None is ever run. */
import type { Findings } from '../analysis/findings';

export interface Flaws extends Omit<Findings, 'unknown' | 'givesValue'> {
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
