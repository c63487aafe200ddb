/** Random input for the automata, the analysis, the grammar compiler and the safetensors reader. */
import { fuzzAnalysis, fuzzAutomata, fuzzGrammars, fuzzSafetensors } from '../test/support/fuzz';
import { Random } from '../train/random';

export default async function fuzz(seed = '2') {
  for (const [run, rounds] of [
    [fuzzAutomata, 50_000],
    [fuzzAnalysis, 70_000],
    [fuzzGrammars, 5000],
    [fuzzSafetensors, 20_000],
  ] as const) {
    const faults = await run(rounds, new Random(Number(seed)));
    console.log(`${run.name}: ${faults.length} faults in ${rounds} rounds`);
    for (const fault of faults.slice(0, 6)) console.log(fault.slice(0, 500));
  }
}
