import type { Declaration } from '../../src/languages/definition';
import { cutsOffAfter } from '../jumps';
import { addsEarlyError } from './early-errors';
import { versionInGoMod } from './project';

export const go: Declaration = {
  id: 'go',
  grammar: ['go'],
  placeholders: [';'],
  addsEarlyError,
  cutsOff: cutsOffAfter('return break continue goto', 'case default'),
  projectFiles: { 'go.mod': versionInGoMod },
};
