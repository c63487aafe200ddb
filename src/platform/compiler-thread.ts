/** The thread in which a user's grammar is compiled. It gets the text, and posts one `Compiled`. */
import { parentPort, workerData } from 'node:worker_threads';
import type { Compiled } from '../service/platform';
import { overforkingRule } from '../syntax/grammar/ambiguity';
import { compileGrammar } from '../syntax/grammar/compile';
import { packTables } from '../syntax/grammar/packing';
import { GrammarError, parseGrammar } from '../syntax/grammar/syntax';
import { MAX_FORKS } from '../syntax/parser-state';

function compiled(text: string): Compiled {
  try {
    const tables = compileGrammar(text);
    const rule = overforkingRule(tables);
    if (rule === null) return { tables: packTables(tables) };
    const line = parseGrammar(text, []).definitions.get(rule)?.line ?? 1;
    return { line, problem: `${rule} reads some texts in more than ${MAX_FORKS} ways` };
  } catch (error) {
    if (error instanceof GrammarError) return { line: error.line, problem: error.problem };
    if (error instanceof RangeError) return { line: 1, problem: 'the grammar is too large, or nested too deeply' };
    throw error;
  }
}

parentPort!.postMessage(compiled(workerData as string));
