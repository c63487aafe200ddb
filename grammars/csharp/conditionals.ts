/** Blanks the branches of `#if` that are not read. Each branch may open or close brackets of its own, so only one can be. */
import { NO_CODE } from '../braces/nearby-code';

/** What may hold a line that starts with a hash, and the directives themselves. */
const SCANNED = new RegExp(String.raw`${NO_CODE.source}|^\uFEFF?[ \t]*#[ \t]*(?<word>\w+)(?<rest>.*)`, 'gm');

interface Branch {
  /** Null for `#else`. */
  condition: string | null;
  /** Its lines, without the directives around them. */
  from: number;
  to: number;
}

/** The branch that holds `offset` is read. Elsewhere it is the one that holds with no symbols but the file's own. */
export function withOneBranch(text: string, offset = -1): string {
  if (!/^\uFEFF?[ \t]*#[ \t]*if\b/m.test(text)) return text;
  const symbols = new Set(['true']);
  const open: Branch[][] = [];
  const unread: Branch[] = [];
  const close = (): void => {
    const branches = open.pop()!;
    const read =
      branches.find(({ from, to }) => from <= offset && offset <= to) ??
      branches.find(({ condition }) => condition === null || holds(condition, symbols));
    unread.push(...branches.filter((branch) => branch !== read));
  };
  for (const { 0: whole, groups, index } of text.matchAll(SCANNED)) {
    const { word, rest = '' } = groups!;
    const condition = rest.replace(/\/\/.*/, '').trim();
    if (word === 'define' && open.length === 0) symbols.add(condition);
    if (word === 'if') open.push([]);
    const branches = open.at(-1);
    if (!branches || !/^(if|elif|else|endif)$/.test(word)) continue;
    if (word !== 'if') branches.at(-1)!.to = index - 1;
    if (word !== 'endif')
      branches.push({ condition: word === 'else' ? null : condition, from: index + whole.length + 1, to: text.length });
    else close();
  }
  while (open.length) close();
  let blanked = '';
  for (const { from, to } of unread.sort((a, b) => a.from - b.from))
    if (from >= blanked.length)
      blanked += text.slice(blanked.length, from) + text.slice(from, to).replace(/[^\r\n]/g, ' ');
  return blanked + text.slice(blanked.length);
}

/** Works a condition out from its innermost brackets, with 1 for true. */
function holds(condition: string, symbols: Set<string>): boolean {
  const flat = (part: string): boolean =>
    part.split('||').some((all) =>
      all.split('&&').every((test) => {
        const falsehoods = test.match(/0|!/g)?.length ?? 0;
        return falsehoods % 2 === 0;
      }),
    );
  let text = condition.replace(/[\p{L}\p{N}_]+/gu, (name) => String(Number(symbols.has(name))));
  for (let last = ''; last !== text;)
    [last, text] = [text, text.replace(/\(([^()]*)\)/g, (_, inner: string) => String(Number(flat(inner))))];
  return flat(text);
}
