/** Rust, as the flow graphs need it. */
import type { Node } from 'web-tree-sitter';
import type { Arm, Statement } from '../../src/analysis/program';
import { flowOf } from '../braces/flow/description';
import { declarator, nested, type Expressions, type Part } from '../braces/flow/expressions';
import { COMMON_STATEMENTS, type Statements } from '../braces/flow/statements';
import { each, type ExpressionRule, type Sink, type StatementRule } from '../braces/flow/syntax';
import { child, field, parts, words } from '../tree';
import { importsIn } from './imports';

const PANICS = /^(panic|todo|unimplemented|unreachable)$/;

/** A name that starts with a capital is a constant or a variant. */
function boundIn(node: Node): Node[] {
  if (/^(identifier|shorthand_field_identifier|self)$/.test(node.type)) return /^\p{Lu}/u.test(node.text) ? [] : [node];
  if (/^(scoped_identifier|range_pattern|macro_invocation|attribute_item)$/.test(node.type)) return [];
  const others = ['type', 'condition'].map((name) => field(node, name)?.id);
  return parts(node).flatMap((part) => (others.includes(part.id) ? [] : boundIn(part)));
}

const macroNameOf = (invocation: Node): string => field(invocation, 'macro')!.text.split('::').at(-1)!;

/** The arguments of a macro are only tokens, so those that name a local variable count as reading it. */
function readTokens(tokens: Node, own: Expressions): void {
  for (const token of tokens.descendantsOfType(['identifier', 'self', 'string_content', '?', 'return', 'break'])) {
    const [before, after] = [token.previousSibling?.text ?? '', token.nextSibling];
    if (token.type === 'string_content') {
      for (const [, name] of token.text.matchAll(/(?<!\{)\{(\w+)[:}]/g))
        if (own.names.isLocal(name)) own.names.mention('read', token, { name });
    } else if (token.type === 'break') {
      own.lowering.dispute(token);
    } else if (!token.isNamed) {
      if (token.type === 'return') own.lowering.innerExit('return', token);
      else if (before.endsWith(')')) own.lowering.innerExit('return');
    } else if (own.names.isLocal(token.text) && !/^(\.|::)$/.test(before) && !/^(=|!|::?)$/.test(after?.text ?? '')) {
      const member = after?.text === '.' ? after.nextSibling : null;
      const role = member?.nextSibling?.type === 'token_tree' ? 'method' : 'field';
      own.names.mention('read', token, { [role]: member?.text });
    }
  }
}

const expressions: Record<string, ExpressionRule> = {
  ...each('block if_expression while_expression loop_expression', nested),
  ...each<ExpressionRule>('const_item static_item', (node, own) =>
    own.names.mention('write', field(node, 'name')!, { from: own.origins(field(node, 'value')) }),
  ),
  ...each<ExpressionRule>('struct_item enum_item union_item type_item', (node, own) =>
    own.definitions.define(field(node, 'name')!, [], true),
  ),
  // It reads the variables that it names wherever it is used later.
  macro_definition(node, own) {
    const read = (): void =>
      own.lowering.inScope('expression', node, null, () =>
        own.lowering.within({ optional: true, deferred: true }, () => readTokens(node, own)),
      );
    own.definitions.define(field(node, 'name')!, own.lowering.gather(read), true);
  },
  ...each<ExpressionRule>('return_expression try_expression', (node, own) => {
    own.readParts(node);
    own.lowering.innerExit('return', node.type === 'return_expression' ? node : undefined);
  }),
  // Such a jump in the middle of a statement has no arrow.
  ...each<ExpressionRule>('break_expression continue_expression', (node, own) => own.lowering.dispute(node)),
  ...each('label attribute_item lifetime', () => undefined),
  function_item: (node, own) => own.definitions.named(node, { receiver: null, returnsLast: true }),
  let_declaration(node, own) {
    own.readType(field(node, 'type'));
    own.read(field(node, 'alternative'));
    declarator(field(node, 'pattern'), field(node, 'value'), own);
  },
  let_condition: (node, own) => own.bind(field(node, 'pattern'), own.origins(field(node, 'value'))),
  for_expression: (node, own) =>
    own.names.within(() => {
      own.bind(field(node, 'pattern'), own.origins(field(node, 'value')));
      own.read(field(node, 'body'));
    }),
  match_expression(node, own) {
    own.lowering.construct('branch');
    const subject = own.lowering.passOn(own.origins(field(node, 'value')));
    const readArm = (arm: Node): void => {
      own.bind(field(arm, 'pattern'), subject);
      [field(field(arm, 'pattern')!, 'condition'), field(arm, 'value')].forEach(own.read);
    };
    for (const arm of armsOf(node)) own.maybe(() => own.names.within(() => readArm(arm)));
  },
  compound_assignment_expr: (node, own) => own.update(field(node, 'left')!, field(node, 'right')),
  reference_expression(node, own) {
    const from = own.lowering.passOn(own.origins(field(node, 'value')));
    if (child(node, 'mutable_specifier')) own.change(field(node, 'value'), { from, presumed: true });
  },
  scoped_identifier: (node, own) => own.readType(node),
  struct_expression(node, own) {
    own.readType(field(node, 'name'));
    own.read(field(node, 'body'));
  },
  call_expression(node, own) {
    const callee = field(node, 'function')!;
    own.callOf(
      node,
      callee.type === 'generic_function' ? field(callee, 'function')! : callee,
      field(node, 'arguments'),
    );
  },
  macro_invocation(node, own) {
    const name = macroNameOf(node);
    readTokens(child(node, 'token_tree')!, own);
    own.lowering.call(`${field(node, 'macro')!.text}!`, null);
    if (name === 'ensure') own.lowering.innerExit('return');
    if (name === 'bail' || PANICS.test(name)) own.lowering.innerExit(name === 'bail' ? 'return' : 'raise', node);
  },
  closure_expression: (node, own) => own.definitions.lambda(node, { returnsLast: true }),
  async_block: (node, own) => own.definitions.lambda(node, { body: child(node, 'block'), returnsLast: true }),
  use_declaration: (node, own) =>
    own.definitions.import(node, importsIn(`use ${field(node, 'argument')!.text};`), (path) =>
      path.replace(/^std::/, ''),
    ),
};

function armsOf(node: Node): Node[] {
  return parts(field(node, 'body')).filter(({ type }) => type === 'match_arm');
}

const labelOf = (node: Node): string | undefined => child(node, 'label')?.text;
const valueOf = (node: Node): Part => parts(node).find(({ type }) => type !== 'label');

/** A `break` in it gives its value to `sink`. */
function breakable(node: Node, own: Statements, sink: Sink | undefined, lower: () => Statement[]): Statement[] {
  const label = labelOf(node);
  const sinks = { ...(node.type !== 'block' && { loop: sink }), ...(label && { [label]: sink }) };
  const body = own.with({ sinks }, lower);
  return label ? [own.labelled(node, label, body)] : body;
}

function conditionOf(statement: Node): Part {
  const attribute = statement.previousNamedSibling;
  return attribute?.type === 'attribute_item' && attribute.text.startsWith('#[cfg(') ? attribute : null;
}

/** A statement under `#[cfg]` is shown as if that were tested at run time. */
function configured(node: Node, own: Statements, body: Statement[]): Statement | Statement[] {
  const attribute = conditionOf(node);
  if (!attribute) return body;
  const arms = [{ step: own.lowering.step(own.lowering.span(attribute), parts(attribute)), body, certain: false }];
  return { kind: 'if', span: own.lowering.span(attribute, node), arms, otherwise: [] };
}

const statements: Record<string, StatementRule> = {
  ...each<StatementRule>('attribute_item inner_attribute_item label function_signature_item associated_type', () => []),
  ...each<StatementRule>('while_expression loop_expression', (node, own, sink) =>
    breakable(node, own, sink, () => [own.loop(node, field(node, 'condition'))]),
  ),
  ...each<StatementRule>('impl_item trait_item', (node, own) => {
    const type = field(node, 'name') ?? field(node, 'type')!;
    return own.definition(node, () =>
      own.definitions.class(node, field(type, 'type') ?? type, parts(field(node, 'body'))),
    );
  }),
  expression_statement(node, own, sink) {
    return configured(node, own, [COMMON_STATEMENTS.expression_statement(node, own, sink)].flat());
  },
  mod_item: (node, own) => own.names.within(() => own.all(parts(field(node, 'body')))),
  function_item(node, own) {
    const receiver = /^\(\s*(&\s*('\w+\s+)?)?(mut\s+)?self\b/.test(field(node, 'parameters')!.text) ? 'self' : null;
    const returnsLast = field(node, 'return_type') !== null;
    return own.definition(node, () => own.definitions.named(node, { receiver, returnsLast }));
  },
  block: (node, own, sink) => breakable(node, own, sink, () => own.names.within(() => own.all(parts(node), sink))),
  unsafe_block: (node, own, sink) => own.one(child(node, 'block')!, sink),
  if_expression: (node, own, sink) => own.branches(node, sink, true),
  for_expression: (node, own) =>
    breakable(node, own, undefined, () => [own.loopOver(node, field(node, 'pattern'), field(node, 'value'))]),
  match_expression(node, own, sink) {
    const [step, subject] = own.matching(node, field(node, 'body'), field(node, 'value'));
    const arm = (clause: Node): Arm => {
      const pattern = field(clause, 'pattern')!;
      const bind = (): void => own.expressions.bind(pattern, subject);
      const header = own.caseOf(pattern, child(clause, '=>'), pattern.text, bind, field(pattern, 'condition'));
      return { ...header, body: own.one(field(clause, 'value')!, sink) };
    };
    return own.cases('match', node, step, armsOf(node), (clause) => own.names.within(() => arm(clause)), true);
  },
  let_declaration(node, own) {
    const [pattern, value, otherwise] = ['pattern', 'value', 'alternative'].map((name) => field(node, name));
    // Of several declarations under `#[cfg]`, one is compiled. So they set one variable, as the branches of an `if` would.
    if (!otherwise && value && conditionOf(node) && own.names.isLocal(pattern!.text))
      return configured(node, own, [own.simple(node, () => own.expressions.assign([pattern!], [value]))]);
    if (!otherwise) return own.declaration(node, pattern, value);
    const { write, show } = own.expressions.declare(pattern);
    const step = own.header(node, otherwise, [value, pattern], () => write({ from: own.expressions.origins(value) }));
    const arms = [{ step, body: own.block(otherwise), certain: false, unless: true }];
    show();
    return { kind: 'if', span: own.lowering.span(node), arms, otherwise: [] };
  },
  return_expression: (node, own) =>
    valueOf(node) ? own.valueTo(own.returning, valueOf(node)!, node) : own.jump('return', node),
  break_expression: (node, own) => own.leaveWith(node, valueOf(node), labelOf(node) ?? 'loop', labelOf(node)),
  continue_expression: (node, own) => own.jump('continue', node, [], labelOf(node)),
  macro_invocation(node, own, sink) {
    const name = macroNameOf(node);
    const kind = PANICS.test(name) ? 'raise' : name === 'bail' ? 'return' : name === 'assert' ? 'assert' : null;
    if (!kind) return sink?.(node) ?? own.simple(node);
    const lowered = own.jump(kind, node, [node]);
    // The macro is the whole statement here, and no part of it.
    if (kind !== 'assert') lowered.step.innerExits.pop();
    if (kind === 'assert') lowered.step.subjects = [lowered.step.text.replace(/^[\w:]+!.|(,\s*"[^]*)?.$/g, '')];
    return lowered;
  },
};

export const flow = flowOf(
  'rust',
  {
    expressions,
    statements,
    valued: words('if_expression match_expression loop_expression block unsafe_block'),
    paths: { field_expression: ['value', 'field'], index_expression: [''] },
    boundIn,
    shadows: true,
    throws: false,
    mutators:
      /^(push|pop|insert|remove|sort|extend|swap|retain)(_\w+)?$|^(clear|truncate|drain|reverse|next|entry)$|_mut$/,
  },
  {
    builtIns: 'Some None Ok Err Self drop',
    channels: {
      console: [String.raw`(e?print(ln)?|dbg)!|(std::)?io::std.+`],
      network: [String.raw`((std::)?net|TcpStream)::.+`],
      process: [String.raw`((std::)?process|Command)::.+`],
      file: [String.raw`((std::)?(fs|io)|File)::.+`, String.raw`\.(read_line|read_to_string|write_all|flush)`],
      system: [String.raw`((std::)?env|Instant|SystemTime)::.+`],
    },
    hidesJumps: true,
    halting: 'std::process::exit process::exit std::process::abort process::abort',
  },
  { statement: 'const _: () = ();', header: (line) => `${/\bfn\s+\w+/.exec(line)?.[0].concat('()') ?? 'if __'} {` },
  // Its grammar refuses a macro that is named like a type.
  (text) => text.replace(/\bstr!/g, 'Str!'),
);
