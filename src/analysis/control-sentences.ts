/** The steps of the control flow as sentences. */
import { shortened } from '../syntax/text';
import type { Keywords } from './lowering';
import {
  allStatements,
  allSteps,
  bySpan,
  spanOfAll,
  type Arm,
  type Mention,
  type Span,
  type Statement,
  type Step,
} from './program';
import { code, codes, linesOf, say, type Phrase, type Sentence } from './sentences';

/** What the paths say of a block, so that no sentence has to work it out again. */
export interface ControlFacts {
  runs: (step: Step) => boolean;
  fallsThrough: (arm: Arm) => boolean;
  keywords: Keywords;
}

export function controlSentences(block: Statement[], facts: ControlFacts, depth = 0): Sentence[] {
  const { runs, fallsThrough, keywords } = facts;
  const sentence = (phrase: Phrase, span: Span, topic: Sentence['topic'] = null): Sentence => ({
    phrase,
    span,
    depth,
    topic,
  });
  const told = (phrase: Phrase, steps: Step[]): Sentence =>
    sentence(runs(steps[0]) ? phrase : say`Never reached: ${code(steps[0].text)}`, spanOfAll(steps));
  /** `opening` is followed by the lines that then run, and those are described under it. */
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
    // The body of a `do` runs before its test, and that of a `case` may be entered from the one above.
    if (step && !runs(step) && !allSteps(body).some(runs)) return [{ ...told([], [step]), span }];
    if (step && !runs(step)) return [...controlSentences(body, facts, depth), told([], [step])];
    const topic = step && kind ? { code: shortened(step.text.replace(/\s*[:{]$/, '')), kind } : null;
    return [sentence(say`${opening} ${[lines]}.`, span, topic), ...controlSentences(body, facts, depth + 1)];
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
        // A hoisted declaration runs even amid statements that do not.
        const inRun = (other?: Statement): other is typeof statement =>
          other?.kind === 'simple' && runs(other.step) === runs(statement.step);
        if (inRun(block[index - 1])) return [];
        const steps: Step[] = [];
        for (let at = index, next = block[at]; inRun(next); next = block[++at]) steps.push(next.step);
        return [told(runPhrase(steps, keywords), steps)];
      }
      case 'broken':
        return [told(say`This does not parse, and is passed over: ${code(statement.step.text)}`, [statement.step])];
      case 'return':
        return [told(first ? say`It returns ${code(first)}.` : ['It returns.'], [statement.step])];
      case 'raise': {
        const { ending, step } = statement;
        if (ending === 'halts') return [told(say`It ends the program with ${code(step.text)}.`, [step])];
        const raised = ending?.raises ?? first;
        return [
          told(
            say`It ${[keywords.raises ?? `${keywords.raise}s`]} ${raised ? code(raised) : ['the exception again']}.`,
            [step],
          ),
        ];
      }
      case 'break':
        return [
          told(
            say`It leaves ${statement.target ? code(statement.target) : [`the ${statement.breakable ?? 'loop'}`]}.`,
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
      case 'goto':
        return [told(say`It goes on at ${code(statement.target)}.`, [statement.step])];
      case 'assert':
        return [told(say`It fails unless ${code(first)}.`, [statement.step])];
      case 'if':
        return [
          ...arms(
            statement.arms,
            (test, { unless, step: { subjects } }, at) =>
              unless
                ? say`Unless ${code(subjects[0])} matches ${code(subjects[1])},`
                : say`${[at ? 'Otherwise, if' : 'If']} ${test},`,
            'branch',
          ),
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
        return arms(
          statement.arms,
          (pattern, _, at) => say`${[at ? 'Otherwise, if' : 'If']} ${code(first)} matches ${pattern},`,
          'branch',
        );
      case 'switch':
        return statement.arms.flatMap((arm, at) => {
          const opening = casePhrase(arm, first, statement.waits);
          const goesOn = {
            ...sentence(
              say`${arm.body.length ? ['Unless it has left,'] : opening} it falls through to the next case.`,
              arm.step.span,
            ),
            depth: depth + Math.sign(arm.body.length),
          };
          const isLast = at === statement.arms.length - 1;
          return [
            ...(arm.body.length || isLast || arm.stops || !runs(arm.step)
              ? nested(opening, arm.body, arm.step, 'branch')
              : []),
            ...(fallsThrough(arm) && (arm.body.length || runs(arm.step)) ? [goesOn] : []),
          ];
        });
      case 'block':
        return controlSentences(statement.body, facts, depth);
      case 'try': {
        if (statement.defers)
          return [
            told(say`It puts off ${code(first)} until the function ends.`, [statement.step]),
            ...controlSentences(statement.body, facts, depth),
          ];
        const watched = [statement.body, statement.otherwise, ...statement.arms.map(({ body }) => body)].flat();
        const mayHalt = allStatements(watched).some(({ ending }) => ending === 'halts');
        return [
          ...nested(['Watched for exceptions,'], statement.body, statement.step),
          ...arms(
            statement.arms,
            (type, { step }) => (step.subjects.length ? say`On ${type},` : ['On any exception,']),
            'handler',
          ),
          ...nested(['If nothing was raised,'], statement.otherwise),
          ...nested([mayHalt ? 'Unless the program was ended,' : 'However that ends,'], statement.cleanup),
        ];
      }
    }
  });
}

function casePhrase({ certain, step }: Arm, subject: string | undefined, waits?: boolean): Phrase {
  if (certain) return [waits ? 'If no case is ready,' : 'If no case matches,'];
  const own = code(step.subjects[0]);
  return waits ? say`If ${own} is ready,` : subject ? say`If ${code(subject)} is ${own},` : say`If ${own},`;
}

/** What a straight run of simple statements does. */
function runPhrase(steps: Step[], { raise }: Keywords): Phrase {
  // What a lambda does when it is called later is not done here.
  const mentions = steps
    .flatMap((step) => step.mentions)
    .filter(({ scope, deferred }) => scope.kind !== 'expression' && !deferred);
  type Deed = { name: string; certain: boolean };
  const named = (kind: Mention['kind'], binds?: Mention['binds']): Deed[] =>
    mentions
      .filter((mention) => mention.kind === kind && mention.binds === binds)
      .map(({ name, field, optional, presumed }) => ({
        name: field ? `${name}.${field}` : name,
        certain: !optional && !presumed,
      }));
  const calls = steps.flatMap((step) => step.calls).filter(({ deferred }) => !deferred);
  const deeds = Object.entries({
    import: named('write', 'import'),
    define: named('write', 'definition'),
    call: calls.map(({ callee, optional }) => ({ name: callee.replace(/^\./, ''), certain: !optional })),
    set: named('write'),
    change: named('change'),
    delete: named('delete'),
  }).flatMap(([verb, all]) => {
    const sure = new Set(all.filter(({ certain }) => certain).map(({ name }) => name));
    const unsure = all.map(({ name }) => name).filter((name) => !sure.has(name));
    return [
      ...(sure.size ? [say`${[verb]}s ${codes([...sure])}`] : []),
      ...(unsure.length ? [say`may ${[verb]} ${codes(unsure)}`] : []),
    ];
  });
  const has = (name: 'yield' | 'await'): boolean => steps.some(({ constructs }) => constructs.includes(name));
  const leaves = (how: string): boolean =>
    steps.some(({ innerExits }) => innerExits.some(({ kind, ending }) => kind === how && !ending));
  if (leaves('return')) deeds.push(['may return early']);
  if (leaves('raise')) deeds.push([`may ${raise}`]);
  if (has('await')) deeds.push(['waits']);
  if (has('yield')) deeds.push(['yields to its caller']);
  return deeds.length
    ? say`It ${deeds.flatMap((deed, index) => (index ? ['; ', ...deed] : deed))}.`
    : say`It runs ${code(steps[0].text)}.`;
}
