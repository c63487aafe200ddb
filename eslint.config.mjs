import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A part may import those before it, never those after it. */
const PARTS = [
  'grammar',
  'automaton',
  'mask',
  'flow',
  'language',
  'model',
  'head',
  'decoding',
  'endpoint',
  'completion',
  'secot',
  'engine',
  'panel',
  'analyst',
  'compiler',
  'workspace',
  'extension',
  'cli',
];
const WITHOUT_IO = ['grammar', 'automaton', 'mask', 'flow', 'decoding', 'completion', 'secot', 'panel'];

function importRules(part, { grammars = false } = {}) {
  const later = [...PARTS.slice(PARTS.indexOf(part) + 1), ...(part === 'cli' ? ['extension'] : [])];
  const patterns = [
    ...later.map((other) => ({
      group: [`../${other}/*`, `../../${other}/*`],
      message: `${part} may not import ${other}.`,
    })),
    ...(part === 'extension' ? [] : [{ regex: '^vscode$', message: 'Only src/extension knows the editor.' }]),
    ...(WITHOUT_IO.includes(part) ? [{ regex: '^node:', message: `${part} does no I/O.` }] : []),
    ...(grammars ? [] : [{ group: ['**/grammars/**'], message: 'Only the registry imports a language.' }]),
  ];
  return { 'no-restricted-imports': ['error', { patterns }] };
}

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts', 'grammars/**/*.ts', 'train/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  ...PARTS.map((part) => ({ files: [`src/${part}/**`], rules: importRules(part) })),
  { files: ['src/language/registry.ts'], rules: importRules('language', { grammars: true }) },
  {
    files: ['grammars/**/*.ts'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            { group: ['**/src/**'], allowTypeImports: true, message: 'A language imports only types from src.' },
          ],
        },
      ],
    },
  },
);
