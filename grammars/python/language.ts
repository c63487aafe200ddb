import type { LanguageDefinition } from '../../src/language/definition';
import { versionInPyproject } from './project';

export const python: LanguageDefinition = {
  id: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  placeholders: ['pass', '...'],
  defaultVersion: '3.10',
  projectFiles: { 'pyproject.toml': versionInPyproject },
};
