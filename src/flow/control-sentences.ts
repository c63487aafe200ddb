/** The steps of the control flow as sentences. */
import { bySpan, spanOfAll, type Arm, type Span, type Statement, type Step } from './program';
import { code, codes, linesOf, say, shortened, type Phrase, type Sentence } from './sentences';

export function controlSentences(block: Statement[], runs: (step: Step) => boolean, depth = 0): Sentence[] {
  const sentence = (phrase: Phrase, span: Span, topic: Sentence['topic'] = null): Sentence => ({
    phrase,
    span,
    depth,
    topic,
  });
  const told = (phrase: Phrase, steps: Step[]): Sentence =>
    sentence(runs(steps[0]) ? phrase : say`Never reached: ${code(steps[0].text)}`, spanOfAll(steps));
  /** `opening` is followed by the lines that then run, and those are told under it. */
  const nested = (
    opening: Phrase,
    body: Statement[],
    step?: Step,
    kind?: 'loop' | 'branch' | 'handler',
  ): Sentence[] => {
    if (body.length === 0 && !step) return [];
    const span = spanOfAll([...(step ? [step] : []), ...body].sort((a, b) => bySpan(a.span, b.span)));
    const taken = body.length ? linesOf(spanOfAll(body)) : 'nothing';
    const lines = `${taken} ${taken.startsWith('lines') ? 'run' : 'runs'}`;
    if (step && !runs(step)) return [{ ...told([], [step]), span }];
    const topic = step && kind ? { code: shortened(step.text.replace(/\s*[:{]$/, '')), kind } : null;
    return [sentence(say`${opening} ${[lines]}.`, span, topic), ...controlSentences(body, runs, depth + 1)];
  };
  const arms = (
    all: Arm[],
    opening: (subject: Phrase, arm: Arm, index: number) => Phrase,
    kind: 'branch' | 'handler',
  ): Sentence[] =>
    all.flatMap((arm, index) =>
      nested(opening(code(arm.step.subjects.join(' ')), arm, index), arm.body, arm.step, kind),
    );

  return block.flatMap((statement, index): Sentence[] => {
    const [first, second] =
      'step' in statement ? statement.step.subjects : 'arm' in statement ? statement.arm.step.subjects : [];
    switch (statement.kind) {
      case 'simple': {
        if (block[index - 1]?.kind === 'simple') return [];
        const steps: Step[] = [];
        for (let at = index, next = block[at]; next?.kind === 'simple'; next = block[++at]) steps.push(next.step);
        return [told(runPhrase(steps), steps)];
      }
      case 'broken':
        return [told(say`This does not parse, and is passed over: ${code(statement.step.text)}`, [statement.step])];
      case 'return':
        return [told(first ? say`It returns ${code(first)}.` : ['It returns.'], [statement.step])];
      case 'raise':
        return [
          told(
            first
              ? say`It ${[statement.step.text.startsWith('throw') ? 'throws' : 'raises']} ${code(first)}.`
              : ['It raises the exception again.'],
            [statement.step],
          ),
        ];
      case 'break':
        return [
          told(
            say`It leaves ${statement.target ? code(statement.target) : [statement.inSwitch ? 'the switch' : 'the loop']}.`,
            [statement.step],
          ),
        ];
      case 'continue':
        return [
          told(
            statement.target
              ? say`It goes on with the next round of ${code(statement.target)}.`
              : ["It goes on with the loop's next round."],
            [statement.step],
          ),
        ];
      case 'assert':
        return [told(say`It fails unless ${code(first)}.`, [statement.step])];
      case 'if':
        return [
          ...arms(statement.arms, (test, _, at) => say`${[at ? 'Otherwise, if' : 'If']} ${test},`, 'branch'),
          ...nested(['Otherwise'], statement.otherwise),
        ];
      case 'for':
      case 'while': {
        const { step, body, certain } = statement.arm;
        const repeated = certain
          ? ['Again and again,']
          : say`${[statement.bodyFirst ? 'Once, and then while' : 'While']} ${code(first)},`;
        return [
          ...nested(
            statement.kind === 'for' && !statement.phases ? say`For each ${code(first)} in ${code(second)},` : repeated,
            body,
            step,
            'loop',
          ),
          ...nested(['If the loop comes to its own end,'], statement.otherwise),
        ];
      }
      case 'with':
        return nested(say`Within ${code(first)},`, statement.body, statement.step);
      case 'match':
        return arms(statement.arms, (pattern) => say`If ${code(first)} matches ${pattern},`, 'branch');
      case 'switch':
        return statement.arms.flatMap((arm, at) => {
          const opening = arm.certain
            ? ['If no case matches,']
            : say`If ${code(first)} is ${code(arm.step.subjects[0])},`;
          const jumps = /^(return|raise|break|continue)$/.test(arm.body.at(-1)?.kind ?? '');
          const goesOn = {
            ...sentence(
              say`${arm.body.length ? ['Unless it has left,'] : opening} it falls through to the next case.`,
              arm.step.span,
            ),
            depth: depth + Math.sign(arm.body.length),
          };
          const isLast = at === statement.arms.length - 1;
          return [
            ...(arm.body.length || isLast ? nested(opening, arm.body, arm.step, 'branch') : []),
            ...(jumps || isLast ? [] : [goesOn]),
          ];
        });
      case 'block':
        return controlSentences(statement.body, runs, depth);
      case 'try':
        return [
          ...nested(['Watched for exceptions,'], statement.body, statement.step),
          ...arms(
            statement.arms,
            (type, { step }) => (step.subjects.length ? say`On ${type},` : ['On any exception,']),
            'handler',
          ),
          ...nested(['If nothing was raised,'], statement.otherwise),
          ...nested(['However that ends,'], statement.cleanup),
        ];
    }
  });
}

/** What a straight run of simple statements does. */
function runPhrase(steps: Step[]): Phrase {
  const mentions = steps.flatMap((step) => step.mentions).filter(({ scope }) => scope.kind !== 'expression');
  const named = (kind: string, binds?: string): string[] =>
    mentions
      .filter((mention) => mention.kind === kind && mention.binds === binds)
      .map(({ name, field }) => (field ? `${name}.${field}` : name));
  const deeds = Object.entries({
    imports: named('write', 'import'),
    defines: named('write', 'definition'),
    calls: steps.flatMap(({ calls }) => calls.map(({ callee }) => callee.replace(/^\./, ''))),
    sets: named('write'),
    changes: named('change'),
    deletes: named('delete'),
  }).flatMap(([verb, names]) => (names.length ? [say`${[verb]} ${codes(names)}`] : []));
  const has = (name: 'yield' | 'await'): boolean => steps.some(({ constructs }) => constructs.includes(name));
  if (has('await')) deeds.push(['waits']);
  if (has('yield')) deeds.push(['yields to its caller']);
  return deeds.length
    ? say`It ${deeds.flatMap((deed, index) => (index ? ['; ', ...deed] : deed))}.`
    : say`It runs ${code(steps[0].text)}.`;
}
