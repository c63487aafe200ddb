import type { Declaration } from '../../src/languages/definition';
import { addsEarlyError } from './early-errors';
import { versionInGoMod } from './project';

export const go: Declaration = {
  id: 'go',
  grammar: ['go'],
  placeholders: [';'],
  addsEarlyError,
  projectFiles: { 'go.mod': versionInGoMod },
};
