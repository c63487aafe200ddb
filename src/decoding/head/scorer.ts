/** The learned head's say in one choice of a token. */
import type { Choice } from '../healing';
import type { TokenNode } from '../token-tree';
import { contendersAmong } from './contenders';
import type { Head } from './head';

/**
 * `choices`, best first, as the head weighs them after `node`. `ruleAfter` gives nothing for one that the mask forbids.
 * A healed token that starts further back keeps its probability, since the automaton's state there is not known.
 */
export function steer(
  head: Head,
  node: TokenNode,
  rule: string,
  choices: Choice[],
  ruleAfter: (choice: Choice) => string | undefined,
): Choice[] {
  const contenders = contendersAmong(
    choices.filter((choice) => choice.node.parent === node),
    (choice) => {
      const after = ruleAfter(choice);
      return after === undefined ? null : { ...choice, token: choice.node.token, rule: after };
    },
  );
  if (contenders.length < 2) return choices;
  const ranked = head.rank(node.hidden!, rule, contenders);
  const others = choices.filter((choice) => !contenders.some((one) => one.node === choice.node));
  // Probabilities tell which places the contenders take among the others, and the head's order who takes which.
  const places = [...ranked, ...others].sort((a, b) => b.logProbability - a.logProbability);
  let taken = 0;
  return places.map((choice) => ('rule' in choice ? ranked[taken++] : choice));
}
