import type { LanguageDefinition } from '../../src/language/definition';
import { definingLines } from './definitions';
import { addsEarlyError } from './early-errors';
import { missingNames, unknownNames } from './names';
import { versionInPyproject } from './project';

export const python: LanguageDefinition = {
  id: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  placeholders: ['pass', '...'],
  addsEarlyError,
  unknownNames,
  missingNames,
  definingLines,
  defaultVersion: '3.10',
  projectFiles: { 'pyproject.toml': versionInPyproject },
};
