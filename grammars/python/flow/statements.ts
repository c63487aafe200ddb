/** Python's statements in the terms of `Statement`. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Arm, Scope, Statement, Step } from '../../../src/analysis/program';
import { child, field, namedImports, parts } from '../../tree';
import { matchedBy, tupleOf, type Made } from '../../tuples';
import { docstringIn } from '../docstrings';
import { importsIn } from '../imports';
import { Expressions, calleeName } from './expressions';

/** Context managers that are known to swallow an exception. */
const SWALLOWING = /^(suppress|raises|assertRaises\w*)$/;

export class Statements {
  private readonly expressions: Expressions;

  constructor(private readonly lowering: Lowering) {
    this.expressions = new Expressions(lowering);
  }

  /** A docstring never runs, and is no statement. */
  body(block: Node | null, scope: Scope): Statement[] {
    const [first] = parts(block);
    const docstring =
      first?.type === 'expression_statement' && /string$/.test(parts(first)[0].type) ? docstringIn(first.text) : null;
    scope.docstring = docstring ?? '';
    return parts(block)
      .slice(Number(docstring !== null))
      .flatMap((node) => this.statement(node));
  }

  /** The statements of a node's block. */
  private block(owner: Node | null | undefined): Statement[] {
    return parts(owner ? child(owner, 'block') : null).flatMap((node) => this.statement(node));
  }

  private header(node: Node, subjects: (Node | null)[], walk?: () => void, first = node): Step {
    return this.lowering.step(this.lowering.span(first, child(node, ':') ?? node), subjects, walk);
  }

  private tested(node: Node): Arm {
    const condition = field(node, 'condition');
    const step = this.header(node, [condition], () => this.expressions.read(condition));
    const certain = node.type === 'while_statement' && /^(True|[1-9]\d*)$/.test(condition?.text ?? '');
    return { step, body: this.block(node), certain };
  }

  private statement(node: Node): Statement | [] {
    return this.lowering.descend(node, () => this.lower(node)) ?? [];
  }

  private lower(node: Node): Statement | [] {
    const { lowering, expressions } = this;
    const span = lowering.span(node);
    const inner = parts(node);
    const simple = (walk: () => void): Step => lowering.step(span, inner.slice(0, 1), walk);
    const reading = (): Step => simple(() => inner.forEach(expressions.read));
    switch (node.type) {
      case 'if_statement': {
        const arms = [node, ...inner.filter(({ type }) => type === 'elif_clause')].map((arm) => this.tested(arm));
        return { kind: 'if', span, arms, otherwise: this.block(child(node, 'else_clause')) };
      }
      case 'while_statement':
        return { kind: 'while', span, arm: this.tested(node), otherwise: this.block(child(node, 'else_clause')) };
      case 'for_statement':
        return { kind: 'for', span, arm: this.loop(node), otherwise: this.block(child(node, 'else_clause')) };
      case 'with_statement':
        return this.context(node);
      case 'try_statement':
        return this.attempt(node);
      case 'match_statement': {
        const subjects = node.childrenForFieldName('subject');
        const read = (): Made =>
          subjects.length > 1 ? tupleOf(subjects.map((one) => expressions.made(one))) : expressions.made(subjects[0]);
        let subject: Made = [];
        const step = this.header(node, subjects, () => this.lowering.passOn((subject = read())));
        step.subjects = [step.subjects.join(', ')];
        return {
          kind: 'match',
          span,
          step,
          arms: parts(field(node, 'body')).map((arm) => this.matchCase(arm, subject)),
        };
      }
      case 'function_definition':
      case 'class_definition':
      case 'decorated_definition':
        return { kind: 'simple', span, step: this.definition(node) };
      case 'return_statement':
      case 'raise_statement':
      case 'assert_statement':
      case 'break_statement':
      case 'continue_statement':
        return { kind: node.type.split('_')[0] as 'return', span, step: reading() };
      case 'global_statement':
      case 'nonlocal_statement':
        for (const { text } of inner)
          lowering.scope.borrowed.set(text, node.type === 'global_statement' ? 'module' : 'enclosing');
        return [];
      case 'import_statement':
      case 'import_from_statement':
      case 'future_import_statement':
        return { kind: 'simple', span, step: simple(() => this.imports(node)) };
      case 'delete_statement':
        return {
          kind: 'simple',
          span,
          step: { ...simple(() => expressions.write(inner[0], [], 'delete')), mayRaise: true },
        };
      case 'type_alias_statement':
        return { kind: 'simple', span, step: simple(() => this.alias(inner[0])) };
    }
    if (inner[0]?.type === 'assignment' && !field(inner[0], 'right')) {
      // A bare annotation is no step, but its names must exist, and it makes its own name local.
      const name = field(inner[0], 'left')!;
      simple(() => {
        expressions.annotation(inner[0]);
        if (name.type === 'identifier' && lowering.scope.kind === 'function') expressions.write(name, [], 'delete');
      });
      return [];
    }
    const step = simple(() => inner.forEach(expressions.perform));
    return { kind: lowering.isBroken(step) ? 'broken' : 'simple', span, step };
  }

  private loop(node: Node): Arm {
    const [target, source] = [field(node, 'left')!, field(node, 'right')!];
    const step = this.header(node, [target, source], () => {
      this.lowering.mayRaise();
      if (child(node, 'async')) this.lowering.construct('await');
      const item = this.expressions.itemOf(source);
      this.lowering.enter();
      this.expressions.write(target, item);
    });
    return { step, body: this.block(node), certain: false };
  }

  private context(node: Node): Statement {
    const { lowering, expressions } = this;
    const clause = child(node, 'with_clause');
    const items = parts(clause).flatMap((item) => itemsIn(field(item, 'value')!));
    const step = this.header(node, [clause], () => {
      if (child(node, 'async')) lowering.construct('await');
      for (const item of items) {
        const from = expressions.origins(item);
        for (const target of aliasIn(item)) expressions.write(target, from);
      }
    });
    const managers = items.map((item) => calleeName(item.type === 'as_pattern' ? parts(item)[0] : item));
    const body = this.block(node);
    // Code that only an exception could lead to shows that some manager swallows one.
    const mustSwallow = managers.some((name) => name !== 'open') && neverEnds(body.at(-1), node) && isFollowed(node);
    const swallows = mustSwallow || managers.some((name) => SWALLOWING.test(name));
    return { kind: 'with', span: lowering.span(node), step, body, swallows };
  }

  private attempt(node: Node): Statement {
    const handlers = parts(node).filter(({ type }) => type === 'except_clause');
    const handler = (clause: Node): Arm => {
      const types = clause.childrenForFieldName('value');
      const step = this.header(clause, types, () => {
        types.forEach(this.expressions.read);
        this.lowering.enter();
        for (const target of types.flatMap(aliasIn)) this.expressions.write(target, []);
      });
      // The way on from a handler that does not match is drawn already.
      step.mayRaise = false;
      return { step, body: this.block(clause), certain: types.length === 0 || /^BaseException\b/.test(types[0].text) };
    };
    return {
      kind: 'try',
      span: this.lowering.span(node),
      step: this.header(node, []),
      body: this.block(node),
      arms: handlers.map(handler),
      severalHandle: handlers.some((clause) => child(clause, '*')),
      otherwise: this.block(child(node, 'else_clause')),
      cleanup: this.block(child(node, 'finally_clause')),
    };
  }

  private matchCase(node: Node, subject: Made): Arm {
    const patterns = parts(node).filter(({ type }) => type === 'case_pattern');
    const guard = field(node, 'guard');
    const step = this.header(node, [], () => {
      for (const pattern of patterns) this.expressions.pattern(pattern, 'read');
      this.lowering.enter();
      // Alternatives capture the same names, and only one of them runs.
      for (const pattern of patterns)
        this.expressions.pattern(pattern, 'write', (name) => matchedBy(name, node, subject));
      this.expressions.read(guard);
    });
    step.subjects = [step.text.replace(/^case\s*|\s*:$/g, '')];
    const certain = patterns.length === 1 && !child(node, ',') && matchesAll(patterns[0]);
    return { step, body: this.block(node), certain, guarded: guard !== null };
  }

  private definition(outer: Node): Step {
    const { lowering, expressions } = this;
    const node = field(outer, 'definition') ?? outer;
    const name = field(node, 'name')!;
    const decorators = parts(outer).filter(({ type }) => type === 'decorator');
    const isMethod = lowering.scope.kind === 'class' && !decorators.some(({ text }) => text.includes('staticmethod'));
    const isClass = node.type === 'class_definition';
    const define = (): void => {
      [...decorators, field(node, 'superclasses')].forEach(expressions.read);
      const parameters = expressions.parameters(field(node, 'parameters'));
      expressions.origins(field(node, 'return_type'));
      lowering.inScope(isClass ? 'class' : 'function', outer, name, (scope) => {
        parameters.bind();
        scope.receiver = (isMethod && scope.parameters[0]?.name) || null;
        return this.body(field(node, 'body'), scope);
      });
    };
    const walk = (): void => {
      if (isClass) lowering.mayRaise();
      lowering.mention('write', name, { binds: 'definition', from: lowering.gather(define) });
    };
    return this.header(node, [], walk, outer);
  }

  private imports(node: Node): void {
    this.lowering.mayRaise();
    for (const { node: word, name, origin } of namedImports(node, importsIn(node.text)))
      this.lowering.mention('write', word, { name, binds: 'import', origin });
  }

  private alias(left: Node): void {
    this.lowering.mention('write', left.descendantsOfType('identifier')[0], { binds: 'definition' });
  }
}

/** Tree-sitter takes some lists of items in brackets for one tuple. */
function itemsIn(value: Node): Node[] {
  return value.type === 'tuple' || value.type === 'parenthesized_expression' ? parts(value) : [value];
}

/** What stands after `as`. Tree-sitter may have put that into the last operand, as in `a if b else c as d`. */
function aliasIn(item: Node): Node[] {
  let last: Node | undefined = item;
  while (last && last.type !== 'as_pattern') last = parts(last).at(-1);
  return last ? parts(field(last, 'alias')) : [];
}

function neverEnds(last: Statement | undefined, owner: Node): boolean {
  if (last?.kind === 'while') return last.arm.certain && owner.descendantsOfType('break_statement').length === 0;
  if (last?.kind === 'with') return !last.swallows && neverEnds(last.body.at(-1), owner);
  return last?.kind === 'raise' || (last?.kind === 'return' && last.step.mayRaise);
}

function isFollowed(statement: Node): boolean {
  let next = statement.nextNamedSibling;
  while (next?.isExtra) next = next.nextNamedSibling;
  return next !== null;
}

function matchesAll(pattern: Node): boolean {
  const inner = parts(pattern);
  if (pattern.type === 'dotted_name') return inner.length === 1;
  const isGroup = pattern.type === 'tuple_pattern' && !child(pattern, ',');
  if (!isGroup && !/^(case|union|as)_pattern$/.test(pattern.type)) return false;
  return child(pattern, '_') !== null || inner.slice(0, pattern.type === 'as_pattern' ? 1 : undefined).some(matchesAll);
}
