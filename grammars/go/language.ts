import type { Declaration } from '../../src/languages/definition';
import { cutsOffAfter } from '../jumps';
import { addsEarlyError } from './early-errors';
import { versionInGoMod } from './project';
import { flow } from './flow';
import { documenting, writing } from './writing';

export const go: Declaration = {
  id: 'go',
  grammar: ['go'],
  placeholders: [';'],
  addsEarlyError,
  cutsOff: cutsOffAfter('return break continue goto', 'case default'),
  projectFiles: { 'go.mod': versionInGoMod },
  flow,
  writing,
  documenting,
};
