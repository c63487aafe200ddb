/** The words of SeCoT's third example, which are the same in every language. */
import type { Example } from '../src/languages/writing';

export const WARMER_DAYS = {
  requirement: 'Return the days on which it was warmer than the day before.',
  steps: ['Start at the second day.', 'Keep each day that is warmer than the one before.', 'Return those days.'],
  pseudoCode: [
    'Input: temperatures',
    'Output: days',
    'for each day after the first:',
    '  if it is warmer than the day before: keep it',
    'return the days',
  ],
  dataFlow: [
    '`temperatures` (input) holds one reading for each day.',
    '`day` (transformation) holds the position being compared.',
  ],
  summary: 'It finds the positions at which the temperature rose.',
} satisfies Partial<Example>;
