/** Short texts that any model of use can go on with. They show that its conversion and its prompt format work on this machine. */
import type { Model } from '../inference/model';
import type { DocumentPrompt } from './backend';
import { LocalBackend } from './local-backend';
import { ProseConstraint } from './prose-constraint';

type Case = DocumentPrompt & { expected: RegExp };

const CONTINUATIONS: Case[] = [
  { text: 'def add(a, b):\n    """Return the sum of a and b."""\n    return', below: [], expected: /a ?\+ ?b/ },
  { text: 'const days = ["Monday", "Tuesday", "Wednesday",', below: [], expected: /Thursday/ },
  { text: 'for (let i = 0; i < items.length;', below: [], expected: /i\+\+|\+\+i|i \+= 1/ },
];

/** Only the lines below tell what belongs in each gap. */
const GAPS: Case[] = [
  {
    text: 'import math\n\n\ndef',
    below: ['    return math.pi * r * r', '', '', 'print(disc_surface(2))'],
    expected: /^ disc_surface\(/,
  },
  { text: 'prices = [3, 4]\n', below: ['print(grand_sum)', 'assert grand_sum == 7'], expected: /^grand_sum =/ },
];

const MAX_TOKENS = 16;

async function passes(model: Model, cases: Case[], signal: AbortSignal): Promise<boolean> {
  for (const { expected, ...prompt } of cases) {
    const options = { guide: () => 'go on' as const, maxTokens: MAX_TOKENS, drafts: false };
    const decoder = await new LocalBackend(model).begin(prompt, new ProseConstraint(), options, signal);
    const [{ path }] = await decoder.sample([null]);
    if (!expected.test(path.state.constraint.text)) return false;
  }
  return true;
}

export function passesSelfTest(model: Model, signal: AbortSignal): Promise<boolean> {
  return passes(model, CONTINUATIONS, signal);
}

/** A tokenizer may have the marks for filling in though its model was never trained on them, as all of Qwen2's have. */
export async function withTestedFillIn<Own extends Model>(model: Own): Promise<Own> {
  const fillsIn = model.fillIn && (await passes(model, GAPS, new AbortController().signal));
  return fillsIn ? model : { ...model, fillIn: undefined };
}
