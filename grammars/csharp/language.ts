import type { Declaration } from '../../src/languages/definition';
import { withOneBranch } from './conditionals';
import { flow } from './flow';
import { documenting, writing } from './writing';

export const csharp: Declaration = {
  id: 'csharp',
  grammar: ['csharp'],
  placeholders: [';'],
  preprocess: withOneBranch,
  // The grammar does not look into a directive, and does not know that one must be first on its line.
  addsEarlyError({ excerpt }) {
    const { text, from, to } = excerpt();
    return /^[ \t]*#/.test(text.slice(text.lastIndexOf('\n', from - 1) + 1, from) + text.slice(to, to + 200));
  },
  flow,
  writing,
  documenting,
};
