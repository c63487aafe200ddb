/** Each language reads its imports in one place, for completion, generation and the panel. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { languages } from '../support/automaton';

/** Each statement with its names and their origins; null for one that is no import. */
const CASES = {
  python: {
    'import a.b, c.d as e': 'a=a e=c.d',
    'from . import (\n  é as b,  # c, d\n  e,\n)': 'b=..é e=..e',
    'from .a . b import*': '*=.a.b.*',
    'important = 1': null,
  },
  typescript: {
    "import a, { default as b, type C, 'd-e' as f } from 'node:g' // h": 'a=g b=g C=g.C f=g.d-e',
    "import * as a from './b.json' with { type: 'json' };": 'a=./b.json',
    "import a = require('b');": 'a=b',
    "const a: B = require('c'), { d, e: f } = require('g');": 'a=c d=g.d f=g.e',
    "const { a = 1 } = require('b');": null,
    "const a = require('b').c;": null,
    "import('a');": null,
  },
  go: { 'import (\n  "a/b/v2" // "c"\n  d `e`\n  "gopkg.in/f.v3"\n  _ "g"\n)': 'b=a/b/v2 d=e f=gopkg.in/f.v3 =g' },
  java: { 'import static a.b /* c */ .D$É;': 'D$É=a.b.D$É', 'import a.*;': '=a.*' },
  rust: { 'use a::{self, b as c, /* d, */ e::{f, *}};': 'a=a c=a::b f=a::e::f =a::e::*' },
};

for (const [id, cases] of Object.entries(CASES)) {
  test(`${id}: an import gives its names, each with its origin`, () => {
    const { importsIn } = languages.get(id).writing;
    const read = (text) =>
      importsIn(text)
        ?.map(({ name, origin }) => `${name}=${origin}`)
        .join(' ') ?? null;
    assert.deepEqual(Object.fromEntries(Object.keys(cases).map((text) => [text, read(text)])), cases);
  });
}
