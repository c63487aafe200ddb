/** What each source of context adds, with the true text of `tuning` passages fed to the model. */
import { FULL_WINDOW } from '../src/completion/prompt';
import { TUNING } from '../src/completion/tuning';
import { MIXING_FIT, tuningPassages } from '../train/completion';
import { fitPerceptron, probabilitiesOf } from '../train/perceptron';
import { trueTokensOf } from '../train/replay/recordings';
import type { TrueToken } from '../train/replay/true-text';
import { mean, percent, sum } from './report';

const KEYS = 6500;
const NOTHING = { ...TUNING, passages: 0, belowCharacters: 0 };
const PROMPTS = {
  'the lines above': [NOTHING, FULL_WINDOW],
  'three times as many': [NOTHING, { ...FULL_WINDOW, characters: 3000 }],
  'with like passages and the lines below': [TUNING, FULL_WINDOW],
} as const;

const exampleOf = ({ contenders, truth }: TrueToken) => ({ options: contenders, truth });

export default async function context() {
  const rows = [];
  for (const [prompt, [tuning, window]] of Object.entries(PROMPTS)) {
    const passages = [];
    for (const passage of tuningPassages(KEYS)) passages.push(await trueTokensOf(passage, tuning, window));
    // Each half of the passages is mixed by a model that was fitted on the other.
    const halves = [0, 1].map((half) =>
      passages.filter((_, index) => index % 2 === half).flatMap(({ lines }) => lines.flat()),
    );
    const fitted = halves.map((_, half) => fitPerceptron(halves[1 - half].map(exampleOf), MIXING_FIT));
    for (const mixed of [false, true]) {
      const tokens = halves.flatMap((own, half) =>
        own.map((token) => {
          const plain = token.contenders.map(({ logProbability }) => Math.exp(logProbability));
          const chances = mixed ? probabilitiesOf(fitted[half], exampleOf(token)) : plain;
          const loss = -token.logProbability - Math.log(chances[token.truth] / plain[token.truth]);
          return { loss, isRight: token.truth === chances.indexOf(Math.max(...chances.slice(0, -1))) };
        }),
      );
      rows.push({
        prompt,
        mixed,
        tokens: Math.round(mean(passages.map(({ promptTokens }) => promptTokens))),
        'nats a token': mean(tokens.map(({ loss }) => loss)).toFixed(3),
        'next token right': percent(sum(tokens.map(({ isRight }) => Number(isRight))), tokens.length),
      });
    }
  }
  console.table(rows);
}
