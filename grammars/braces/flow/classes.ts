/** What Java and C# share: classes whose members are seen by their bare names. */
import type { Node } from 'web-tree-sitter';
import { field, parts } from '../../tree';
import type { Member } from './definitions';
import type { Expressions } from './expressions';
import type { StatementRule } from './syntax';

export function isStatic(member: Node): boolean {
  return member.children.some(({ type, text }) => /^modifiers?$/.test(type) && /\b(static|const)\b/.test(text));
}

function membersIn(body: Node[]): Member[] {
  return body.flatMap((member) => {
    const list = parts(member).find(({ type }) => type === 'variable_declaration') ?? member;
    const declarators = parts(list).filter(({ type }) => type === 'variable_declarator');
    const isMethod = member.type === 'method_declaration';
    const named = /^(method|property|event)_declaration$/.test(member.type) ? [member] : declarators;
    return named
      .flatMap((one) => field(one, 'name') ?? [])
      .map((name) => ({ name, isStatic: isStatic(member), isMethod }));
  });
}

/** `body` holds its members. The parameters of a record or of a primary constructor are members too. */
export function describeClass(node: Node, body: Node | null, { definitions, syntax }: Expressions): void {
  const members = parts(body).flatMap((one) => (one.type === 'enum_body_declarations' ? parts(one) : one));
  const parameters = parts(node).find(({ type }) => /^(formal_parameters|parameter_list)$/.test(type));
  const given = (parameters ? syntax.boundIn(parameters) : []).map((name) => ({ name, isStatic: false }));
  definitions.class(node, field(node, 'name'), members, [...given, ...membersIn(members)], parameters);
}

export const typeDeclaration: StatementRule = (node, statements) =>
  statements.definition(node, () => {
    const from = statements.lowering.gather(() => describeClass(node, field(node, 'body'), statements.expressions));
    statements.definitions.define(field(node, 'name')!, from, true);
  });

export const countingLoop =
  (start: string): StatementRule =>
  (node, statements) => {
    const [first, update] = [start, 'update'].map((name) =>
      node.childrenForFieldName(name).filter(({ isNamed }) => isNamed),
    );
    return statements.loop(node, field(node, 'condition'), first, update);
  };

/** A method and a header such as `while` are mended differently. */
export const STAND_INS = {
  statement: 'int __;',
  header(line: string): string {
    const [, type] = /\b(?:class|interface|struct|record|enum)\s+(\w+)/.exec(line) ?? [];
    const [, method] = /^(?!else|return|new)[\w<>[\],.? ]+\s(\w+)\s*\(/.exec(line) ?? [];
    return type ? `class ${type} {` : method ? `void ${method}() {` : 'if (__) {';
  },
};
