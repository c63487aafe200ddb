import type { LanguageDefinition } from '../../src/language/definition';
import { definingLines } from './definitions';
import { addsEarlyError } from './early-errors';
import { flow } from './flow/description';
import { missingNames, unknownNames } from './names';
import { versionInPyproject } from './project';
import { writing } from './writing/writing';

export const python: LanguageDefinition = {
  id: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  placeholders: ['pass', '...'],
  addsEarlyError,
  unknownNames,
  missingNames,
  definingLines,
  flow,
  writing,
  defaultVersion: '3.10',
  projectFiles: { 'pyproject.toml': versionInPyproject },
};
