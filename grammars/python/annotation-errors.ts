/** The early errors in annotations, type aliases and type parameters. */
import { repeated } from './binding-errors';
import { scopeOf, type Check, type Clause } from './outline';
import { allLists, isName, splitAt, type Token } from './tokens';

const EFFECTS = ['yield', 'await', 'async', ':='];

function typeParametersOf({ keyword, isAsync, tokens }: Clause): Token[][] {
  const [name, bracket] = tokens.slice(1 + Number(isAsync));
  const isGeneric = /^(def|class|type)$/.test(keyword) && isName(name) && bracket?.text === '[';
  return isGeneric ? splitAt(bracket.inside, ',').filter(({ length }) => length > 0) : [];
}

/** What newer versions of Python work out later, in a scope of its own. */
function deferredIn(clause: Clause): Token[] {
  const { keyword, tokens } = clause;
  const withoutValue = (list: Token[]): Token[] => splitAt(list, '=')[0];
  if (keyword === 'def')
    return tokens.flatMap((token, index) =>
      token.text === '(' && !tokens.slice(0, index).some(({ text }) => text === '->')
        ? splitAt(token.inside, ',').flatMap(withoutValue)
        : token,
    );
  if ((keyword === 'type' && isName(tokens[1])) || typeParametersOf(clause).length > 0) return tokens;
  return splitAt(withoutValue(tokens), ':')[1] ?? [];
}

/** Older versions allow some of these. A project's code must also run on those after its lowest. */
export const effectsInAnnotations: Check = (clause) => {
  // In a class, 3.12 allows no lambda and no comprehension where a type parameter can be seen.
  const hasTypeScope = clause.keyword === 'type' || typeParametersOf(clause).length > 0;
  const barred = hasTypeScope && scopeOf(clause)?.keyword === 'class' ? [...EFFECTS, 'lambda', 'for'] : EFFECTS;
  return allLists(deferredIn(clause))
    .flat()
    .flatMap((token) => (barred.includes(token.text) && token !== clause.tokens[0] ? [[token]] : []));
};

/** A repeated one, and one without a default value after one that has it. */
export const badTypeParameters: Check = (clause) => {
  const parameters = typeParametersOf(clause);
  const hasDefault = (parameter: Token[]): boolean => splitAt(parameter, '=').length > 1;
  const misordered = parameters.flatMap((parameter, index) =>
    index > 0 && hasDefault(parameters[index - 1]) && !hasDefault(parameter)
      ? [[...parameters[index - 1], ...parameter]]
      : [],
  );
  return [...repeated(parameters.flatMap((parameter) => parameter.find(isName) ?? [])), ...misordered];
};
