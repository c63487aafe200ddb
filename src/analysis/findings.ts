/** What looks wrong in newly written lines, without running them. */
import { controlGraph } from './control';
import type { Program } from './parsing';
import { Paths } from './paths';
import { allScopes, allStatements, isDefinition, type Mention, type Span } from './program';
import { Reaching } from './reaching';
import type { Variables } from './scopes';

export interface Findings {
  /** Names that nothing defines, each with the first attribute that is read of it. */
  unknown: { name: string; field?: string }[];
  /** Read where no definition of them arrives. */
  early: string[];
  unusedParameters: string[];
  /** Names that the lines define again, and that already stand for a function, a class or an import. */
  shadowed: string[];
  /** Whether a function has a path that gives a value, and one that ends without. */
  givesValue: boolean;
  fallsOff: boolean;
  unreachable: boolean;
}

export function findingsIn({ module, variables, description }: Program, first: number, last: number): Findings {
  const isNew = ({ span }: { span: Span }): boolean => span.line >= first && span.line <= last;
  const scopes = allScopes(module).filter(
    ({ span, kind }) => kind === 'module' || (span.line <= last && span.endLine >= first),
  );
  const written = scopes.flatMap(({ mentions }) => mentions.filter(isNew));
  const reads = written.filter(({ kind }) => kind === 'read');
  const findings: Findings = {
    unknown: reads
      .filter((read) => variables.of(read).writes.length === 0 && !description.isBuiltIn(read.name))
      .map(({ name, field, method }) => ({ name, field: field ?? method })),
    early: [],
    unusedParameters: [],
    shadowed: [...new Set(written.filter((mention) => shadows(mention, variables, isNew)).map(({ name }) => name))],
    givesValue: false,
    fallsOff: false,
    unreachable: false,
  };
  for (const scope of scopes) {
    const statements = allStatements(scope.body);
    if (
      !statements.some(isNew) ||
      (scope === module && statements.filter(isNew).every((one) => 'step' in one && isDefinition(one.step)))
    )
      continue;
    const paths = new Paths(scope.body, scope.prologue);
    const { sources } = new Reaching(paths, variables, scope, true);
    const { nodes, edges } = controlGraph(scope.body, paths, description.keywords);
    const isEarly = (read: Mention): boolean => variables.of(read).writes.length > 0 && sources.get(read)?.length === 0;
    findings.early.push(...reads.filter(isEarly).map(({ name }) => name));
    findings.unreachable ||= nodes.some(({ span, reachable }) => span && !reachable && span.line >= first);
    // Statements amid others are not to blame for what the rest of their function leaves out.
    if (scope.kind !== 'function' || !isNew(scope.body[0])) continue;
    const seen = new Set([...sources.values()].flat());
    const unused = scope.parameters.filter(
      (one) => !seen.has(one) && one.name !== scope.receiver && !one.name.startsWith('_'),
    );
    findings.unusedParameters.push(...unused.map(({ name }) => name));
    const returns = statements.some((one) => one.kind === 'return' && one.step.subjects.length > 0);
    const ends = edges.filter(({ from, to }) => to === nodes.length - 1 && nodes[from].reachable);
    findings.givesValue ||= returns || nodes.some(({ kind }) => kind === 'yield');
    findings.fallsOff ||=
      returns &&
      ends.some(
        ({ label, from }) =>
          !['return', 'exception', description.keywords.raise].includes(label) &&
          !/assert|except|raise/.test(nodes[from].kind),
      );
  }
  return findings;
}

function shadows(mention: Mention, variables: Variables, isNew: (mention: Mention) => boolean): boolean {
  if (mention.kind !== 'write' || mention.binds === 'parameter' || mention.scope.kind === 'expression') return false;
  const { owner, writes } = variables.of(mention);
  const older = writes.filter((write) => !isNew(write));
  // The user's own lines in that scope would now read the new local in place of what they meant.
  const isReadByUser = owner.mentions.some((other) => other.name === mention.name && !isNew(other));
  const outer =
    owner.parent && older.length === 0 && isReadByUser
      ? variables.of({ ...mention, scope: owner.parent, declared: mention.declared?.hides }).writes
      : [];
  const isData = (write: Mention): boolean => write.binds === undefined || write.binds === 'parameter';
  return (
    outer.length > 0 ||
    older.some((write) => !(isData(write) && isData(mention)) && (!write.origin || write.origin !== mention.origin))
  );
}
