import type { LanguageDefinition } from '../../src/language/definition';
import { addsEarlyError } from './early-errors';
import { unknownNames } from './names';
import { versionInPyproject } from './project';

export const python: LanguageDefinition = {
  id: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  placeholders: ['pass', '...'],
  addsEarlyError,
  unknownNames,
  defaultVersion: '3.10',
  projectFiles: { 'pyproject.toml': versionInPyproject },
};
