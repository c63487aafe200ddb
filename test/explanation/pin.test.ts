/** A pin finds its code again, whatever an edit did to the lines. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { Pin } from '../../src/explanation/pin';
import { languages } from '../support/automaton';
import { explained } from '../support/flow';

const [F, G, H] = ['f', 'g', 'h'].map((name) => `def ${name}(a):\n    ${name}_b = a\n    return ${name}_b\n`);

async function pinned(text: string, line: number, endLine?: number, id = 'python') {
  let open = new OpenDocument(languages.get(id), text);
  const now = () => open.lines().join('\n');
  let pin = Pin.on(open, await explained(text, line, endLine, id));
  async function found() {
    const explanation = await pin.find((target) => explained(now(), target.line, target.endLine, id));
    return explanation && `${explanation.title} ${explanation.span.line}-${explanation.span.endLine}`;
  }
  return {
    /** Replaces the first `old`, or inserts at `offset`. */
    edit(old: string, next: string, offset = now().indexOf(old)) {
      open.edit(positionAfter(now().slice(0, offset)), positionAfter(now().slice(0, offset + old.length)), next);
      return found();
    },
    /** As the editor does when the file changes on disk. */
    reload(next: string) {
      open.replaceWith(next);
      return found();
    },
    reopen(next: string) {
      open = new OpenDocument(open.language, next);
      pin = new Pin(open, JSON.parse(JSON.stringify(pin.saved)));
      return found();
    },
    stored: () => JSON.stringify(pin.saved),
  };
}

test('a function that is cut is missed, and found where it is put back', async () => {
  const { edit } = await pinned(F + G + H, 5);
  assert.equal(await edit(G, ''), null);
  assert.equal(await edit('', G, F.length), 'g 4-6');
  assert.equal(await edit(G, ''), null);
  assert.equal(await edit('', G, 0), 'g 1-3');
});

test('a function is followed through a new name, a new parameter and lines above it', async () => {
  const { edit } = await pinned(F + G, 5);
  assert.equal(await edit('g(', 'total('), 'total 4-6');
  assert.equal(await edit('total(a', 'total(a, c'), 'total 4-6');
  assert.equal(await edit('def total', 'x = 1\n@cached\ndef total'), 'total 5-8');
});

test('a function is found after a change on disk, and in a file that is opened again', async () => {
  const { reload, reopen, stored } = await pinned(F + G, 5);
  assert.equal(await reload(`${H}${F}${G}x = 1\n`), 'g 7-9');
  assert.equal(await reload(`g(1)\n${G.replace('(a)', '(a, c)')}${F}`), 'g 2-4');
  assert.equal(await reopen(H + F + G), 'g 7-9');
  assert.equal(await reopen(F), null);
  assert.doesNotMatch(stored(), /def|g_b/);
});

test('a getter that is cut is not taken for its setter', async () => {
  const getter = '  get size() {\n    return 1;\n  }\n';
  const { edit } = await pinned(
    `class A {\n${getter}  set size(n) {\n    this.n = n;\n  }\n}\n`,
    3,
    undefined,
    'javascript',
  );
  assert.equal(await edit(getter, ''), null);
  assert.match(await edit('', getter, 'class A {\n'.length), /size 2-4$/);
});

test('a selection and the top level stay pinned too', async () => {
  const selection = await pinned(F + G, 5, 6);
  assert.equal(await selection.edit(G, ''), null);
  assert.equal(await selection.reload(`${H}${F}${G}x = 1\n`), 'Selection in g 8-9');
  assert.equal(await selection.edit('    return g_b', '    c = 1\n    return g_b'), 'Selection in g 8-10');
  const top = await pinned(`x = 1\n${F}`, 1);
  assert.match(await top.reload(F + G), /^Top level/);
});
