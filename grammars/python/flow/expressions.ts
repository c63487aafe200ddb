/** What Python's expressions, targets and patterns do with names, in the order in which they do it. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Mention, Origin } from '../../../src/analysis/program';
import { chainOf, field, parts, words } from '../../tree';
import { oneOf, tupleOf, unpacked, type Made } from '../../tuples';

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
  /** The id of the call whose result its statement throws away. */
  private dropped: number | undefined;

  constructor(private readonly lowering: Lowering) {}

  readonly read = (node: Node | null): void => {
    if (node) this.lowering.descend(node, () => this.readNode(node));
  };

  /** Reads an expression that is a statement. */
  readonly perform = (node: Node): void => {
    this.dropped = (node.type === 'await' ? parts(node)[0] : node).id;
    this.read(node);
  };

  /** Reads it, and gives what its value is made from. */
  origins(node: Node | null): Origin[] {
    return this.lowering.gather(() => this.read(node));
  }

  /** The same, and for each item of a tuple or a list that is written out. */
  made(node: Node | null): Made {
    if (!node) return [];
    const inner = parts(node);
    const read = (): Made => {
      if (node.type === 'parenthesized_expression' && inner.length === 1) return this.made(inner[0]);
      if (SEQUENCES.has(node.type) && !inner.some(isStarred)) return tupleOf(inner.map((item) => this.made(item)));
      const isChoice = node.type === 'conditional_expression' && inner[0].type !== 'named_expression';
      return isChoice ? this.choice(node, inner[0]) : this.lowering.gather(() => this.readNode(node));
    };
    return this.lowering.descend(node, read) ?? [];
  }

  private choice(conditional: Node, chosen: Node | null): Made {
    const [, test, other] = parts(conditional);
    this.lowering.mayRaise();
    this.lowering.construct('branch');
    const decides = this.origins(test);
    let options: Made[] = [];
    this.lowering.within({ optional: true }, () => (options = [chosen, other].map((one) => this.made(one))));
    return oneOf(options, decides);
  }

  private readNode(node: Node): void {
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
        return this.update(field(node, 'left')!, field(node, 'right'));
      case 'named_expression':
        // In `f"{a:=5}"` the sign is part of the format.
        if (node.parent!.type === 'interpolation') break;
        return this.name(node, () => read(field(node, 'value')));
      case 'as_pattern':
        // The statement writes the alias.
        return read(parts(node)[0]);
      case 'binary_operator':
      case 'boolean_operator': {
        const { first, links } = chainOf(node);
        read(first);
        const manner = node.type === 'boolean_operator' ? { optional: true } : {};
        return lowering.within(manner, () => links.forEach((link) => read(field(link, 'right'))));
      }
      case 'conditional_expression': {
        const [chosen] = parts(node);
        const choose = (first: Node | null): void => void lowering.passOn(this.choice(node, first));
        // Tree-sitter takes `a := b if c else d` for `(a := b) if c else d`.
        if (chosen.type === 'named_expression') return this.name(chosen, () => choose(field(chosen, 'value')));
        return choose(chosen);
      }
      case 'lambda':
        return this.lambda(node);
      case 'list_comprehension':
      case 'set_comprehension':
      case 'dictionary_comprehension':
      case 'generator_expression':
        return this.comprehension(node);
      case 'yield':
        return lowering.yield(() => parts(node).forEach(read));
      case 'await':
        lowering.construct(node.type);
    }
    parts(node).forEach(read);
  }

  /** `kind` is what happens to a plain name. */
  write(target: Node, from: Made, kind: 'write' | 'delete' = 'write'): void {
    const { lowering } = this;
    if (target.type === 'identifier') return void lowering.mention(kind, target, { from });
    lowering.mayRaise();
    if (target.type !== 'attribute' && target.type !== 'subscript') {
      const inner = parts(target);
      const given = inner.length > 1 ? unpacked(from, inner.length, inner.findIndex(isStarred)) : [from];
      return lowering.descend(target, () => inner.forEach((part, index) => this.write(part, given[index], kind)));
    }
    const path = this.origins(target);
    const overwrites = kind === 'write' && isOwnAttribute(target);
    if (overwrites) Object.assign(path[0], { overwrites });
    this.change(target, { from: [...path, ...from], overwrites });
  }

  /** Reads what a loop runs over, and gives what an item is made from. Each argument of `zip` gives one part of it. */
  itemOf(source: Node): Made {
    const callee = field(source, 'function');
    const zipped = callee?.text === 'zip' ? parts(field(source, 'arguments')) : [];
    if (zipped.length < 2 || zipped.some(isStarred)) {
      const whole = this.made(source);
      return whole.items ? oneOf(whole.items) : whole;
    }
    this.lowering.call('zip', this.lowering.mention('read', callee!));
    const columns = zipped.map((argument) => this.origins(argument));
    return tupleOf(columns.filter((_, index) => zipped[index].type !== 'keyword_argument'));
  }

  /** The annotations and defaults are read outside, and the names are then bound by `bind` inside. */
  parameters(list: Node | null): { bind(): void } {
    const names = parts(list).flatMap((parameter) => {
      this.origins(field(parameter, 'type'));
      this.read(field(parameter, 'value'));
      let name: Node | undefined = parameter;
      while (name && name.type !== 'identifier') name = parts(name)[0];
      return name ?? [];
    });
    return { bind: () => names.forEach((name) => this.lowering.mention('write', name, { binds: 'parameter' })) };
  }

  /** A pattern reads dotted names and classes, and captures lone names. */
  pattern(node: Node, kind: 'read' | 'write', from: (name: Node) => Origin[] = () => []): void {
    const inner = parts(node);
    if (node.type === 'identifier') return void (kind === 'write' && node.text !== '_' && this.write(node, from(node)));
    if (node.type === 'dotted_name' && (inner.length > 1 || node.parent!.type === 'class_pattern')) {
      return void (kind === 'read' && this.lowering.mention('read', inner[0], { field: inner[1]?.text }));
    }
    for (const part of inner.slice(Number(node.type === 'keyword_pattern')))
      this.lowering.descend(part, () => this.pattern(part, kind, from));
  }

  /** The read of the name that a chain of attributes starts with. */
  private readPath(node: Node, called = false): Mention | null {
    if (node.type === 'identifier') return this.lowering.mention('read', node);
    if (node.type !== 'attribute') return (this.read(node), null);
    const object = field(node, 'object')!;
    const root = this.lowering.descend(object, () => this.readPath(object)) ?? null;
    if (root && object.type === 'identifier') root[called ? 'method' : 'field'] = field(node, 'attribute')?.text;
    return root;
  }

  /** The variable at the start of a path such as `a.b[c]` is changed. */
  private change(path: Node | null | undefined, more: Partial<Mention>): void {
    let attribute: string | undefined;
    for (
      ;
      path?.type === 'attribute' || path?.type === 'subscript';
      path = field(path, 'object') ?? field(path, 'value')
    ) {
      attribute = field(path, 'attribute')?.text;
    }
    if (path?.type === 'identifier') this.lowering.mention('change', path, { field: attribute, ...more });
  }

  private call(node: Node): void {
    const { lowering } = this;
    const callee = field(node, 'function')!;
    const name = calleeName(node);
    const list = field(node, 'arguments');
    let root: Mention | null = null;
    const path = lowering.passOn(lowering.gather(() => (root = this.readPath(callee, true))));
    const given = lowering.passOn(this.origins(list));
    if (name) lowering.call(root ? callee.text.replace(/[\s\\]/g, '') : `.${name}`, root);
    if (CHANGING.has(name)) this.change(parts(list)[0], { from: given });
    else if (MUTATORS.has(name) || node.id === this.dropped)
      this.change(field(callee, 'object'), { from: [...path, ...given], presumed: !MUTATORS.has(name) });
  }

  /** That of a variable is never evaluated in a function. */
  annotation(assignment: Node): void {
    const manner = this.lowering.scope.kind === 'function' ? { deferred: true } : {};
    this.lowering.within(manner, () => this.origins(field(assignment, 'type')));
  }

  private assignment(node: Node): void {
    this.annotation(node);
    const targets: Node[] = [];
    let value: Node | null = node;
    for (; value?.type === 'assignment'; value = field(value, 'right')) targets.push(field(value, 'left')!);
    const from = this.made(value);
    for (const target of targets) this.write(target, from);
  }

  private update(target: Node, value: Node | null): void {
    const from = [...this.origins(target), ...this.origins(value)];
    if (target.type === 'identifier') this.write(target, from);
    else this.change(target, { from, overwrites: isOwnAttribute(target) });
  }

  /** `a := b` writes a variable of the function, even from within a comprehension. */
  private name(node: Node, readValue: () => void): void {
    const { lowering } = this;
    const from = lowering.passOn(lowering.gather(readValue));
    let { scope } = lowering;
    while (scope.kind === 'expression' && scope.name !== 'lambda') scope = scope.parent!;
    lowering.mention('write', field(node, 'name')!, { scope, from });
  }

  private lambda(node: Node): void {
    const { lowering } = this;
    const parameters = this.parameters(field(node, 'parameters'));
    lowering.construct('lambda');
    lowering.inScope('expression', node, null, (scope) => {
      scope.name = 'lambda';
      lowering.within(mannerOf(node, true), () => {
        parameters.bind();
        lowering.apart(() => this.read(field(node, 'body')));
      });
    });
  }

  private comprehension(node: Node): void {
    const { lowering } = this;
    const [body, ...clauses] = parts(node);
    const readSource = (clause: Node): (() => void) => {
      const item = this.itemOf(field(clause, 'right')!);
      return () => this.write(field(clause, 'left')!, item);
    };
    lowering.construct('comprehension');
    const writeFirst = clauses[0]?.type === 'for_in_clause' ? readSource(clauses[0]) : null;
    lowering.inScope('expression', node, null, (scope) => {
      lowering.within(mannerOf(node, node.type === 'generator_expression'), () => {
        for (const clause of clauses) {
          if (clause.type === 'if_clause') lowering.construct('branch');
          if (clause.type !== 'for_in_clause') this.read(clause);
          else (clause === clauses[0] ? writeFirst! : readSource(clause))();
        }
        this.read(body);
      });
      // What it runs over gives the result its length, even if no item is used.
      for (const { from = [] } of scope.mentions) lowering.passOn(from);
    });
  }
}

/** Its text is the user's, even where the star was spelled otherwise. */
function isStarred({ text }: Node): boolean {
  return text.startsWith('*');
}

/** Whether it is `a.b`, and no longer path. */
function isOwnAttribute(target: Node): boolean {
  return target.type === 'attribute' && field(target, 'object')!.type === 'identifier';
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
