import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../train/random';
import { gateAt, librarySample, split } from '../support/automaton';
import { applied } from '../support/batch';
import { holesIn } from '../support/cursors';
import { keepsPromise, pythonVersion } from '../support/python';

const CASES: [file: string, text: string, replace: number, fit: string][] = [
  ['for i in range(▸)\n    pass', '10):', 1, 'whole'],
  ['for i in range(▸)\n    pass', '10', 0, 'broken'],
  ['for i in range(▸)', '10):', 1, 'unfinished'],
  ['print(max(▸))', 'a))', 0, 'broken'],
  ['print(max(▸))', 'a', 2, 'broken'],
  ['f(▸a)', 'b)', 2, 'broken'],
  ['print("▸")', 'a", end="")', 2, 'whole'],
  // What follows must stay code.
  ['a = ▸b + c', '1  # ', 0, 'broken'],
  ['a = ▸\nb = 1\nc = 2 # """', '"""', 0, 'broken'],
  ['a = "b▸" + "c" # "', '\\', 0, 'broken'],
  ['a = ▸\nb = 1', "'c\\\n  d'", 0, 'whole'],
  // Lines that are not yet written.
  ['try:\n    ▸', 'a()', 0, 'unfinished'],
  ['def f():\n    try:\n        ▸\n\ndef g(): pass', 'a()', 0, 'unfinished'],
  ['match ▸\nb = 1', 'a:', 0, 'unfinished'],
  ['@▸\n', 'cache', 0, 'unfinished'],
  // Errors below that the cursor's line could mend.
  ['▸\n    a\nb', 'x = 1', 0, 'broken'],
  ['▸\n    a\nexcept E:\n    b', 'if x:', 0, 'broken'],
  ['▸\n    a\nexcept E:\n    b\nfinally:\n    c', 'try:', 0, 'whole'],
  ['▸\n    case 1: a', 'if x:', 0, 'broken'],
  ['▸\n    case (\n        1\n    ):\n        a', 'if x:', 0, 'broken'],
  ['▸\n    a = 1', 'match x:', 0, 'broken'],
  ['▸\n    "a": 1,\n}', 'if x:', 0, 'broken'],
  ['a = ▸\n1,\n2,\n]', '0', 0, 'broken'],
  ['a = f(▸\nb = 1\nc = 2', '1,', 0, 'broken'],
  ['"""a▸\nb\n"""\nc = 1', '"""', 0, 'broken'],
  // Errors that are not the cursor's.
  ['a = = 1\nb = ▸\nc = f(', '2', 0, 'whole'],
  ['def f():\n    a = ▸\n    for b in\n    return a', '2', 0, 'whole'],
  ['if a:\n    b = ▸\nelif c ==\n    d', '2', 0, 'whole'],
  ['a = ▸\nb = 1\n    c = 2', '2', 0, 'whole'],
  ['a = ▸\ndef f():\n    return g(b))', '2', 0, 'whole'],
  ['a = ▸\ndef f():\n    """Half-written', '2', 0, 'whole'],
  // Newer syntax may be the user's, but not ours.
  ['def f[T](a: ▸): pass', 'T', 0, 'whole'],
  ['def f▸(a): pass', '[T]', 0, 'broken'],
  ['type ▸', 'A = int', 0, 'broken'],
  ['f"{a[▸]}"', '"b"]}"', 3, 'broken'],
];

for (const [file, text, replace, fit] of CASES) {
  test(`${JSON.stringify(text)} in ${JSON.stringify(file)} is ${fit}`, () => {
    const { before, after } = split(file);
    assert.equal(gateAt(before, after).judge({ text, replace }), fit);
  });
}

test("in real files the author's line joins, and whatever else joins keeps the promise", () => {
  const random = new Random(4);
  const sources = librarySample(60, random).filter(({ text }) => text.length < 25_000);
  const holes = holesIn(sources, 90, random).filter(({ removed }) => !/\\N|\\$|"""|'''/.test(removed));
  const strangers = [
    ...holes.map(({ removed }) => removed),
    'x:',
    'x):',
    'x,',
    'x)',
    'x(',
    '"',
    ':',
    'if x:',
    'try:',
    '@x',
    'x:\n    y',
  ];
  const joined: string[] = [];
  for (const [index, { before, removed, closers, below }] of holes.entries()) {
    const kept = index % 2 ? closers : '';
    const gate = gateAt(before, kept + below, pythonVersion());
    assert.equal(gate.judge({ text: removed, replace: kept.length }), 'whole', before.slice(-80) + '▸' + removed);
    const edits = strangers.flatMap((text) =>
      [0, kept.length].map((replace) => ({
        text: random.below(2) ? text : text.slice(0, 1 + random.below(text.length)),
        replace,
      })),
    );
    for (const fit of ['whole', 'unfinished']) {
      joined.push(
        ...random
          .sample(
            edits.filter((edit) => gate.judge(edit) === fit),
            4,
          )
          .map((edit) => applied(before, kept + below, edit)),
      );
    }
  }
  assert.ok(joined.length > 300);
  const verdicts = keepsPromise(joined);
  assert.deepEqual(
    joined.filter((_, index) => verdicts[index] === 'broken'),
    [],
  );
});
