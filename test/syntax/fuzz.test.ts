/** A quick run of what `npm run bench -- fuzz` does at length. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../train/random';
import { fuzzAnalysis, fuzzAutomata, fuzzGrammars, fuzzSafetensors } from '../support/fuzz';

test('every automaton reads any text', () => assert.deepEqual(fuzzAutomata(1500, new Random(1)), []));
test('the analysis takes rare syntax, and syntax that is half typed', async () =>
  assert.deepEqual(await fuzzAnalysis(1400, new Random(1)), []));
test('a damaged grammar is refused by its line, or works', () =>
  assert.deepEqual(fuzzGrammars(120, new Random(1)), []));
test('damaged weights are refused in plain words', async () =>
  assert.deepEqual(await fuzzSafetensors(400, new Random(1)), []));
