/** How a block can end, and under which conditions. An exception that only a called function raises is not among them. */
import { plainCondition, type Condition } from './conditions';
import type { Flow } from './flow';
import { blocksOf, bySpan, stepsOf, type InnerExit, type Span, type Statement, type Step } from './program';

export interface Exit {
  /** `exit` ends the program, and `end` is the block's own end. */
  kind: 'return' | 'raise' | 'exit' | 'end';
  span: Span;
  /** The statement, or its part that leaves. Empty for the end. */
  text: string;
  when: Condition[];
  /** The statement that this is only a part of. */
  partOf?: string;
  /** The statement returns only if a part of it fails, as with Rust's `?`. */
  onFailure?: boolean;
}

type Try = Statement & { kind: 'try' };

/** What lies around a statement: the `try`s whose handlers watch it, and whether a `finally` replaces any way out. */
interface Around {
  watchers: Try[];
  isReplaced: boolean;
}

/** In the order of the text. */
export function exitsOf(flow: Flow): Exit[] {
  const { unit, paths, conditions } = flow;
  const exits: Exit[] = [];
  const visit = (statement: Statement, around: Around): void => {
    const add = (step: Step, { kind, ending, raised }: InnerExit, own: Partial<Exit>, ...last: Condition[]): void => {
      const when = conditions.at(flow.pointsOf(step));
      if (!when || (ending !== 'halts' && around.isReplaced)) return;
      const isCaught = (watcher: Try): boolean =>
        ending !== 'halts' && catches(watcher, ending?.raises ?? raised, !!ending);
      if (kind === 'raise' && around.watchers.some(isCaught)) return;
      const { span, text } = step;
      exits.push({ kind: ending ? 'exit' : kind, span, text, when: [...when, ...last].map(plainCondition), ...own });
    };
    const { kind, ending, span } = statement;
    const steps = stepsOf(statement);
    const text = steps[0]?.subjects[0];
    if (kind === 'return' || kind === 'raise') add(steps[0], { kind, ending, raised: text }, {});
    if (kind === 'assert') {
      const fails = { text, holds: false, isHeader: false, span, statement: span, kind };
      add(steps[0], { kind: 'raise', raised: 'AssertionError' }, {}, fails);
    }
    for (const step of steps) {
      const onFailure = step.innerExits.find(({ part }) => !part);
      if (onFailure && kind !== 'return') add(step, onFailure, { onFailure: true });
      for (const inner of step.innerExits) if (inner.part) add(step, inner, { ...inner.part, partOf: step.text });
    }
    for (const block of blocksOf(statement)) {
      const inner = kind === 'try' ? aroundIn(statement, block, around) : around;
      for (const one of block) visit(one, inner);
    }
  };
  for (const statement of unit.block) visit(statement, { watchers: [], isReplaced: false });
  exits.sort((a, b) => bySpan(a.span, b.span));

  const when = conditions.at([paths.end]);
  const { endLine, endColumn } = unit.span;
  const span = { line: endLine, column: endColumn, endLine, endColumn };
  return when ? [...exits, { kind: 'end', span, text: '', when: when.map(plainCondition) }] : exits;
}

function aroundIn(statement: Try, block: Statement[], { watchers, isReplaced }: Around): Around {
  const replaces = block !== statement.cleanup && /^(return|raise)$/.test(statement.cleanup.at(-1)?.kind ?? '');
  return {
    watchers: block === statement.body ? [...watchers, statement] : watchers,
    isReplaced: isReplaced || replaces,
  };
}

/** Whether a handler surely takes what is raised, as far as names tell. */
function catches({ arms }: Try, raised: string | undefined, endsProgram: boolean): boolean {
  const type = /^(?:new\s+)?(?:\w+\.)*(\w+)/.exec(raised ?? '')?.[1];
  const isOrdinary =
    !endsProgram &&
    !/^(SystemExit|KeyboardInterrupt|GeneratorExit|BaseException|CancelledError|\w*Throwable)$/.test(type ?? '');
  return arms.some(({ certain, guarded, step }) => {
    const types: string[] = step.subjects[0]?.match(/\w+/g) ?? [];
    return certain || (!guarded && (types.includes(type!) || (isOrdinary && types.includes('Exception'))));
  });
}
