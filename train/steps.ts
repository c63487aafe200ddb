/** What the model and the automaton make of each token of a passage. */
import type { MaskState } from '../src/decoding/constraint';
import { TRIED_FIRST, stateAfter } from '../src/decoding/decoder';
import { Distribution } from '../src/decoding/distribution';
import { contendersAmong } from '../src/decoding/head/contenders';
import type { Contender } from '../src/decoding/head/head';
import type { Model } from '../src/inference/model';
import { LARGEST_STEP, mixChannels } from '../src/inference/quantize';
import type { Automaton } from '../src/syntax/automaton';
import { READ_ONLY } from '../src/syntax/grammar/tables';
import { GrammarConstraint } from '../src/syntax/grammar-constraint';
import type { Passage } from './passages';

export interface Step {
  /** The author's token, and the rules that are open before and after it. */
  token: number;
  before: string;
  after: string;
  /** The model's likeliest token, with no mask. */
  unmasked: number;
  contenders: Contender[];
  /** The hidden state, as mixed bytes and their scale. Left out where there is no choice to make. */
  hidden: { bytes: Int8Array; scale: number } | null;
}

/** These are only read: a real prompt is never so short. */
const CONTEXT_TOKENS = 64;
const MAX_TOKENS = 640;
const PASS_TOKENS = 64;

export async function stepsOf(model: Model, automaton: Automaton, { text, parserState }: Passage): Promise<Step[]> {
  const { network, tokenizer, documentStart } = model;
  const { signal } = new AbortController();
  const tokens = tokenizer.encode(text).slice(0, MAX_TOKENS);
  const states: MaskState<GrammarConstraint>[] = [
    { constraint: GrammarConstraint.at(automaton, READ_ONLY, parserState, ''), pending: '' },
  ];
  for (const token of tokens) {
    const next = stateAfter(model, states.at(-1)!, token);
    if (!next) return [];
    states.push(next);
  }

  const rules = states.map(({ constraint }) => constraint.rule());
  const steps: Step[] = [];
  await network.begin([...documentStart, ...tokens.slice(0, CONTEXT_TOKENS - 1)], signal);
  const branches = tokens.slice(CONTEXT_TOKENS - 1, -1).map((token, index) => ({ token, parent: index - 1 }));
  while (branches.length) {
    for (const { logits, hidden } of await network.grow(branches.splice(0, PASS_TOKENS), signal)) {
      const at = CONTEXT_TOKENS + steps.length;
      const next = new Distribution(logits);
      const choices = next
        .likeliest(TRIED_FIRST)
        .map((token) => ({ token, logProbability: next.logProbability(token) }));
      const contenders = contendersAmong(choices, (choice) => {
        const state = stateAfter(model, states[at], choice.token);
        return state && { ...choice, rule: state.constraint.rule() };
      });
      steps.push({
        token: tokens[at],
        before: rules[at],
        after: rules[at + 1],
        unmasked: choices[0].token,
        contenders,
        hidden: contenders.length > 1 ? packed(hidden) : null,
      });
    }
  }
  return steps;
}

/** As the graph rounds it for its own logits. */
export function packed(hidden: Float32Array): Step['hidden'] {
  const mixed = mixChannels(hidden.slice());
  const scale = mixed.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / LARGEST_STEP;
  return { bytes: new Int8Array(mixed.map((value) => Math.round(value / scale))), scale };
}

export function hiddenOf({ hidden }: Step): Float32Array {
  const values = new Float32Array(hidden!.bytes);
  for (let index = 0; index < values.length; index++) values[index] *= hidden!.scale;
  return mixChannels(values);
}
