/** What looks wrong in a block. The panel and the notes on generated code both come from here. */
import { plainCondition, type Condition } from '../conditions';
import type { Flow } from '../flow';
import { allScopes, blocksOf, bySpan, stepsOf, type Mention, type Span, type Statement } from '../program';
import { neverReturns } from './likely-ways';
import { unsetReads } from './unset';

export interface Finding {
  kind: 'maybe-unset' | 'never-read' | 'unreachable' | 'missing-return' | 'swallowed';
  /** The variable, the statement, the function or the exception. */
  name: string;
  span: Span;
  /** The outcomes of tests on a path that shows it. */
  path: Condition[];
}

/** In the order of the text. */
export function findingsOf(flow: Flow): Finding[] {
  const isFunction = flow.unit.whole && flow.unit.scope.kind === 'function';
  const knowsPaths = !flow.program.description.hidesJumps;
  const found = [
    ...(flow.unit.whole && knowsPaths ? unsetReads(flow) : []),
    ...(isFunction ? unreadWrites(flow) : []),
    ...(isFunction && knowsPaths ? missingReturns(flow) : []),
    ...unreachable(flow, flow.unit.block),
    ...swallowed(flow),
  ];
  return found.map((one) => ({ ...one, path: one.path.map(plainCondition) })).sort((a, b) => bySpan(a.span, b.span));
}

function unreadWrites({ unit: { scope }, program, reaching, statements, runs }: Flow): Finding[] {
  const { variables, description } = program;
  const all = allScopes(scope).flatMap(({ mentions }) => mentions);
  if (all.some(({ name }) => description.keywords.readsAll.has(name))) return [];
  const seen = new Set([...reaching.sources.values()].flat());
  // A function within may be called at any time, and a deletion is a use.
  const kept = new Set(
    all
      .filter((one) => one.scope !== scope || one.kind === 'delete' || !reaching.reached.has(one))
      .map((one) => variables.of(one)),
  );
  const read = new Set(all.filter(({ kind }) => kind !== 'write').map((one) => variables.of(one)));
  return statements.flatMap((statement) => {
    if (statement.kind !== 'simple' || !runs(statement.step)) return [];
    const { text, mentions } = statement.step;
    // A `using` holds its value for the sake of its end. `list += more` changes the list itself, which others may hold.
    if (/^(await )?using |^\w+\s*[-+*/|&^@]=(?!\s*[\d'"])/.test(text)) return [];
    const writes = mentions.filter(({ kind, scope: own }) => kind === 'write' && own === scope);
    // Of several names that one value is taken apart into, some must be written whether they are wanted or not.
    const write: Mention | undefined = writes.length === 1 ? writes[0] : undefined;
    const variable = write && variables.of(write);
    if (
      !variable ||
      variable.owner !== scope ||
      write.binds ||
      write.name.startsWith('_') ||
      seen.has(write) ||
      kept.has(variable)
    )
      return [];
    const isPlaceholder =
      write.blank || !text.includes('=') || description.keywords.noValue.has(/(\w+);?$/.exec(text)?.[1] ?? '');
    return isPlaceholder && read.has(variable)
      ? []
      : { kind: 'never-read' as const, name: write.name, span: write.span, path: [] };
  });
}

/** Where a function that returns values returns none. */
function missingReturns(flow: Flow): Finding[] {
  const { unit, program, paths, conditions, statements, runs } = flow;
  const steps = statements.flatMap((one) => (one.kind === 'return' && runs(one.step) ? one.step : []));
  const { noValue } = program.description.keywords;
  const valued = steps.filter(
    ({ text, subjects }) => text.startsWith('return') && subjects.length > 0 && !noValue.has(subjects[0]),
  );
  // In a function that ends with a call for its effect, `return done()` is a way to leave.
  const last = statements.at(-1);
  const isProcedure =
    last?.kind === 'simple' &&
    last.step.calls.length > 0 &&
    valued.every(({ subjects }) => /^(void |await )*[\w$.?]+\(.*\)$/.test(subjects[0]));
  if (
    valued.length === 0 ||
    isProcedure ||
    statements.flatMap(stepsOf).some(({ constructs }) => constructs.includes('yield'))
  )
    return [];
  const finding = (span: Span, path: Condition[] | null): Finding[] =>
    path ? [{ kind: 'missing-return', name: unit.scope.name, span, path }] : [];
  const { endLine, endColumn } = unit.span;
  const bare = program.description.hasNamedResults ? [] : steps.filter(({ subjects }) => subjects.length === 0);
  return [
    ...bare.flatMap((step) => finding(step.span, conditions.at(flow.pointsOf(step)))),
    ...finding(
      { line: endLine, column: endColumn, endLine, endColumn },
      mayEnd(flow, unit.block) ? conditions.at([paths.end]) : null,
    ),
  ];
}

/** False where only a call that never returns, or a case that is taken to be impossible, leads to a block's end. */
function mayEnd(flow: Flow, block: Statement[]): boolean {
  const last = block.findLast(({ hoisted }) => !hoisted);
  if (!last || last.kind === 'for' || last.kind === 'while') return true;
  if (last.kind === 'switch')
    return last.arms.some(
      ({ body }, index, { length }) => (body.length > 0 || index === length - 1) && mayEnd(flow, body),
    );
  if (last.kind === 'try')
    return [[...last.body, ...last.otherwise], ...last.arms.map(({ body }) => body)].some((one) => mayEnd(flow, one));
  if (blocksOf(last).length > 0) return blocksOf(last).some((one) => mayEnd(flow, one));
  return last.kind !== 'return' && last.kind !== 'raise' && !neverReturns(flow, stepsOf(last)[0]);
}

/** The first statement of each stretch. A `break` after a `return` is a habit, and a `yield` there makes a generator. */
function unreachable(flow: Flow, block: Statement[]): Finding[] {
  const isLive = (statement: Statement): boolean =>
    stepsOf(statement).some(flow.runs) || blocksOf(statement).some((inner) => inner.some(isLive));
  const inOrder = block.filter(({ hoisted }) => !hoisted);
  return inOrder.flatMap((statement, index): Finding[] => {
    const [step] = stepsOf(statement);
    // That a `try` cannot fail is hard to know, so its handlers are never said to be dead.
    const dead =
      statement.kind === 'try' ? statement.arms.filter((arm) => !flow.runs(arm.step)).map(({ body }) => body) : [];
    // Nor is what a `defer` runs, since any call may panic.
    if (statement.kind === 'try' && statement.defers) dead.push(statement.cleanup);
    if (isLive(statement))
      return blocksOf(statement).flatMap((inner) => (dead.includes(inner) ? [] : unreachable(flow, inner)));
    const previous = inOrder[index - 1];
    const isHabit = statement.kind === 'break' || !step || /^(yield|pass)$/.test(step.text);
    return isHabit || (previous && !isLive(previous))
      ? []
      : [{ kind: 'unreachable', name: step.text, span: step.span, path: [] }];
  });
}

/** Handlers that do nothing, and those that take every exception and only leave, with no value. */
function swallowed({ statements, runs, program }: Flow): Finding[] {
  const arms = statements.flatMap((one) => (one.kind === 'try' ? one.arms.filter(({ step }) => runs(step)) : []));
  return arms.flatMap(({ step, body, certain }) => {
    const type = step.subjects[0]?.replace(/ as \w+$/, '');
    const isIdle = (one: Statement): boolean => one.kind === 'simple' && /^(pass|\.\.\.|;)$/.test(one.step.text);
    const leavesSilently = (one: Statement): boolean =>
      (one.kind === 'return' || one.kind === 'continue' || one.kind === 'break') &&
      one.step.subjects.every((value) => program.description.keywords.noValue.has(value));
    const isSilent = body.every((one) => isIdle(one) || ((certain || type === 'Exception') && leavesSilently(one)));
    return isSilent
      ? { kind: 'swallowed' as const, name: type ?? step.text.replace(/\s*[:(].*/, ''), span: step.span, path: [] }
      : [];
  });
}
