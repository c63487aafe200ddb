/** Imports from the standard library. */
import type { Import } from '../../../src/language/writing';
import { MEMBERS, MODULES, SUBMODULES } from '../library';

const IMPORT = /^(?:from\s+([\w.]+)\s+)?import\s+([^;]+)$/;
const DATETIME_MEMBERS = /^(datetime|timedelta|timezone|date|time|UTC)$/;

export function importsIn(statement: string): (Import & { module: string })[] | null {
  const [, from, list] =
    IMPORT.exec(
      statement
        .replace(/#.*/g, '')
        .replace(/[()\\]/g, ' ')
        .trim(),
    ) ?? [];
  if (!list) return null;
  return list.split(',').flatMap((item) => {
    const words = item.trim().split(/\s+/);
    const statement = `${from ? `from ${from} ` : ''}import ${words.join(' ')}`;
    const addsToName = /^import \w+\.[\w.]+$/.test(statement);
    return words[0] ? { name: words.at(-1)!.split('.')[0], statement, addsToName, module: from ?? words[0] } : [];
  });
}

export function standardImports(statement: string): Import[] | null {
  const imports = importsIn(statement);
  return imports?.every(({ module, name }) => MODULES.has(module.split('.')[0]) && name !== '*') ? imports : null;
}

export function importFor(name: string, field?: string): string | null {
  if (name === 'datetime' && !DATETIME_MEMBERS.test(field ?? '')) return 'from datetime import datetime';
  if (name === 'date' && /^(today|from\w+)$/.test(field ?? '')) return 'from datetime import date';
  if (MEMBERS.has(name)) return `from ${MEMBERS.get(name)} import ${name}`;
  if (!field || !MODULES.has(name)) return null;
  return `import ${SUBMODULES.find((module) => `${module}.`.startsWith(`${name}.${field}.`)) ?? name}`;
}

export function joinImport(existing: string, wanted: string): string | null {
  const [, start, name] = /^(from \S+ import )(.+)$/.exec(wanted) ?? [];
  return start && existing.startsWith(start) && /^[\w ,]+\w$/.test(existing.slice(start.length)) ? `, ${name}` : null;
}
