import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Document } from '../../src/documents/document';
import { sameCheckpoint } from '../../src/documents/line-reader';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { readerFor } from '../../src/documents/readers';
import { sameParserState } from '../../src/syntax/parser-state';
import { flatten, unflatten } from '../../src/syntax/serialization';
import { Random } from '../../train/random';
import { automaton, librarySample, python } from '../support/automaton';

const TYPED = [
  '',
  '',
  'x',
  ' ',
  '    ',
  '\t',
  '\n',
  '\n\n',
  '(',
  ')',
  '[',
  '}',
  ':',
  '"',
  '"""',
  "'''",
  'f"{',
  '#',
  '\\',
  'if a:\n',
  'else:',
  '🦊',
  '@',
];

function faults(text: string) {
  const document = new Document(readerFor(python), text);
  return text.split('\n').flatMap((_, line) => (document.fault(line) ? `${line} ${document.fault(line)}` : []));
}

test('after any edits, a document equals a fresh one', () => {
  const random = new Random(3);
  for (const source of librarySample(25, random)) {
    let text = source.text.split('\n').slice(0, 150).join('\n');
    const document = new Document(readerFor(python), text);
    const history = [text];
    for (let round = 0; round < 30; round++) {
      // Several edits may pile up before the document is read, and a reading may stop half-way.
      for (let edits = 1 + random.below(3); edits > 0; edits--) {
        let from = random.below(text.length + 1);
        let to = Math.min(text.length, from + random.pick([0, 0, 1, 5, 300]));
        let added = random.below(5) ? random.pick(TYPED) : text.substr(random.below(text.length), 200);
        if (random.below(15) === 0) [from, to, added] = [0, text.length, random.pick(history)];
        document.edit(positionAfter(text.slice(0, from)), positionAfter(text.slice(0, to)), added);
        history.push((text = text.slice(0, from) + added + text.slice(to)));
        document.catchUp(random.pick([0, 50, 1000]));
      }
      const fresh = new Document(readerFor(python), text);
      assert.deepEqual([document.lineCount, document.size], [fresh.lineCount, text.length]);
      for (let line = 0; line < fresh.lineCount; line++) {
        assert.ok(
          sameCheckpoint(document.checkpoint(line + 1), fresh.checkpoint(line + 1)),
          `${source.path}, round ${round}, line ${line}`,
        );
        assert.equal(document.fault(line), fresh.fault(line));
      }
    }
  }
});

test('an edit reads only the lines near it, even when it breaks one', () => {
  const document = new Document(readerFor(python), 'def f(a):\n    b = a + 1\n    return b\n\n'.repeat(2000));
  document.catchUp(Infinity);
  for (const typed of ['1', ' +', '(', '\n', '"']) {
    const read = document.linesRead;
    document.edit({ line: 4001, column: 13 }, { line: 4001, column: 13 }, typed);
    assert.ok(document.catchUp(Infinity));
    assert.ok(document.linesRead - read <= 8, `${typed}: ${document.linesRead - read} lines`);
  }
});

test('one mistake gives one fault, and the blocks around it stay', () => {
  assert.deepEqual(faults('def f():\n    a = = 1\n    return a\nb = 2'), ['1 syntax']);
  assert.deepEqual(faults('if a ==\n    b\nelse:\n    c'), ['0 syntax']);
  assert.deepEqual(faults('def f(:\n    a\nb'), ['0 syntax']);
  assert.deepEqual(faults('try:\n    a = f(1,\n    return a\nexcept E:\n    b'), ['2 syntax']);
  assert.deepEqual(faults('class A:\n    def f(self):\n    def g(self): pass\nb'), ['2 missing']);
  assert.deepEqual(faults('def f():\n    try:\n        a\nb'), ['3 missing']);
  assert.deepEqual(faults('a\n    b\n    c\nd'), ['1 misplaced']);
  assert.deepEqual(faults('a\ncase b: c\nd'), ['1 misplaced']);
  assert.deepEqual(faults('a = """\\x\n  not ) code\n"""\nb = 1'), ['0 syntax']);
});

test('a text can stand in for an edit', () => {
  const open = new OpenDocument(python, '');
  for (const text of ['a\nb\nc', 'a\na\nb\nc', 'a\nc', 'a\nc', '', '\n\n', '\uFEFFa\r\n\r\nb']) {
    open.replaceWith(text);
    const lines = Array.from({ length: open.document.lineCount }, (_, line) => open.document.text(line));
    assert.deepEqual(lines, text.replace('\uFEFF', '').split(/\r?\n/));
  }
});

test('a configuration survives being flattened', () => {
  let parserState = automaton.start;
  for (const character of 'class A:\n\tdef f(a):\n\t\t(a, b) = f"""{1.e5:{b}}""" \\\n  "x"\n\t') {
    parserState = automaton.feed(parserState, character);
    assert.ok(
      parserState.length > 0 && sameParserState(unflatten(automaton.parser, flatten(parserState)), parserState),
    );
  }
});
