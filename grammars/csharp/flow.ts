/** C#, as the flow graphs need it. */
import type { Node } from 'web-tree-sitter';
import type { Arm } from '../../src/analysis/program';
import { STAND_INS, countingLoop, isStatic, typeDeclaration } from '../braces/flow/classes';
import { flowOf } from '../braces/flow/description';
import { conditional, declarator, nested, throwing, type Expressions, type Part } from '../braces/flow/expressions';
import type { Statements } from '../braces/flow/statements';
import { each, type ExpressionRule, type StatementRule } from '../braces/flow/syntax';
import { child, field, parts, words } from '../tree';
import type { Made } from '../tuples';

const LINQ = /^(Where|Select(Many)?|Sum|Average|Any|All|(First|Last)(OrDefault)?|(Order|Group)By\w*|Distinct|ToList)$/;

const OPERATION = /^(binary|conditional|is_pattern|as)_expression$/;

function boundIn(node: Node): Node[] {
  // The tree has the `not null` of `case (not null, 1)` as a declaration.
  if (OPERATION.test(node.type) || field(node, 'type')?.text === 'not') return [];
  if (/^(identifier|implicit_parameter)$/.test(node.type)) return [node];
  const declares = /param|pattern|designation|^declaration_expression$|^tuple_expression$/.test(node.type);
  const own = declares ? node.childrenForFieldName('name') : [];
  // The tree has a positional pattern such as `P(var x)` as a call.
  const isLeaf = node.type === 'parameter' || /^(member_access_expression|attribute_list)$/.test(node.type);
  return [...own, ...(isLeaf ? [] : parts(node).flatMap((part) => (part.type === 'identifier' ? [] : boundIn(part))))];
}

/** The tree has `a is null && b` as a pattern that holds `null && b`, so an operation in a pattern is read. */
function match(pattern: Part, subject: Made, own: Expressions): void {
  const readIn = (node: Node): void => {
    const isConstant = /^(constant|relational)_pattern$/.test(node.parent!.type) && own.names.isLocal(node.text);
    if (isConstant || OPERATION.test(node.type)) own.read(node);
    else own.lowering.descend(node, () => parts(node).forEach(readIn));
  };
  own.bind(pattern, subject);
  if (pattern) readIn(pattern);
}

function isAlias({ parent }: Node): boolean {
  if (parent!.type === 'parameter') return parts(parent).some(({ text }) => text === 'ref' || text === 'out');
  return field(parent!.parent!, 'type')?.type === 'ref_type';
}

/** The tree has the argument `a * b` as the declaration of a pointer. */
function declaration(node: Node, own: Expressions): void {
  if (field(node, 'type')?.type !== 'pointer_type') return own.bind(node, []);
  [field(field(node, 'type')!, 'type'), field(node, 'name')].forEach(own.read);
}

const valueOf = (node: Node): Part => child(node, '=')?.nextNamedSibling ?? child(node, 'this');
const nameOf = (node: Node): Part => field(node, 'name') ?? child(node, 'tuple_pattern');

function creation(node: Node, own: Expressions): void {
  const type = field(node, 'type');
  own.mayRaise();
  own.readParts(node);
  if (type) own.lowering.call(type.text.replace(/\s*<[^]*/, ''), null);
}

const expressions: Record<string, ExpressionRule> = {
  ...each('object_creation_expression implicit_object_creation_expression', creation),
  ...each<ExpressionRule>('prefix_unary_expression postfix_unary_expression', (node, own) =>
    (child(node, '++') ?? child(node, '--')) ? own.update(parts(node)[0] ?? child(node, 'this')) : own.readParts(node),
  ),
  ...each<ExpressionRule>('generic_name qualified_name', (node, own) => own.readType(node)),
  ...each('attribute_list member_binding_expression', () => undefined),
  ...each<ExpressionRule>(
    'initializer_expression with_initializer anonymous_object_creation_expression',
    (node, own) => {
      // What stands before `=` is a member of the new object.
      for (const part of parts(node).filter(({ nextSibling }) => nextSibling?.type !== '=')) {
        const sides = part.type === 'assignment_expression' ? [field(part, 'left')!, field(part, 'right')] : [part];
        sides.slice(Number(sides.length > 1 && sides[0]!.type === 'identifier')).forEach(own.read);
      }
    },
  ),
  ...each<ExpressionRule>('from_clause let_clause join_clause', (node, own) => {
    const [name, ...rest] = parts(node).filter(({ id }) => id !== field(node, 'type')?.id);
    own.bind(name, own.origins(rest[0]));
    rest.slice(1).forEach(own.read);
  }),
  conditional_expression: conditional,
  query_expression(node, own) {
    own.lowering.construct('comprehension');
    own.readGlobal(node, 'Enumerable');
    own.lowering.inScope('expression', node, null, () => void nested(node, own));
  },
  variable_declarator: (node, own) => declarator(nameOf(node), valueOf(node), own),
  declaration_expression: declaration,
  is_pattern_expression: (node, own) =>
    match(field(node, 'pattern'), own.lowering.passOn(own.origins(field(node, 'expression'))), own),
  switch_expression(node, own) {
    own.lowering.construct('branch');
    const subject = own.lowering.passOn(own.origins(node.firstChild));
    for (const [pattern, ...rest] of parts(node).filter(isArm).map(parts))
      own.maybe(() => own.names.within(() => (match(pattern, subject, own), rest.forEach(own.read))));
  },
  throw_expression: throwing,
  invocation_expression(node, own) {
    const [callee, list] = [field(node, 'function')!, field(node, 'arguments')];
    if (callee.text === 'nameof') return;
    const method = child(callee, 'member_binding_expression');
    if (LINQ.test(field(callee, 'name')?.text ?? '')) own.readGlobal(callee, 'Enumerable');
    const from = own.lowering.passOn(
      own.lowering.gather(() => {
        if (method) own.maybe(() => own.call(node, field(callee, 'condition'), field(method, 'name')!, list));
        else own.callOf(node, callee, list);
      }),
    );
    for (const argument of parts(list)) {
      const target = argument.lastChild!;
      if (child(argument, 'ref')) own.change(target, { from, presumed: true });
      else if (child(argument, 'out')) own.store(target)(from);
    }
  },
  argument: (node, own) => child(node, 'out') ?? own.readParts(node),
  lambda_expression: (node, own) => own.definitions.lambda(node),
  anonymous_method_expression: (node, own) => own.definitions.lambda(node, { body: child(node, 'block') }),
};

function isArm({ type }: Node): boolean {
  return type === 'switch_expression_arm';
}

function method(node: Node, own: Statements, name = field(node, 'name'), body = field(node, 'body')): void {
  const member = node.type === 'accessor_declaration' ? node.parent!.parent! : node;
  const receiver = node.type === 'local_function_statement' ? undefined : isStatic(member) ? null : 'this';
  const isVoid = /^(void|Task)$/.test((field(node, 'returns') ?? field(node, 'type'))?.text ?? '');
  const sets = /^(set|init|add|remove)$/.test(node.type === 'accessor_declaration' ? name!.text : '');
  const hasResult = !isVoid && !sets && !/structor/.test(node.type);
  own.definitions.named(node, {
    name: name ?? field(node, 'operator') ?? field(node, 'type'),
    body,
    receiver,
    parameters: [field(member, 'parameters')],
    returnsLast: hasResult && body?.type === 'arrow_expression_clause',
    onEntry() {
      const value = { name: 'value', binds: 'parameter' } as const;
      if (sets) own.lowering.mention('write', name!, { ...value, declared: own.names.show('value') });
      own.expressions.read(child(node, 'constructor_initializer'));
    },
  });
}

const property: StatementRule = (node, own) =>
  own.definition(node, () => {
    const value = field(node, 'value');
    if (value?.type === 'arrow_expression_clause') method(node, own, field(node, 'name') ?? child(node, 'this'), value);
    else own.expressions.bind(field(node, 'name'), own.expressions.origins(value));
    for (const accessor of parts(field(node, 'accessors'))) if (field(accessor, 'body')) method(accessor, own);
  });

function section(clause: Node, subject: Made, own: Statements): Arm {
  const colon = child(clause, ':')!;
  const [pattern, guard] = parts(clause).filter(({ endIndex }) => endIndex <= colon.startIndex);
  const header = own.caseOf(clause, colon, pattern?.text ?? '', () => match(pattern, subject, own.expressions), guard);
  const rest = parts(clause).filter(({ startIndex }) => startIndex > colon.startIndex);
  const body = own.all(rest);
  // `goto case` may lead here.
  const label = header.step.text.replace(/\s*:$/, '');
  return {
    ...header,
    body: body.length ? [{ kind: 'block', span: own.lowering.span(rest[0], clause), body, labels: [label] }] : [],
  };
}

/** Each branch of an `#if` is shown, as if it were chosen at run time. */
const directive: StatementRule = (node, own) => {
  const [condition, alternative] = [field(node, 'condition'), field(node, 'alternative')];
  const inner = parts(node).filter(({ id }) => id !== condition?.id && id !== alternative?.id);
  if (!condition) return own.all(inner);
  const step = own.lowering.step(own.lowering.span(node, condition), [condition]);
  const arms = [{ step, body: own.all(inner), certain: false }];
  return { kind: 'if', span: own.lowering.span(node), arms, otherwise: alternative ? own.one(alternative) : [] };
};

const statements: Record<string, StatementRule> = {
  ...each('class_declaration struct_declaration interface_declaration record_declaration', typeDeclaration),
  ...each('property_declaration indexer_declaration event_declaration', property),
  ...each('preproc_if preproc_elif preproc_else', directive),
  ...each<StatementRule>(
    `method_declaration constructor_declaration destructor_declaration operator_declaration
     conversion_operator_declaration local_function_statement`,
    (node, own) => own.definition(node, () => method(node, own)),
  ),
  ...each<StatementRule>('enum_declaration delegate_declaration', (node, own) =>
    own.definition(node, () => own.definitions.define(field(node, 'name')!, [], true)),
  ),
  ...each<StatementRule>('using_directive file_scoped_namespace_declaration extern_alias_directive', () => []),
  ...each<StatementRule>('global_statement checked_statement unsafe_statement', (node, own) => own.all(parts(node))),
  ...each<StatementRule>('using_statement lock_statement fixed_statement', (node, own) =>
    own.holding(node, node, [child(node, 'this') ?? parts(node)[0]], parts(node).at(-1)),
  ),
  namespace_declaration: (node, own) => own.all(parts(field(node, 'body'))),
  arrow_expression_clause: (node, own, sink) => own.one(node.lastChild!, sink),
  throw_expression: (node, own) => own.jump('raise', node, parts(node)),
  local_declaration_statement(node, own) {
    const [, first, second] = parts(child(node, 'variable_declaration'));
    return second ? own.simple(node) : own.declaration(node, nameOf(first), valueOf(first));
  },
  for_statement: countingLoop('initializer'),
  foreach_statement: (node, own) => own.loopOver(node, field(node, 'left'), field(node, 'right')),
  switch_statement(node, own) {
    const body = field(node, 'body');
    const [step, subject] = own.matching(node, body, field(node, 'value'));
    const sections = parts(body).filter(({ type }) => type === 'switch_section');
    return own.cases('switch', node, step, sections, (clause) => section(clause, subject, own));
  },
  switch_expression(node, own, sink) {
    const [step, subject] = own.matching(node, child(node, '{'), node.firstChild);
    const arm = (clause: Node): Arm => {
      const bind = (): void => match(clause.firstChild, subject, own.expressions);
      const header = own.caseOf(
        clause,
        child(clause, '=>'),
        clause.firstChild!.text,
        bind,
        child(clause, 'when_clause'),
      );
      return { ...header, body: own.one(clause.lastChild!, sink) };
    };
    const scoped = (clause: Node): Arm => own.names.within(() => arm(clause));
    return own.cases('match', node, step, parts(node).filter(isArm), scoped, true);
  },
  try_statement: (node, own) =>
    own.attempt(
      node,
      () => own.block(field(node, 'body')),
      (clause) => {
        const caught = child(clause, 'catch_declaration');
        return [caught && field(caught, 'type'), caught && field(caught, 'name'), child(clause, 'catch_filter_clause')];
      },
    ),
  yield_statement: (node, own) =>
    child(node, 'break')
      ? own.jump('return', node)
      : own.simple(node, () => own.lowering.yield(() => own.expressions.readParts(node))),
};

export const flow = flowOf(
  'c-sharp',
  {
    expressions,
    statements,
    valued: words('switch_expression'),
    paths: { member_access_expression: ['expression', 'name'], element_access_expression: ['expression'] },
    boundIn,
    isAlias,
    shadows: false,
    throws: true,
    mutators: /^(Try)?(Add|Remove|Insert|Append)\w*$|^(Clear|Push|Pop|Enqueue|Dequeue|Sort|MoveNext)$/,
  },
  {
    builtIns: 'base nameof',
    channels: {
      console: [String.raw`(Console|Debug|Trace)\..+`, String.raw`\.Log(Debug|Information|Warning|Error)`],
      network: ['HttpClient', String.raw`\.(Get|Post|Put|Send|GetString)Async`],
      process: [String.raw`Process\..+`],
      database: [String.raw`SqlConnection`, String.raw`\.(SaveChanges(Async)?|Execute(Reader|NonQuery|Scalar)\w*)`],
      file: [String.raw`(File|Directory)\..+|FileStream|Stream(Reader|Writer)`],
      system: [String.raw`Environment\..+`],
    },
    halting: 'Environment.Exit Environment.FailFast',
  },
  STAND_INS,
  // Its grammar lacks the empty collection.
  (text) => text.replace(/\[\](?<=(?:[(,=]\s{0,99}|(?:=>|[?:]|return)\s{1,99})\[\])/g, '00'),
);
