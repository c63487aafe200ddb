/** Looks names up, and fills in the parameters of templates such as `list<item>`. */
import { GrammarError, type Expression, type GrammarSyntax } from './syntax';

export type Reference = Extract<Expression, { kind: 'name' }>;

export function isTokenName(name: string): boolean {
  return name === name.toUpperCase();
}

/** Equal for expressions that are written alike. */
export function keyOf(expression: Expression): string {
  return JSON.stringify(expression, (field, value: unknown) => (field === 'line' ? undefined : value));
}

export function bodyOf(syntax: GrammarSyntax, { name, args, line }: Reference): Expression {
  const definition = syntax.definitions.get(name);
  if (!definition) throw new GrammarError(line, `${name} is not defined`);
  const { parameters, body } = definition;
  if (parameters.length !== args.length) {
    throw new GrammarError(line, `${name} takes ${parameters.length} arguments, not ${args.length}`);
  }
  return substitute(body, new Map(parameters.map((parameter, index) => [parameter, args[index]])));
}

function substitute(expression: Expression, values: Map<string, Expression>): Expression {
  const fill = (part: Expression): Expression => substitute(part, values);
  switch (expression.kind) {
    case 'literal':
    case 'class':
      return expression;
    case 'name':
      return values.get(expression.name) ?? { ...expression, args: expression.args.map(fill) };
    case 'sequence':
    case 'choice':
      return { ...expression, parts: expression.parts.map(fill) };
    case 'except':
      return { ...expression, body: fill(expression.body), excluded: fill(expression.excluded) };
    case 'bars':
      return { ...expression, body: fill(expression.body), barred: fill(expression.barred) };
    default:
      return { ...expression, body: fill(expression.body) };
  }
}

/** Every text that an expression of plain texts, sequences and choices spells. */
export function textsOf(syntax: GrammarSyntax, expression: Expression): string[] {
  switch (expression.kind) {
    case 'literal':
      return [expression.text];
    case 'name':
      return textsOf(syntax, bodyOf(syntax, expression));
    case 'choice':
      return expression.parts.flatMap((part) => textsOf(syntax, part));
    case 'sequence':
      return expression.parts
        .map((part) => textsOf(syntax, part))
        .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)));
    default:
      throw new GrammarError(expression.line, 'only quoted texts may stand here');
  }
}
