import type { Declaration } from '../../src/languages/definition';
import { cutsOffAfter } from '../jumps';
import { addsEarlyError } from './early-errors';
import { projectFiles } from './project';
import { flow } from './flow';
import { documenting, writing } from './writing';

export const java: Declaration = {
  id: 'java',
  grammar: ['java'],
  placeholders: [';'],
  addsEarlyError,
  cutsOff: cutsOffAfter('return throw break continue', 'case default else'),
  projectFiles,
  flow,
  writing,
  documenting,
};
