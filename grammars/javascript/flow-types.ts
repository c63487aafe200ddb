import type { LineSearch } from '../../src/language/definition';

const PRAGMA = /^\s*(\/\/|\/\*+|\*).*@flow\b/;
const DECLARATION =
  /^(import (type|typeof) (?!from )[\w{*]|(export |declare )?opaque type |(export )?type \w+.* = \{\|)/;

/** Whether a JavaScript file is written for Flow, whose types the grammar lacks. */
export function hasFlowTypes(someLine: LineSearch): boolean {
  return someLine('@flow', (line) => PRAGMA.test(line)) || someLine('type', (line) => DECLARATION.test(line));
}
