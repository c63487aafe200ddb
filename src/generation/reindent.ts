/** Moves code to another margin and indentation. White space within a string is part of its value, and stays. */
import type { CodeTree, TextRange } from '../languages/code-tree';
import { TAB_AS_SPACES, isBlank, leadingSpace, withoutTabs } from '../syntax/text';

export interface ParsedCode {
  text: string;
  tree: CodeTree;
}

export interface Layout {
  margin: string;
  /** One level of indentation. */
  indent: string;
}

/** A range of whole statements, with its first line at the margin. */
export function reindented({ text, tree }: ParsedCode, { from, to }: TextRange, { margin, indent }: Layout): string {
  const step = stepOf(text);
  let start = text.lastIndexOf('\n', from - 1) + 1;
  const lines = text.slice(start, to).split('\n');
  const outermost = [...tree.depths].find(([offset]) => offset >= start && offset < to)?.[1] ?? 0;
  /** The last line whose level is known, against which the others are measured. */
  let reference = { width: widthOf(lines[0]), level: 0 };
  const moved = lines.map((line, index) => {
    const [offset, depth] = [start, tree.depths.get(start)];
    start += line.length + 1;
    if (depth !== undefined) reference = { width: widthOf(line), level: depth - outermost };
    if (index === 0) return margin + text.slice(from, offset + line.length);
    const string = stringAt(tree, offset);
    if (string && !string.isDocstring) return line;
    if (isBlank(line)) return '';
    const deeper = widthOf(line) - reference.width;
    const levels = string ? 0 : Math.floor(deeper / step);
    const spaces = ' '.repeat(Math.max(0, deeper - levels * step));
    return (
      margin + indent.repeat(Math.max(0, reference.level + levels)) + spaces + line.slice(leadingSpace(line).length)
    );
  });
  return moved.join('\n');
}

/** For code that has the file's indentation already. Without a tree, no line is taken to be in a string. */
export function withMargin(code: string, tree: CodeTree | null, old: string, margin: string): string {
  return code.replace(/^.+/gm, (line, offset: number) =>
    line.startsWith(old) && !(tree && stringAt(tree, offset)?.isDocstring === false)
      ? margin + line.slice(old.length)
      : line,
  );
}

function stringAt({ strings }: CodeTree, offset: number): CodeTree['strings'][number] | undefined {
  return strings.find(({ from, to }) => from < offset && offset < to);
}

function widthOf(line: string): number {
  return withoutTabs(leadingSpace(line)).length;
}

/** How many columns make a level: as many as after the first line that opens something. */
function stepOf(text: string): number {
  const lines = text.split('\n').filter((line) => !isBlank(line));
  const steps = lines.map((line, index) =>
    /[{[(:]\s*$/.test(line) ? widthOf(lines[index + 1] ?? '') - widthOf(line) : 0,
  );
  return steps.find((step) => step > 1) ?? TAB_AS_SPACES.length;
}
