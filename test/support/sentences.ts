/** Reads the computed sentences as a user would, and checks what they claim against the graphs and the text. */
import type { Explanation } from '../../src/analysis/explanation';
import { plainText, type Sentence } from '../../src/analysis/sentences';

const numbersIn = (text: string) => (text.replace(/\d+ more/, '').match(/\d+/g) ?? []).map(Number);
const namesIn = (text = '') => [...text.matchAll(/`([^`]+)`/g)].map(([, name]) => name);

/** For code with each statement on a line of its own, the cases of each switch in a column of their own, and no variables in its callbacks. */
export function falseSentences(explanation: Explanation, text: string) {
  const lines = text.split('\n');
  const wrong = [
    ...explanation.dataFlow.filter(
      (sentence, id) => !isTrueOfValue(plainText(sentence.phrase), id, explanation, lines),
    ),
    ...explanation.controlFlow.filter((sentence) => !isTrueOfControl(sentence, explanation)),
  ];
  return wrong.map(({ phrase, span }) => `line ${span.line}: ${plainText(phrase)}`);
}

function isTrueOfValue(sentence: string, id: number, { values, uses }: Explanation, lines: string[]) {
  const { name, sources, writes, changes } = values[id];
  const isUsed = (variable: string, line: number) => uses.some((use) => use.name === variable && use.used === line);
  const isSource = (variable: string, line: number) =>
    sources.some((source) => values[source].name === variable) &&
    // What a case captures was read by its `match`.
    (isUsed(variable, line) ||
      (/^\s*case/.test(lines[line - 1]) &&
        lines.some((other, at) => /^\s*match/.test(other) && isUsed(variable, at + 1))));
  const names = '((?:`[^`]+`(?:, | and )?)+)';
  const constraint = new RegExp(`^Line (\\d+) (?:uses|.*? from) ${names}`).exec(sentence);
  if (sentence.startsWith('Line'))
    return namesIn(constraint?.[2]).every((source) => isSource(source, Number(constraint![1])));
  const clauses = [
    ...sentence.matchAll(
      new RegExp(`(set|changed|read) on lines? ((?:\\d+(?: more)?(?:, | and )?)+)(?: from ${names})?`, 'g'),
    ),
  ];
  const holds = ([, verb, numbers, origins]: string[]) =>
    numbersIn(numbers).every((line) =>
      verb === 'read'
        ? isUsed(name, line)
        : [...writes, ...changes].some((span) => span.line === line && lines[line - 1].startsWith(name, span.column)) &&
          namesIn(origins).every((source) => isSource(source, line)),
    );
  // Every arrow is told, too.
  return clauses.every(holds) && sources.every((source) => namesIn(sentence).slice(1).includes(values[source].name));
}

/** A `break` may leave only an inner statement, and so is not among them. */
const isJump = (label: string, isHeader: boolean) =>
  /^(return|throw|continue|exception)$/.test(label) || (label === 'no match' && isHeader);

function isTrueOfControl({ phrase, span }: Sentence, { control: { nodes, edges } }: Explanation) {
  const sentence = plainText(phrase);
  const inside = nodes.filter((node) => node.span && node.span.line >= span.line && node.span.line <= span.endLine);
  if (sentence.startsWith('Never reached')) return inside.every(({ reachable }) => !reachable);
  if (sentence.includes('falls through')) {
    // Some step of this case that runs leads below it, and not by a jump.
    const { id, span: header } = inside[0];
    const next = nodes.find((node) => node.id > id && node.kind === 'case' && node.span!.column === header!.column);
    return edges.some(
      ({ from, to, label }) =>
        next &&
        from >= id &&
        from < next.id &&
        nodes[from].reachable &&
        (to > next.id || to < id) &&
        !isJump(label, from === id),
    );
  }
  const jump = /^It (return|raise|throw|leave|goes on)/.exec(sentence)?.[1];
  const label = { leave: 'break', 'goes on': 'continue' }[jump ?? ''] ?? jump;
  if (label) return inside[0].reachable && edges.some((edge) => edge.from === inside[0].id && edge.label === label);
  if (!sentence.startsWith('It ')) return true;
  const named = namesIn(sentence).filter((name) => !name.endsWith('…'));
  return (
    inside.every(({ reachable }) => reachable) && named.every((name) => inside.some(({ text }) => text.includes(name)))
  );
}
