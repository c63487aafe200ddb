/** The values of the data flow as sentences. */
import type { Span } from './program';
import { code, codes, list, say, shortened, type Phrase, type Sentence } from './sentences';
import type { Value } from './values';

function onLines(spans: Span[]): Phrase {
  const lines = [...new Set(spans.map(({ line }) => line))].sort((a, b) => a - b);
  return [`on line${lines.length > 1 ? 's' : ''} `, ...list(lines.map((line) => [String(line)]))];
}

export function dataSentences(values: Value[]): Sentence[] {
  return values.map((value) => ({
    phrase: valuePhrase(
      value,
      value.sources.map((id) => values[id].name),
    ),
    span: value.writes[0] ?? value.changes[0] ?? value.reads[0],
    depth: 0,
    topic: /^(self|cls|this|_)$/.test(value.name) ? null : { code: shortened(value.name), kind: value.kinds[0] },
  }));
}

function valuePhrase({ name, role, writes, changes, reads, externals }: Value, sources: string[]): Phrase {
  const from = sources.length ? say` from ${codes(sources)}` : [];
  const through = externals.length ? say` through ${codes(externals)}` : [];
  const line = [`Line ${writes[0]?.line} `];
  if (role === 'call') return say`${line}${sources.length ? say`uses ${codes(sources)} in` : ['runs']} ${code(name)}.`;
  if (role === 'return' || role === 'yield' || role === 'raise') {
    const what = role === 'raise' ? 'an exception' : sources.length || externals.length ? 'a value' : '';
    return what
      ? say`${line}${[`${role}s ${what}`]}${from}${through}.`
      : say`${line}${['gives a result with']} ${code(name)}.`;
  }
  const arrives = role === 'parameter' || role === 'outside';
  const set = writes.slice(Number(arrives));
  const made = [
    ...(set.length ? [say`is set ${onLines(set)}`] : []),
    ...(changes.length ? [say`is changed ${onLines(changes)}`] : []),
  ];
  made.at(-1)?.push(...from, ...through);
  const clauses = [
    ...(role === 'parameter'
      ? [[name === 'this' ? 'is the object' : 'is a parameter']]
      : role === 'field'
        ? [['is a field']]
        : []),
    ...(role === 'outside' ? [[`comes from line ${writes[0].line}`]] : []),
    ...made,
    ...(reads.length ? [say`is read ${onLines(reads)}`] : changes.length ? [] : [['is not read here']]),
  ];
  return say`${code(name)} ${list(clauses)}.`;
}
