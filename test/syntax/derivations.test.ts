/** Whatever a grammar lets a suggestion write, the language's own parser takes. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../train/random';
import { withoutJudge } from '../support/compiled-languages';
import { tryDerivations } from '../support/derivations';
import { withoutGo } from '../support/go';
import { withoutLua } from '../support/other-judges';

const SKIPS = {
  python: false,
  javascript: false,
  typescript: false,
  typescriptreact: false,
  go: withoutGo,
  lua: withoutLua,
  java: withoutJudge('java'),
  rust: withoutJudge('rust'),
  csharp: withoutJudge('csharp'),
};

for (const [language, skip] of Object.entries(SKIPS)) {
  test(`files derived from the grammar of ${language} parse`, { skip }, async () => {
    const { passed, findings } = await tryDerivations(language, 600, new Random(1));
    assert.deepEqual(findings, []);
    assert.ok(passed > 100, String(passed));
  });
}
