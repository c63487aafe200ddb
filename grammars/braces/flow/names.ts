/** Which declaration a name means, where a local variable holds from its declaration to the end of its block. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Declared, Mention, Scope } from '../../../src/analysis/program';

interface Binding extends Declared {
  /** It is a member of its class's objects, so that its bare name means `this.name`. */
  isMember?: boolean;
  /** It stands for another variable, which an assignment changes. */
  isAlias?: boolean;
}

export class Names {
  private readonly frames = [new Map<string, Binding>()];
  private readonly module: Scope;

  constructor(private readonly lowering: Lowering) {
    this.module = lowering.scope;
  }

  within<Result>(walk: () => Result): Result {
    this.frames.push(new Map());
    const result = walk();
    this.frames.pop();
    return result;
  }

  /** A variable that is not seen until it is given to `show`. Without `anew`, one of the same block is used again. */
  create(name: string, anew = false): Binding {
    const own = (!anew || this.frames.length === 1) && this.frames.at(-1)!.get(name);
    return own || { owner: this.lowering.scope, hides: this.find(name) };
  }

  show(name: string, binding: Binding = this.create(name)): Binding {
    this.frames.at(-1)!.set(name, binding);
    return binding;
  }

  /** One that the file's top level has, or that comes from elsewhere. */
  global(name: string): Declared {
    if (!this.frames[0].has(name)) this.frames[0].set(name, { owner: this.module });
    return this.frames[0].get(name)!;
  }

  isLocal(name: string): boolean {
    return ['function', 'expression'].includes(this.find(name)?.owner.kind ?? '');
  }

  isMember(name: string): boolean {
    const binding = this.find(name);
    return binding?.isMember === true && this.find('this')?.owner.parent === binding.owner;
  }

  /** `key` is the name under which it was shown. */
  mention(kind: Mention['kind'], node: Node, more: Partial<Mention> = {}, key = more.name ?? node.text): Mention {
    const name = more.name ?? node.text;
    const isMember = this.isMember(key);
    const declared: Binding = this.find(isMember ? 'this' : key) ?? this.global(name);
    if (!isMember && !declared.isAlias) return this.lowering.mention(kind, node, { declared, ...more });
    // An assignment to a member or to an alias changes an object, and gives no variable a new value.
    const own = { ...(isMember && { name: 'this', field: name }), declared, overwrites: kind === 'write' };
    if (kind === 'write') this.lowering.gather(() => this.lowering.mention('read', node, own));
    return this.lowering.mention(kind === 'write' ? 'change' : kind, node, { ...more, ...own });
  }

  private find(name: string): Binding | undefined {
    return this.frames.findLast((frame) => frame.has(name))?.get(name);
  }
}
