/** The version of Go that a module is written in. */

/** What the `go` command assumes of a module without a `go` directive. */
const UNDECLARED = '1.16';

export function versionInGoMod(text: string): string | null {
  const declared = /^[ \t]*go[ \t]+(\d+\.\d+)/m.exec(text)?.[1];
  return declared ?? (/^[ \t]*module\b/m.test(text) ? UNDECLARED : null);
}
