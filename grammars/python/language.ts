import type { Declaration } from '../../src/languages/definition';
import { definingLines } from './definitions';
import { documenting } from './documenting';
import { addsEarlyError } from './early-errors';
import { flow } from './flow/description';
import { missingNames, unknownNames } from './names';
import { versionInPyproject } from './project';
import { writing } from './writing/writing';

export const python: Declaration = {
  id: 'python',
  grammar: ['python'],
  placeholders: ['pass', '...'],
  addsEarlyError,
  unknownNames: ({ statements, someLine }) => unknownNames(statements(), someLine),
  missingNames: ({ statements, someLine }) => missingNames(statements(), someLine),
  definingLines,
  flow,
  writing,
  documenting,
  defaultVersion: '3.10',
  projectFiles: { 'pyproject.toml': versionInPyproject },
};
