/** Java, as the flow graphs need it. */
import type { Node } from 'web-tree-sitter';
import type { Arm } from '../../src/analysis/program';
import { STAND_INS, countingLoop, describeClass, isStatic, typeDeclaration } from '../braces/flow/classes';
import { flowOf } from '../braces/flow/description';
import { conditional, declarator, nested, throwing, type Expressions } from '../braces/flow/expressions';
import { each, type ExpressionRule, type StatementRule } from '../braces/flow/syntax';
import { child, field, parts, words } from '../tree';
import type { Made } from '../tuples';
import { importsIn } from './imports';

function boundIn(node: Node): Node[] {
  if (node.type === 'identifier') return [node];
  if (field(node, 'name')) return [field(node, 'name')!];
  // The first name of a record's pattern is its type.
  const inner = node.type === 'record_pattern' ? parts(node).slice(1) : parts(node);
  return /param|pattern/.test(node.type) ? inner.flatMap(boundIn) : [];
}

function readLabel(label: Node, subject: Made, own: Expressions): void {
  for (const part of parts(label)) if (part.type === 'pattern') own.bind(part, subject);
}

const expressions: Record<string, ExpressionRule> = {
  ...each('block switch_block_statement_group switch_rule', nested),
  ternary_expression: conditional,
  variable_declarator: (node, own) => declarator(field(node, 'name'), field(node, 'value'), own),
  resource(node, own) {
    own.readType(field(node, 'type'));
    if (field(node, 'name')) declarator(field(node, 'name'), field(node, 'value'), own);
    else own.readParts(node);
  },
  update_expression: (node, own) => own.update(parts(node)[0]),
  instanceof_expression(node, own) {
    own.readType(field(node, 'right'));
    own.bind(field(node, 'name') ?? field(node, 'pattern'), own.lowering.passOn(own.origins(field(node, 'left'))));
  },
  method_invocation: (node, own) =>
    own.call(node, field(node, 'object'), field(node, 'name')!, field(node, 'arguments')),
  method_reference: (node, own) => own.read(node.firstChild),
  object_creation_expression(node, own) {
    const type = field(node, 'type')!;
    own.readType(type);
    own.mayRaise();
    own.read(field(node, 'arguments'));
    own.lowering.call(type.text.replace(/\s*<[^]*/, ''), null);
    if (child(node, 'class_body')) describeClass(node, child(node, 'class_body'), own);
  },
  class_body: (node, own) => describeClass(node, node, own),
  lambda_expression: (node, own) => own.definitions.lambda(node),
  switch_label(node, own) {
    readLabel(node, [], own);
    own.read(child(node, 'guard'));
  },
  throw_statement: throwing,
  import_declaration: (node, own) =>
    own.definitions.import(node, importsIn(node.text), (path) => path.split('.').at(-1)!),
  ...each('modifiers', () => undefined),
};

const cases: StatementRule = (node, own, sink) => {
  const [subject, body] = [field(node, 'condition'), field(node, 'body')];
  const step = own.header(node, body, [subject], () => own.expressions.read(subject));
  const arm = (clause: Node): Arm => {
    const labels = parts(clause).filter(({ type }) => type === 'switch_label');
    const last = labels.at(-1)!;
    const isDefault = labels.some(({ text }) => /\bdefault$/.test(text));
    const bind = (): void => labels.forEach((label) => readLabel(label, step.result, own.expressions));
    const header = own.caseOf(clause, last, isDefault ? '' : last.text, bind, child(last, 'guard'));
    const rest = parts(clause).slice(labels.length);
    if (clause.type !== 'switch_rule') return { ...header, body: own.all(rest) };
    const isValue = sink && rest[0].type === 'expression_statement';
    return { ...header, body: isValue ? own.valueTo(sink, parts(rest[0])[0], rest[0]) : own.all(rest), stops: true };
  };
  const scoped = (clause: Node): Arm =>
    clause.type === 'switch_rule' ? own.names.within(() => arm(clause)) : arm(clause);
  const lowered = own.with(sink ? { sinks: { switch: sink } } : {}, () =>
    own.cases('switch', node, step, parts(body), scoped, sink !== undefined),
  );
  return sink ? own.labelled(node, 'switch', [lowered]) : lowered;
};

const attempt: StatementRule = (node, own) => {
  const [resources, body] = [field(node, 'resources'), field(node, 'body')];
  const isWatched = child(node, 'catch_clause') ?? child(node, 'finally_clause');
  if (resources && !isWatched) return own.holding(node, node, parts(resources), body);
  return own.attempt(
    node,
    () => (resources ? [own.holding(node, resources, parts(resources), body)] : own.block(body)),
    (clause) => {
      const parameter = child(clause, 'catch_formal_parameter')!;
      return [child(parameter, 'catch_type'), field(parameter, 'name')];
    },
  );
};

const statements: Record<string, StatementRule> = {
  ...each('class_declaration interface_declaration enum_declaration record_declaration', typeDeclaration),
  ...each('try_statement try_with_resources_statement', attempt),
  ...each<StatementRule>('package_declaration module_declaration annotation_type_declaration', () => []),
  ...each<StatementRule>('method_declaration constructor_declaration compact_constructor_declaration', (node, own) =>
    own.definition(node, () => own.definitions.named(node, { receiver: isStatic(node) ? null : 'this' })),
  ),
  static_initializer: (node, own) =>
    own.definition(node, () => own.definitions.named(node, { body: child(node, 'block'), receiver: null })),
  constructor_body: (node, own) => own.all(parts(node)),
  local_variable_declaration(node, own) {
    const [first, second] = node.childrenForFieldName('declarator');
    return second ? own.simple(node) : own.declaration(node, field(first, 'name'), field(first, 'value'));
  },
  for_statement: countingLoop('init'),
  enhanced_for_statement: (node, own) => own.loopOver(node, field(node, 'name'), field(node, 'value')),
  switch_expression: cases,
  yield_statement: (node, own) => own.leaveWith(node, parts(node)[0], 'switch', 'switch'),
  synchronized_statement: (node, own) => own.holding(node, node, parts(node).slice(0, 1), field(node, 'body')),
  assert_statement: (node, own) => own.jump('assert', node, parts(node)),
};

export const flow = flowOf(
  'java',
  {
    expressions,
    statements,
    valued: words('switch_expression'),
    paths: { field_access: ['object', 'field'], array_access: ['array'] },
    boundIn,
    shadows: false,
    throws: true,
    keepsMethodsApart: true,
    mutators:
      /^(add|put|remove|offer|poll)([A-Z]\w*)?$|^(set|clear|push|pop|append|insert|sort|merge|compute\w*|next)$/,
  },
  {
    builtIns: 'super',
    channels: {
      console: [
        String.raw`System\.(out|err|in)\..+|(log|logger|LOG|LOGGER)\.(debug|info|warn|error)`,
        String.raw`\.println|\b(log|logger)\.(debug|info|warn|error)`,
      ],
      network: ['Socket'],
      process: [String.raw`ProcessBuilder|Runtime\.getRuntime`],
      database: [String.raw`DriverManager\..+`, String.raw`\.(execute(Query|Update)|commit|rollback)`],
      file: [String.raw`Files\..+|File(Reader|Writer|InputStream|OutputStream)`, String.raw`\.readLine`],
      system: [String.raw`System\.(getenv|getProperty|currentTimeMillis|nanoTime)|Instant\.now`],
    },
    halting: 'System.exit',
  },
  STAND_INS,
);
