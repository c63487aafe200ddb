/** Go, as the flow graphs need it. */
import type { Node } from 'web-tree-sitter';
import type { Arm, Statement } from '../../src/analysis/program';
import { flowOf } from '../braces/flow/description';
import type { Expressions } from '../braces/flow/expressions';
import type { Statements } from '../braces/flow/statements';
import { each, type ExpressionRule, type StatementRule } from '../braces/flow/syntax';
import { child, field, parts } from '../tree';
import { importsIn, packageNameOf } from './imports';

const FUNCTION = /^(func_literal|function_declaration|method_declaration)$/;
const namesOf = (node: Node): Node[] => node.childrenForFieldName('name').filter(({ isNamed }) => isNamed);

function boundIn(node: Node): Node[] {
  if (node.type === 'identifier') return [node];
  return /_list$/.test(node.type) ? parts(node).flatMap(boundIn) : namesOf(node);
}

/** Those of the function that holds the node. */
function namedResults(node: Node): Node[] {
  while (node.parent && !FUNCTION.test(node.type)) node = node.parent;
  const results = field(node, 'result');
  return results?.type === 'parameter_list' ? boundIn(results) : [];
}

function resultsOnEntry(node: Node, expressions: Expressions): () => void {
  return () => {
    expressions.readType(field(node, 'result'));
    for (const name of namedResults(node)) expressions.bind(name, []);
  };
}

const assignment: ExpressionRule = (node, expressions) => {
  const [left, right] = [parts(field(node, 'left')), field(node, 'right')!];
  const values = right.type === 'expression_list' ? parts(right) : [right];
  if (/^(=|)$/.test(field(node, 'operator')?.text ?? '')) expressions.assign(left, values, child(node, ':=') !== null);
  else expressions.update(left[0], right);
};

const expressions: Record<string, ExpressionRule> = {
  ...each('short_var_declaration assignment_statement receive_statement', assignment),
  ...each<ExpressionRule>('inc_statement dec_statement', (node, own) => own.update(parts(node)[0])),
  ...each<ExpressionRule>('var_spec const_spec', (node, own) => {
    own.readType(field(node, 'type'));
    own.assign(namesOf(node), parts(field(node, 'value')), true);
  }),
  ...each<ExpressionRule>('type_spec type_alias', (node, own) =>
    own.definitions.define(field(node, 'name')!, [], true),
  ),
  import_spec: (node, own) => own.definitions.import(node, importsIn(`import ${node.text}`), packageNameOf),
  send_statement: (node, own) => own.change(field(node, 'channel'), { from: own.origins(...parts(node)) }),
  unary_expression(node, own) {
    const from = own.lowering.passOn(own.origins(field(node, 'operand')));
    // A function that is given an address may write there.
    if (child(node, '&') && node.parent!.type === 'argument_list')
      own.change(field(node, 'operand'), { from, presumed: true });
  },
  // Unless the type is written out, a bare name as a key is a struct's field far more often than a variable.
  keyed_element(node, own) {
    const hasValuesAsKeys = /^(map|array|slice)_type$/.test(field(node.parent!.parent!, 'type')?.type ?? '');
    parts(node)
      .filter((part, index) => index > 0 || hasValuesAsKeys || !/^\w+$/.test(part.text))
      .forEach(own.read);
  },
  call_expression(node, own) {
    const [callee, list] = [field(node, 'function')!, field(node, 'arguments')];
    const from = own.lowering.passOn(own.lowering.gather(() => own.callOf(node, callee, list)));
    if (/^(delete|copy|clear|close)$/.test(callee.text)) own.change(parts(list)[0], { from });
  },
  func_literal: (node, own) => own.definitions.lambda(node, { onEntry: resultsOnEntry(node, own) }),
  // One in a branch or a loop. Its arguments are read now.
  ...each<ExpressionRule>('defer_statement go_statement', (node, own) => {
    const [call] = parts(node);
    const callee = field(call, 'function');
    own.read(callee ? field(call, 'arguments') : call);
    if (callee) own.lowering.within({ optional: true, deferred: true }, () => own.callOf(node, callee, null));
  }),
};

/** The statements after a `defer` at the top of a function run first, however they end. */
function deferring(nodes: Node[], statements: Statements): Statement[] {
  const { lowering, expressions: own } = statements;
  const index = nodes.findIndex((node) => node.type === 'defer_statement' && field(parts(node)[0], 'function'));
  if (index < 0) return statements.all(nodes);
  const before = statements.all(nodes.slice(0, index));
  const [node, [call]] = [nodes[index], parts(nodes[index])];
  const step = lowering.step(lowering.span(node), [call], () => own.read(field(call, 'arguments')));
  const cleanup = [statements.simple(call, () => own.callOf(call, field(call, 'function')!, null))];
  const body = lowering.descend(node, () => deferring(nodes.slice(index + 1), statements)) ?? [];
  const span = lowering.span(node, nodes.at(-1));
  return [
    ...before,
    { kind: 'try', span, step, body, arms: [], severalHandle: false, otherwise: [], cleanup, defers: true },
  ];
}

const cases: StatementRule = (node, statements) =>
  statements.names.within(() => {
    const own = statements.expressions;
    const subject = field(node, 'value');
    const step = statements.header(node, child(node, '{'), [subject], () => {
      own.origins(field(node, 'initializer'));
      own.bind(field(node, 'alias'), own.origins(subject));
    });
    const arm = (clause: Node): Arm => {
      const head = parts(clause).filter(({ type }) => type !== 'statement_list');
      const header = statements.caseOf(clause, child(clause, ':'), head[0]?.text ?? '', () => head.forEach(own.read));
      const body = parts(child(clause, 'statement_list'));
      const goesOn = body.at(-1)?.type === 'fallthrough_statement';
      return { ...header, body: statements.all(goesOn ? body.slice(0, -1) : body), stops: !goesOn };
    };
    const clauses = parts(node).filter(({ type }) => type.endsWith('_case'));
    const waits = node.type === 'select_statement';
    const scoped = (clause: Node): Arm => statements.names.within(() => arm(clause));
    return { ...statements.cases('switch', node, step, clauses, scoped, waits), waits };
  });

const statements: Record<string, StatementRule> = {
  ...each('expression_switch_statement type_switch_statement select_statement', cases),
  ...each<StatementRule>('function_declaration method_declaration', (node, own) => {
    const object = field(node, 'receiver');
    return own.definition(node, () =>
      own.definitions.named(node, {
        parameters: [field(node, 'parameters'), object],
        receiver: (object && boundIn(object)[0]?.text) ?? null,
        onEntry: resultsOnEntry(node, own.expressions),
      }),
    );
  }),
  package_clause: () => [],
  // A function's parameters belong to its outermost block.
  block(node, own) {
    const inner = parts(child(node, 'statement_list'));
    return FUNCTION.test(node.parent!.type) ? deferring(inner, own) : own.names.within(() => own.all(inner));
  },
  if_statement: (node, own) => own.names.within(() => own.branches(node)),
  for_statement(node, own) {
    const [head] = parts(node);
    if (head.type === 'range_clause')
      return own.loopOver(node, field(head, 'left'), field(head, 'right'), child(head, ':=') !== null);
    if (head.type !== 'for_clause') return own.loop(node, head.type === 'block' ? null : head);
    return own.loop(node, field(head, 'condition'), [field(head, 'initializer')], [field(head, 'update')]);
  },
  return_statement(node, own) {
    const results = namedResults(node);
    if (parts(node).length || !results.length) return own.jump('return', node, parts(node));
    const span = own.lowering.span(node);
    const step = own.lowering.step(span, [], () => {
      for (const { text } of results) own.names.mention('read', node, { name: text });
    });
    step.subjects = [results.map(({ text }) => text).join(', ')];
    return { kind: 'return', span, step };
  },
  expression_statement(node, own) {
    const [call] = parts(node);
    const callee = field(call, 'function')?.text ?? '';
    const panics = /^(panic|log\.Panic(f|ln)?)$/.test(callee) && !own.names.isLocal(callee.split('.')[0]);
    return panics ? own.jump('raise', node, parts(field(call, 'arguments'))) : own.simple(node);
  },
};

export const flow = flowOf(
  'go',
  {
    expressions,
    statements,
    valued: new Set(),
    paths: { selector_expression: ['operand', 'field'], index_expression: ['operand'] },
    boundIn,
    shadows: false,
    throws: false,
    mutators: /^(Set|Add|Del(ete)?|Store|Push(Back|Front)?|Pop|Remove|Reset|Write(String|Byte|Rune))$/,
  },
  {
    builtIns:
      'any append cap clear close complex copy delete imag len make max min new panic print println real recover',
    channels: {
      console: [String.raw`print(ln)?|(log|slog)\..+|fmt\.(F?[pP]rint|F?[sS]can)\w*`],
      network: [String.raw`(net|http)\..+`],
      process: [String.raw`exec\..+|os\.(Exit|\w+Process)`],
      database: [String.raw`sql\..+`, String.raw`.\.(Query|QueryRow|Exec)(Context)?`],
      system: [String.raw`time\.(Now|Sleep)|syscall\..+|os\.(\w*[eE]nv\w*|Get\w+|Hostname)`],
      file: [String.raw`(os|ioutil)\..+`],
    },
    hasNamedResults: true,
    halting: 'os.Exit syscall.Exit log.Fatal log.Fatalf log.Fatalln',
  },
  {
    statement: '_ = 0',
    header: (line) => `${/^func\s+\w+/.exec(line)?.[0].concat('()') ?? (/^func\b/.test(line) ? 'func _()' : 'if _')} {`,
  },
);
