/** Which declaration a name means. A block's names hold from its start, and a `var` from that of its function. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Declared, Mention } from '../../../src/analysis/program';
import { field, parts, words } from '../../tree';
import { importsIn } from '../imports';

export const FUNCTION_DECLARATIONS = words('function_declaration generator_function_declaration');
export const CLASS_DECLARATIONS = words('class_declaration abstract_class_declaration');
export const LEXICAL = words('lexical_declaration using_declaration');
const HOLDS_STATEMENTS =
  /((?<!expression)_statement|_clause|_block|switch_body|switch_case|switch_default|ambient_declaration)$/;

export class Environment {
  private readonly frames: Map<string, Declared>[] = [new Map<string, Declared>()];
  private readonly module;

  constructor(private readonly lowering: Lowering) {
    this.module = lowering.scope;
  }

  /** The names belong to the scope that is being filled. */
  within<Result>(names: string[], walk: () => Result): Result {
    const owner = this.lowering.scope;
    this.frames.push(new Map(names.map((name) => [name, { owner, hides: this.find(name) }])));
    const result = walk();
    this.frames.pop();
    return result;
  }

  mention(kind: Mention['kind'], node: Node, more: Partial<Mention> = {}): Mention {
    const name = more.name ?? node.text;
    if (!this.find(name)) this.frames[0].set(name, { owner: this.module });
    return this.lowering.mention(kind, node, { declared: this.find(name), ...more });
  }

  /** Whether it is a variable of the function that is being filled. Reading any other name may fail. */
  isLocal(name: string): boolean {
    return this.find(name)?.owner === this.lowering.scope && !this.frames[0].has(name);
  }

  private find(name: string): Declared | undefined {
    return this.frames.findLast((frame) => frame.has(name))?.get(name);
  }
}

/** The identifiers that a pattern or a parameter binds. */
function boundIn(pattern: Node | null): Node[] {
  if (!pattern) return [];
  if (pattern.type === 'identifier' || pattern.type === 'shorthand_property_identifier_pattern') return [pattern];
  if (pattern.type === 'variable_declarator') return boundIn(field(pattern, 'name'));
  const inner = field(pattern, 'pattern') ?? field(pattern, 'left') ?? field(pattern, 'value');
  if (inner) return boundIn(inner);
  return /_pattern$|^formal_parameters$|_declaration$/.test(pattern.type) ? parts(pattern).flatMap(boundIn) : [];
}

export function boundNames(pattern: Node | null): string[] {
  return boundIn(pattern).map(({ text }) => text);
}

/** What these statements declare for their own block. */
export function lexicalNames(statements: Node[]): string[] {
  return statements.flatMap((node): string[] => {
    if (node.type === 'export_statement' || node.type === 'ambient_declaration') return lexicalNames(parts(node));
    if (node.type === 'import_alias') return [parts(node)[0].text];
    if (node.type === 'import_statement') return importsIn(node.text)?.flatMap(({ name }) => name || []) ?? [];
    if (LEXICAL.has(node.type)) return boundNames(node);
    return /_declaration$/.test(node.type) ? (field(node, 'name')?.text ? [field(node, 'name')!.text] : []) : [];
  });
}

/** What a `var` declares anywhere in these statements, outside their functions. */
export function varNames(statements: Node[]): string[] {
  // Each `else if` lies within the one before, so there may be too many to recurse into.
  const pending = [...statements];
  const names: string[][] = [];
  for (const node of pending) {
    if (node.type === 'variable_declaration') names.push(boundNames(node));
    if (!HOLDS_STATEMENTS.test(node.type)) continue;
    if (field(node, 'kind')?.text === 'var') names.push(boundNames(field(node, 'left')));
    for (const part of parts(node)) pending.push(part);
  }
  return names.flat();
}
