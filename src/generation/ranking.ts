/** Ranks candidates by the requirement's examples, their findings and their likelihood. */
import type { Trials } from './examples/trials';
import type { CodeFindings } from './proposal/findings';
import type { Proposal, Try } from './proposal/proposal';
import type { Candidate } from './request';

/** Each is subtracted from the mean log-probability of the candidate's tokens. */
const PENALTIES = {
  unknown: 1,
  'maybe-unset': 1,
  givesNothing: 0.5,
  shadowed: 0.3,
  unusedParameters: 0.3,
  unreachable: 0.2,
  'missing-return': 0.1,
  'never-read': 0.1,
  swallowed: 0.1,
};

/** Code that passes all of the examples beats all other code. Code that fails one loses the share that it fails. */
const PASSING = 10;

export function scoreOf({ likelihood, trials }: Try, findings: CodeFindings): number {
  const named = (['unknown', 'shadowed', 'unusedParameters'] as const).flatMap((kind) =>
    findings[kind].map(() => kind),
  );
  const kinds = [
    ...named,
    ...findings.found.map(({ kind }) => kind),
    ...(findings.givesNothing ? (['givesNothing'] as const) : []),
  ];
  return kinds.reduce((score, kind) => score - PENALTIES[kind], likelihood + scoreOfTrials(trials));
}

export function scoreOfTrials(trials: Trials | null | undefined): number {
  return !trials ? 0 : trials.failure ? trials.passed / trials.of - 1 : PASSING;
}

export type Ranked = Pick<Proposal, 'unfinished' | 'score'>;

/** A finished proposal beats an unfinished one, whatever their scores. */
export function isBetter(a: Ranked, b: Ranked): boolean {
  return !a.unfinished === !b.unfinished ? a.score > b.score : !a.unfinished;
}

/** The same for two candidates that differ only in spacing and comments. */
export function duplicateKey({ code, whole }: Candidate, lineComment: string): string {
  return String(whole) + code.replace(new RegExp(`(^|\\s)${lineComment} .*`, 'gm'), '').replace(/\s+/g, '');
}
