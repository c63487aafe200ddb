import type { LineSearch } from '../../src/languages/definition';

const PRAGMA = /^\s*(\/\/|\/\*+|\*).*@flow\b/;
const TYPED = [
  /^(import (type|typeof) (?!from )[\w{*]|(export |declare )?(opaque )?type \w+(<.*>)? = )/,
  /^\s*(export )?((const|let|var) \w+: |(default )?(async )?function\b[^(]*\((\w+, )*\w+\??: )/,
];

/** Whether a JavaScript file is written for Flow, whose types the grammar lacks. */
export function hasFlowTypes(someLine: LineSearch): boolean {
  return someLine('', (line) => PRAGMA.test(line) || TYPED.some((pattern) => pattern.test(line)));
}
