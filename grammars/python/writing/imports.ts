/** Reading imports, and writing those from the standard library. */
import type { Import } from '../../../src/languages/writing';
import { MEMBERS, MODULES, SUBMODULES } from '../library';

const IMPORT = /^(?:from\s+([\w.]+)\s+)?import\s+([^;]+)$/;
const DATETIME_MEMBERS = /^(datetime|timedelta|timezone|date|time|UTC)$/;

export function importsIn(statement: string): Import[] | null {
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
    const name = words.at(-1)!.split('.')[0];
    const addsToName = name === '*' || from === '__future__' || /^import \w+\.[\w.]+$/.test(statement);
    const origin = from ? `${from}.${words[0]}` : addsToName ? name : words[0];
    const isStandard = MODULES.has(origin.split('.')[0]) && name !== '*';
    return name ? { name, statement, origin, isStandard, addsToName } : [];
  });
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
  return start && name !== '*' && existing.startsWith(start) && /^[\w ,]+\w$/.test(existing.slice(start.length))
    ? `, ${name}`
    : null;
}
