/** The learned head as the decoder's scorer. */
import type { Constraint } from '../constraint';
import type { Choice } from '../healing';
import type { Scorer } from '../hooks';
import type { TokenNode } from '../token-tree';
import { contendersAmong } from './contenders';
import type { Head } from './head';

/** The innermost grammar rule that is open, if the constraint follows a grammar. */
function ruleOf(constraint: object | null): string | undefined {
  return (constraint as { rule?(): string | undefined } | null)?.rule?.();
}

/** `head` must be the one for the model, and for the language of the constraints that it is used with. */
export class HeadScorer implements Scorer {
  constructor(private readonly head: Head) {}

  /** A healed token that starts further back keeps its probability, since the parser state there is not known. */
  rescore<State extends Constraint<State>>(
    node: TokenNode,
    constraint: State,
    choices: Choice[],
    after: (choice: Choice) => State | null,
  ): Choice[] {
    const rule = ruleOf(constraint);
    if (!rule) return choices;
    const contenders = contendersAmong(
      choices.filter((choice) => choice.node.parent === node),
      (choice) => {
        const next = ruleOf(after(choice));
        return next === undefined ? null : { ...choice, token: choice.node.token, rule: next };
      },
    );
    if (contenders.length < 2) return choices;
    const ranked = this.head.rank(node.hidden!, rule, contenders);
    const others = choices.filter((choice) => !contenders.some((one) => one.node === choice.node));
    // Probabilities tell which places the contenders take among the others, and the head's order who takes which.
    const places = [...ranked, ...others].sort((a, b) => b.logProbability - a.logProbability);
    let taken = 0;
    return places.map((choice) => ('rule' in choice ? ranked[taken++] : choice));
  }
}
