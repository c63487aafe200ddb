/**
 * The flow graphs of Go, Java, Rust or C#, against what their compilers demand. In code that compiles, no local
 * variable is read before it is set, and every statement can be reached.
 */
import { explain } from '../src/analysis/explanation';
import { Paths, TooLarge } from '../src/analysis/paths';
import { allScopes, overlaps } from '../src/analysis/program';
import { Reaching } from '../src/analysis/reaching';
import { programOf } from '../test/support/flow';
import { sourcesUnder } from './compiled';

export default async function compiledFlow(language: string, folders: string, functions = '5000', seed = '1') {
  const found = { functions: 0, misread: 0, refused: 0, unreachable: 0, readBeforeSet: 0 };
  for (const { path, text } of sourcesUnder(language, folders, Number(seed))) {
    if (found.functions >= Number(functions)) break;
    const program = await programOf(text, language);
    const report = (kind: keyof typeof found, line: number, name = '') =>
      found[kind]++ < 8 && console.log(kind, `${path}:${line}`, name, text.split('\n')[line - 1].trim().slice(0, 100));
    for (const scope of allScopes(program.module).filter(({ kind }) => kind === 'function')) {
      found.functions++;
      const misread = program.misread.find((lines) => overlaps(lines, scope.span));
      if (misread) {
        report('misread', misread.line);
        continue;
      }
      try {
        const unit = { title: scope.name, span: scope.span, scope, block: scope.body, whole: true };
        const lost = explain(unit, program, false).control.nodes.find(({ span, reachable }) => span && !reachable);
        if (lost) report('unreachable', lost.span!.line);
        const { sources } = new Reaching(new Paths(scope.body, scope.prologue), program.variables, scope, true);
        const [early] = [...sources].find(([read, all]) => !all.length && read.declared?.owner === scope) ?? [];
        if (early) report('readBeforeSet', early.span.line, early.name);
      } catch (error) {
        if (!(error instanceof TooLarge)) throw error;
        report('refused', scope.line);
      }
    }
  }
  console.log(language, found);
}
