import type { Declaration } from '../../src/languages/definition';

/** A model can only guess at data, so it waits to be asked. */
export const json: Declaration = { id: 'json', grammar: ['json'], onlyWhenAsked: true };
export const jsonc: Declaration = {
  id: 'jsonc',
  grammar: ['json', 'comments'],
  onlyWhenAsked: true,
  // Those that VS Code's built-in extensions declare.
  files: [
    '{ts,js}config{,.*,-*}.json',
    '{settings,launch,tasks,mcp,keybindings,extensions,argv,profiles,typedoc,babel.config,.babelrc}.json',
    '{,.}devcontainer.json',
    '*{language-configuration,icon-theme,color-theme,.eslintrc}.json',
    '*.{jsonc,code-workspace,eslintrc,jsfmtrc,jshintrc,swcrc,hintrc,babelrc}',
    '{bun.lock,.ember-cli}',
    '.github/hooks/*.json',
  ],
};
