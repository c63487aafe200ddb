/** Writing imports from the standard library. */
import { MEMBERS, MODULES, SUBMODULES } from '../library';

const DATETIME_MEMBERS = /^(datetime|timedelta|timezone|date|time|UTC)$/;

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
