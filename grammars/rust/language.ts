import type { Declaration } from '../../src/languages/definition';
import { cutsOffAfter } from '../jumps';
import { addsEarlyError } from './early-errors';
import { flow } from './flow';
import { documenting, writing } from './writing';

export const rust: Declaration = {
  id: 'rust',
  grammar: ['rust'],
  placeholders: [';', 'todo!()', 'unimplemented!()'],
  addsEarlyError,
  cutsOff: cutsOffAfter('return break continue', 'fn const static struct enum impl use type'),
  flow,
  writing,
  documenting,
};
