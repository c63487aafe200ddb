/** Python's statements in the terms of `Statement`. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/flow/lowering';
import type { Arm, Scope, Statement, Step } from '../../../src/flow/program';
import { child, field, parts } from '../../tree';
import { docstringIn } from '../docstrings';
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
        const step = this.header(node, subjects, () => subjects.forEach(expressions.read));
        step.subjects = [step.subjects.join(', ')];
        return { kind: 'match', span, step, arms: parts(field(node, 'body')).map((arm) => this.matchCase(arm)) };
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
        return { kind: 'simple', span, step: simple(() => expressions.write(inner[0], 'delete')) };
      case 'type_alias_statement':
        return { kind: 'simple', span, step: simple(() => this.alias(inner[0], inner[1])) };
    }
    if (inner[0]?.type === 'assignment' && !field(inner[0], 'right')) {
      // A bare annotation is no step, but its names must exist.
      simple(() => expressions.read(field(inner[0], 'type')));
      return [];
    }
    const step = reading();
    if (step.calls.at(-1)?.callee === 'sys.exit' && inner[0].type === 'call') {
      return { kind: 'raise', span, step: { ...step, subjects: ['SystemExit'] } };
    }
    return { kind: lowering.isBroken(step) ? 'broken' : 'simple', span, step };
  }

  private loop(node: Node): Arm {
    const [target, source] = [field(node, 'left')!, field(node, 'right')];
    const step = this.header(node, [target, source], () => {
      this.lowering.mayRaise();
      if (child(node, 'async')) this.lowering.construct('await');
      this.expressions.read(source);
      this.lowering.enter();
      this.expressions.write(target);
    });
    return { step, body: this.block(node), certain: false };
  }

  /** Reads `value`, and writes what stands after its `as`. */
  private aliased(value: Node | null, beforeWriting?: () => void): void {
    while (value?.type === 'parenthesized_expression') [value] = parts(value);
    if (value?.type !== 'as_pattern') return this.expressions.read(value);
    this.expressions.read(parts(value)[0]);
    beforeWriting?.();
    parts(field(value, 'alias')).forEach((target) => this.expressions.write(target));
  }

  private context(node: Node): Statement {
    const clause = child(node, 'with_clause');
    const items = parts(clause).map((item) => field(item, 'value'));
    const step = this.header(node, [clause], () => {
      if (child(node, 'async')) this.lowering.construct('await');
      items.forEach((item) => this.aliased(item));
    });
    const swallows = items.some((item) =>
      SWALLOWING.test(calleeName(item?.type === 'as_pattern' ? parts(item)[0] : item)),
    );
    return { kind: 'with', span: this.lowering.span(node), step, body: this.block(node), swallows };
  }

  private attempt(node: Node): Statement {
    const handlers = parts(node).filter(({ type }) => type === 'except_clause');
    const handler = (clause: Node): Arm => {
      const types = clause.childrenForFieldName('value');
      const step = this.header(clause, types, () =>
        types.forEach((type) => this.aliased(type, () => this.lowering.enter())),
      );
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

  private matchCase(node: Node): Arm {
    const patterns = parts(node).filter(({ type }) => type === 'case_pattern');
    const guard = field(node, 'guard');
    const step = this.header(node, [], () => {
      for (const pattern of patterns) this.expressions.pattern(pattern, 'read');
      this.lowering.enter();
      // Alternatives capture the same names, and only one of them runs.
      for (const pattern of patterns) this.expressions.pattern(pattern, 'write');
      this.expressions.read(guard);
    });
    step.subjects = [step.text.replace(/^case\s*|\s*:$/g, '')];
    const catchesAll = /(^|\|\s*)\(?(?!None\b|True\b|False\b)[\p{XID_Start}_]\p{XID_Continue}*\)?( as \S+)?$/u;
    const certain = patterns.length === 1 && !child(node, ',') && catchesAll.test(patterns[0].text);
    return { step, body: this.block(node), certain, guarded: guard !== null };
  }

  private definition(outer: Node): Step {
    const { lowering, expressions } = this;
    const node = field(outer, 'definition') ?? outer;
    const name = field(node, 'name')!;
    const decorators = parts(outer).filter(({ type }) => type === 'decorator');
    const isMethod = lowering.scope.kind === 'class' && !decorators.some(({ text }) => text.includes('staticmethod'));
    const walk = (): void => {
      [...decorators, field(node, 'superclasses'), field(node, 'return_type')].forEach(expressions.read);
      const parameters = expressions.parameters(field(node, 'parameters'));
      lowering.inScope(node.type === 'class_definition' ? 'class' : 'function', outer, name, (scope) => {
        parameters.bind();
        scope.receiver = (isMethod && scope.parameters[0]?.name) || null;
        return this.body(field(node, 'body'), scope);
      });
      lowering.mention('write', name, { binds: 'definition' });
    };
    return this.header(node, [], walk, outer);
  }

  private imports(node: Node): void {
    const module = field(node, 'module_name')?.text;
    this.lowering.mayRaise();
    for (const imported of node.childrenForFieldName('name')) {
      const alias = field(imported, 'alias');
      const path = field(imported, 'name') ?? imported;
      const name = alias ?? parts(path)[0];
      const origin = module ? `${module}.${path.text}` : alias ? path.text : name.text;
      this.lowering.mention('write', name, { binds: 'import', origin });
    }
  }

  /** tree-sitter also takes `type(a).b = c` for an alias. */
  private alias(left: Node, right: Node): void {
    const name = left.descendantsOfType('identifier')[0];
    if (left.text.startsWith('(')) [right, left].forEach(this.expressions.read);
    else this.lowering.mention('write', name, { binds: 'definition' });
  }
}
