import type { Import } from '../../src/languages/writing';

/** `name` is empty for an import that gives no name, or several. */
export function importOf(name: string, origin: string, statement: string, isStandard: boolean): Import {
  return { name, origin, statement, isStandard, addsToName: name === '' };
}

export function withoutComments(statement: string): string {
  return statement.replace(/"[^"\n]*"|\/\/.*|\/\*[^]*?\*\//g, (found) => (found[0] === '"' ? found : ' ')).trim();
}
