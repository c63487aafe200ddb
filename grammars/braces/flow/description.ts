/** Makes the description for the flow graphs from what a language with braces tells. */
import type { FlowDescription, Keywords } from '../../../src/analysis/lowering';
import { NAME_CONVENTIONS, channelsOf, type ChannelPatterns } from '../../conventions';
import { parts, words } from '../../tree';
import { COMMON_EXPRESSIONS } from './expressions';
import { COMMON_STATEMENTS, Statements } from './statements';
import type { FlowSyntax } from './syntax';

interface Library {
  builtIns: string;
  channels: ChannelPatterns;
  hasNamedResults?: boolean;
  hidesJumps?: boolean;
  /** Calls that end the program. */
  halting: string;
}

/** `statement` is a valid one, and `header` a valid start of a block. `respelled` mends what tree-sitter misreads. */
export function flowOf(
  grammar: string,
  syntax: FlowSyntax,
  { builtIns, channels, halting, hasNamedResults, hidesJumps }: Library,
  standIns: { statement: string; header: (line: string) => string },
  respelled = (text: string): string => text,
): FlowDescription {
  const whole = {
    ...syntax,
    expressions: { ...COMMON_EXPRESSIONS, ...syntax.expressions },
    statements: { ...COMMON_STATEMENTS, ...syntax.statements },
  };
  const known = words(builtIns);
  const jumps: Pick<Keywords, 'raise' | 'raises'> = syntax.throws
    ? { raise: 'throw' }
    : { raise: 'panic', raises: 'panics with' };
  return {
    grammar,
    keywords: { ...NAME_CONVENTIONS, noValue: words('null nil ()'), handle: 'catch', ...jumps },
    read: (text, parse) => ({ root: parse(respelled(text)), disputed: [] }),
    describe(root, lowering) {
      lowering.scope.body = new Statements(lowering, whole).all(parts(root));
    },
    standIn: (line, opensBlock) => (opensBlock ? standIns.header(line) : standIns.statement),
    isBuiltIn: (name) => known.has(name),
    channels: channelsOf(channels),
    hasNamedResults,
    hidesJumps,
    endings: new Map([...words(halting)].map((name) => [name, 'halts'])),
  };
}
