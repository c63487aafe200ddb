import type { Declaration } from '../../src/languages/definition';
import { cutsOffAfter } from '../jumps';
import { documenting } from './documenting';
import { ScopeChecker } from './early-errors';
import { flowWith } from './flow/description';
import { hasFlowTypes } from './flow-types';
import { definingLines, missingNames } from './missing-names';
import { writingIn } from './writing/writing';

function dialect(id: string, ...flags: ('ts' | 'jsx')[]): Declaration {
  const checker = new ScopeChecker(flags.map((flag) => (flag === 'ts' ? 'typescript' : flag)));
  const typed = flags.includes('ts');
  return {
    id,
    grammar: ['javascript', ...flags],
    placeholders: [';'],
    addsEarlyError: (view) => checker.addsEarlyError(view),
    unknownNames: (view) => checker.unknownNames(view),
    missingNames,
    unreadDialect: (someLine) => (!typed && hasFlowTypes(someLine) ? 'flow-types' : null),
    definingLines,
    cutsOff: cutsOffAfter('return throw break continue', 'case default else function async type interface'),
    hasOnlyOwnMembers: (header, body) =>
      header.includes('{') && !/\bextends\b/.test(header) && !body.some((line) => /\bassign\(this|\bthis\[/.test(line)),
    flow: flowWith(!typed ? 'javascript' : flags.includes('jsx') ? 'tsx' : 'typescript'),
    writing: writingIn(typed ? 'TypeScript' : 'JavaScript'),
    documenting,
  };
}

/** As in VS Code, a `javascript` file may hold JSX. */
export const dialects = [
  dialect('javascript', 'jsx'),
  dialect('javascriptreact', 'jsx'),
  dialect('typescript', 'ts'),
  dialect('typescriptreact', 'ts', 'jsx'),
];
