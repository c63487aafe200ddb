/** How often a way of choosing gives the author's next token, and whether two ways differ by more than chance. */
import type { Head } from '../src/decoding/head/head';
import { hiddenOf, type Step } from './steps';

export type Chooser = (step: Step) => number | undefined;

export const unmasked: Chooser = (step) => step.unmasked;
export const masked: Chooser = ({ contenders }) => contenders.at(0)?.token;

export function byHead(head: Head): Chooser {
  return (step) => (step.hidden ? head.rank(hiddenOf(step), step.before, step.contenders)[0].token : masked(step));
}

/** Trials that are not independent of each other, such as the tokens of one passage. */
export interface Group {
  hits: number;
  count: number;
}

export function tally(passages: Step[][], choose: Chooser): Group[] {
  return passages.map((steps) => ({
    hits: steps.filter((step) => choose(step) === step.token).length,
    count: steps.length,
  }));
}

/** From each token within a line: whether greedy decoding would write just the author's rest of that line. */
export function tallyLines(passages: Step[][], choose: Chooser, breaksLine: (token?: number) => boolean): Group[] {
  return passages.map((steps) => {
    const group = { hits: 0, count: 0 };
    let isRight = false;
    for (const step of steps.slice(0, steps.findLastIndex(({ token }) => breaksLine(token)) + 1).reverse()) {
      if (breaksLine(step.token)) {
        isRight = breaksLine(choose(step));
        continue;
      }
      isRight &&= choose(step) === step.token;
      group.hits += Number(isRight);
      group.count++;
    }
    return group;
  });
}

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export function shareOf(groups: Group[]): number {
  return total(groups.map(({ hits }) => hits)) / total(groups.map(({ count }) => count));
}

/** How far `groups` lie above `baseline` on the same trials, with half of its 95% interval. Each group is one draw. */
export function pairedGain(groups: Group[], baseline: Group[]): { gain: number; margin: number } {
  const gain = shareOf(groups) - shareOf(baseline);
  const squares = groups.map(({ hits, count }, index) => (hits - baseline[index].hits - gain * count) ** 2);
  const variance = (total(squares) * groups.length) / (groups.length - 1);
  return { gain, margin: (1.96 * Math.sqrt(variance)) / total(groups.map(({ count }) => count)) };
}

export function withGain(groups: Group[], baseline: Group[], digits = 2): string {
  const { gain, margin } = pairedGain(groups, baseline);
  const points = (share: number): string => (100 * share).toFixed(digits);
  return `${points(shareOf(groups))}% (${gain < 0 ? '' : '+'}${points(gain)} ± ${points(margin)})`;
}
