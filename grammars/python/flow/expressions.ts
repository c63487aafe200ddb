/** What Python's expressions, targets and patterns do with names, in the order in which they do it. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/flow/lowering';
import type { Mention } from '../../../src/flow/program';
import { field, parts, words } from '../../tree';

/** Other methods count as changing their object only where their result is thrown away. */
const MUTATORS = words(`append appendleft extend extendleft insert remove pop popleft popitem clear sort reverse update
  setdefault add discard rotate put get_nowait read readline readlines write seek send`);
/** These are done with a generator or a lambda before they return. */
const CONSUMERS = words(
  'sum any all min max sorted sort list tuple set frozenset dict join next extend Counter reduce',
);
/** These change their first argument. */
const CHANGING = words('heappush heappop heapify heapreplace heappushpop insort shuffle setattr delattr');
const SEQUENCES = words('pattern_list tuple_pattern list_pattern expression_list tuple list');
const CANNOT_RAISE =
  words(`identifier integer float true false none ellipsis string string_start string_content string_end
  escape_sequence list tuple expression_list parenthesized_expression assignment comment`);

export class Expressions {
  constructor(private readonly lowering: Lowering) {}

  readonly read = (node: Node | null): void => {
    if (!node) return;
    const { lowering, read } = this;
    if (!CANNOT_RAISE.has(node.type) && !(node.type === 'dictionary' && node.namedChildCount === 0))
      lowering.mayRaise();
    switch (node.type) {
      case 'identifier':
        // One that is not bound raises too.
        lowering.mayRaise();
        return void lowering.mention('read', node);
      case 'attribute':
        return void this.readPath(node);
      case 'keyword_argument':
        return read(field(node, 'value'));
      case 'call':
        return this.call(node);
      case 'assignment':
        return this.assignment(node);
      case 'augmented_assignment':
        read(field(node, 'right'));
        if (field(node, 'left')!.type === 'identifier') read(field(node, 'left'));
        return this.write(field(node, 'left')!);
      case 'named_expression': {
        read(field(node, 'value'));
        let { scope } = lowering;
        while (scope.kind === 'expression' && scope.name !== 'lambda') scope = scope.parent!;
        return void lowering.mention('write', field(node, 'name')!, { scope });
      }
      case 'boolean_operator':
        read(field(node, 'left'));
        return lowering.within({ optional: true }, () => read(field(node, 'right')));
      case 'conditional_expression': {
        const [chosen, test, other] = parts(node);
        lowering.construct('branch');
        read(test);
        return lowering.within({ optional: true }, () => [chosen, other].forEach(read));
      }
      case 'lambda':
        return this.lambda(node);
      case 'list_comprehension':
      case 'set_comprehension':
      case 'dictionary_comprehension':
      case 'generator_expression':
        return this.comprehension(node);
      case 'yield':
      case 'await':
        lowering.construct(node.type);
    }
    parts(node).forEach(read);
  };

  /** `kind` is what happens to a plain name. */
  write(target: Node, kind: 'write' | 'delete' = 'write'): void {
    if (target.type === 'identifier') return void this.lowering.mention(kind, target);
    this.lowering.mayRaise();
    if (target.type !== 'attribute' && target.type !== 'subscript')
      return parts(target).forEach((part) => this.write(part, kind));
    this.read(target);
    this.change(target);
  }

  /** The annotations and defaults are read outside, and the names are then bound by `bind` inside. */
  parameters(list: Node | null): { bind(): void } {
    const names = parts(list).flatMap((parameter) => {
      [field(parameter, 'type'), field(parameter, 'value')].forEach(this.read);
      let name: Node | undefined = parameter;
      while (name && name.type !== 'identifier') name = parts(name)[0];
      return name ?? [];
    });
    return { bind: () => names.forEach((name) => this.lowering.mention('write', name, { binds: 'parameter' })) };
  }

  /** A pattern reads dotted names and classes, and captures lone names. */
  pattern(node: Node, kind: 'read' | 'write'): void {
    const inner = parts(node);
    if (node.type === 'identifier') return void (kind === 'write' && node.text !== '_' && this.write(node));
    if (node.type === 'dotted_name' && (inner.length > 1 || node.parent!.type === 'class_pattern')) {
      return void (kind === 'read' && this.lowering.mention('read', inner[0], { field: inner[1]?.text }));
    }
    for (const part of inner.slice(Number(node.type === 'keyword_pattern'))) this.pattern(part, kind);
  }

  /** The read of the name that a chain of attributes starts with. */
  private readPath(node: Node, called = false): Mention | null {
    if (node.type === 'identifier') return this.lowering.mention('read', node);
    if (node.type !== 'attribute') return (this.read(node), null);
    const object = field(node, 'object')!;
    const root = this.readPath(object);
    if (root && object.type === 'identifier') root[called ? 'method' : 'field'] = field(node, 'attribute')?.text;
    return root;
  }

  /** The variable at the start of a path such as `a.b[c]` is changed. */
  private change(path: Node | null | undefined): void {
    let attribute: string | undefined;
    for (
      ;
      path?.type === 'attribute' || path?.type === 'subscript';
      path = field(path, 'object') ?? field(path, 'value')
    ) {
      attribute = field(path, 'attribute')?.text;
    }
    if (path?.type === 'identifier') this.lowering.mention('change', path, { field: attribute });
  }

  private call(node: Node): void {
    const callee = field(node, 'function')!;
    const root = this.readPath(callee, true);
    const name = calleeName(node);
    const list = field(node, 'arguments');
    this.read(list);
    if (name) this.lowering.call(root ? callee.text.replace(/[\s\\]/g, '') : `.${name}`, root);
    const result = node.parent!.type === 'await' ? node.parent! : node;
    if (CHANGING.has(name)) this.change(parts(list)[0]);
    else if (MUTATORS.has(name) || result.parent!.type === 'expression_statement') this.change(field(callee, 'object'));
  }

  private assignment(node: Node): void {
    this.read(field(node, 'type'));
    const targets: Node[] = [];
    let value: Node | null = node;
    for (; value?.type === 'assignment'; value = field(value, 'right')) targets.push(field(value, 'left')!);
    const [left, right] = [targets[0], value].map((side) => (side && SEQUENCES.has(side.type) ? parts(side) : []));
    const inPairs =
      targets.length === 1 &&
      left.length > 1 &&
      left.length === right.length &&
      ![...left, ...right].some(({ type }) => type.includes('splat'));
    if (inPairs) {
      right.forEach((part, lane) => this.lowering.within({ lane }, () => this.read(part)));
      left.forEach((part, lane) => this.lowering.within({ lane }, () => this.write(part)));
    } else {
      this.read(value);
      for (const target of targets) this.write(target);
    }
  }

  private lambda(node: Node): void {
    const { lowering } = this;
    const parameters = this.parameters(field(node, 'parameters'));
    lowering.construct('lambda');
    lowering.inScope('expression', node, null, (scope) => {
      scope.name = 'lambda';
      lowering.within(mannerOf(node, true), () => {
        parameters.bind();
        this.read(field(node, 'body'));
      });
    });
  }

  private comprehension(node: Node): void {
    const { lowering } = this;
    const [body, ...clauses] = parts(node);
    const readSource = (clause: Node): void =>
      clause
        .childrenForFieldName('right')
        .filter(({ isNamed }) => isNamed)
        .forEach(this.read);
    lowering.construct('comprehension');
    if (clauses[0]) readSource(clauses[0]);
    lowering.inScope('expression', node, null, () =>
      lowering.within(mannerOf(node, node.type === 'generator_expression'), () => {
        for (const clause of clauses) {
          if (clause.type === 'if_clause') lowering.construct('branch');
          if (clause.type !== 'for_in_clause') this.read(clause);
          else if (clause !== clauses[0]) readSource(clause);
          if (clause.type === 'for_in_clause') this.write(field(clause, 'left')!);
        }
        this.read(body);
      }),
    );
  }
}

export function calleeName(call: Node | null): string {
  const callee = call?.type === 'call' ? field(call, 'function')! : null;
  return (
    (callee?.type === 'attribute' ? field(callee, 'attribute') : callee?.type === 'identifier' ? callee : null)?.text ??
    ''
  );
}

function mannerOf(node: Node, lazy: boolean): Pick<Mention, 'optional' | 'deferred'> {
  let user = node.parent;
  while (user?.type === 'keyword_argument' || user?.type === 'argument_list') user = user.parent;
  return lazy && !CONSUMERS.has(calleeName(user)) ? { optional: true, deferred: true } : { optional: true };
}
