/** Which variable each mention of a name means. */
import { allScopes, type Call, type Declared, type Mention, type Scope } from './program';

export interface Variable {
  name: string;
  /** The module, for a name that nothing defines. */
  owner: Scope;
  writes: Mention[];
}

export class Variables {
  private readonly owned = new Map<Scope, Map<string, Variable>>();
  private readonly declared = new Map<Declared, Variable>();

  constructor(private readonly module: Scope) {
    const scopes = allScopes(module);
    for (const scope of scopes) {
      this.owned.set(scope, new Map());
      for (const { kind, name, declared } of scope.mentions) {
        if (!declared && (kind === 'write' || kind === 'delete') && !scope.borrowed.has(name)) this.own(scope, name);
      }
    }
    for (const { mentions } of scopes) {
      for (const mention of mentions) if (mention.kind === 'write') this.of(mention).writes.push(mention);
    }
    // `os.remove(path)` looks like `items.remove(item)`, but changes no module.
    for (const mention of scopes.flatMap(({ mentions }) => mentions)) {
      if (mention.kind === 'change' && !holdsData(this.of(mention))) mention.kind = 'read';
    }
  }

  of({ name, scope, declared }: Pick<Mention, 'name' | 'scope' | 'declared'>): Variable {
    if (declared) {
      if (!this.declared.has(declared)) this.declared.set(declared, { name, owner: declared.owner, writes: [] });
      return this.declared.get(declared)!;
    }
    for (let near: Scope | null = scope; near && near.borrowed.get(name) !== 'module'; near = near.parent) {
      // What a class defines is not seen from the functions in it.
      const found = (near === scope || near.kind !== 'class') && this.owned.get(near)!.get(name);
      if (found) return found;
    }
    return this.own(this.module, name);
  }

  /** The name of what is called, with imports resolved. Null if it starts with a name of the user's own. */
  fullName({ callee, root }: Call): string | null {
    const writes = root ? this.of(root).writes : [];
    if (writes.length === 0) return callee;
    const [{ origin }] = writes;
    return origin && writes.every((write) => write.origin === origin) ? origin + callee.slice(root!.name.length) : null;
  }

  private own(owner: Scope, name: string): Variable {
    const variables = this.owned.get(owner)!;
    if (!variables.has(name)) variables.set(name, { name, owner, writes: [] });
    return variables.get(name)!;
  }
}

/** Whether it holds a value, and is not only a function, a class, an import or something built in. */
export function holdsData({ writes }: Variable): boolean {
  return writes.some(({ binds }) => binds !== 'definition' && binds !== 'import');
}
