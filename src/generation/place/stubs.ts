/** Functions that wait for a body, and the placeholders in them. */
import type { Document, Position } from '../../documents/document';
import type { Entry } from '../../documents/outline';
import type { CodeTree, StatementNode } from '../../languages/code-tree';
import type { RichLanguage } from '../../languages/registry';
import { isBlank } from '../../syntax/text';
import { endOf, type Change } from '../changes/changes';

export interface Stub {
  header: Entry;
  docstring: string;
  /** The last line of the docstring, or else of the header. */
  lastLine: number;
  /** The text of each, and the changes that take them out of the lines under the header. */
  placeholders: string[];
  removals: Change[];
  /** For a body on the header's own line: where it starts, and the text from there on without the placeholders. */
  inline: { at: Position; rest: string } | null;
}

/** A function that has no body but a docstring and placeholders. */
export function stubOf(
  language: RichLanguage,
  document: Document,
  outline: Entry[],
  header: Entry | null | undefined,
): Stub | null {
  if (header?.symbol?.kind !== 'function') return null;
  const { writing } = language;
  const stub: Stub = { header, docstring: '', lastLine: header.lastLine, placeholders: [], removals: [], inline: null };
  const whole = writing.treeOf(header.margin + header.text, header.parent?.symbol?.kind === 'class');
  if (whole) return withInlineBody(language, stub, whole);
  if (!writing.endsHeader(header.text)) return null;

  const own = outline.filter(({ parent }) => parent === header);
  // An import may stand above the docstring.
  const isAboveDocstring = own[0]?.symbol?.kind === 'import' && writing.docstringIn(own[1]?.text ?? '') !== null;
  for (const [index, entry] of own.slice(Number(isAboveDocstring)).entries()) {
    const text = entry.margin + entry.text;
    const tree = writing.treeOf(text);
    if (!tree?.statements.length) return null;
    const [first] = tree.statements;
    const isPrologue = index === 0 && first.kind === 'prologue';
    if (isPrologue) stub.docstring = writing.docstringIn(text.slice(first.from, first.to)) ?? '';
    if (isPrologue) stub.lastLine = entry.lastLine;
    const placeholders = placeholdersAmong(language, text, tree.statements.slice(Number(isPrologue)));
    if (!placeholders) return null;
    if (placeholders.length === 0) continue;
    stub.placeholders.push(...placeholders.map(({ from, to }) => text.slice(from, to)));
    const rest = without(text, tree, placeholders, entry.margin);
    const from = isBlank(rest) ? endOf(document, entry.line - 1) : { line: entry.line, column: 0 };
    stub.removals.push({ role: 'removal', from, to: endOf(document, entry.lastLine), text: rest });
  }
  return stub;
}

function withInlineBody(language: RichLanguage, stub: Stub, tree: CodeTree): Stub | null {
  const { header } = stub;
  const text = header.margin + header.text;
  const [block] = tree.statements[0]?.blocks ?? [];
  const placeholders = block && !block.around && placeholdersAmong(language, text, block.statements);
  if (!placeholders) return null;
  const comment = tree.comments.findLast(({ from, to }) => from >= block.from && to <= block.to);
  const start = (placeholders.length === 0 && comment?.to) || block.from;
  const lines = text.slice(0, start).split('\n');
  return {
    ...stub,
    placeholders: placeholders.map(({ from, to }) => text.slice(from, to)),
    inline: {
      at: { line: header.line + lines.length - 1, column: lines.at(-1)!.length },
      rest: without(text, tree, placeholders, header.margin).slice(start).trim(),
    },
  };
}

/** Null if the statements do some work. One that follows a placeholder which raises does none, and stays. */
function placeholdersAmong(
  { writing }: RichLanguage,
  text: string,
  statements: StatementNode[],
): StatementNode[] | null {
  const other = statements.findIndex(({ kind }) => kind !== 'placeholder');
  const placeholders = other < 0 ? statements : statements.slice(0, other);
  return other < 0 || placeholders.some(({ from, to }) => writing.leaves(text.slice(from, to))) ? placeholders : null;
}

/** The comments within a statement of several lines stay. */
function without(text: string, { comments }: CodeTree, statements: StatementNode[], margin: string): string {
  const cut = statements.reduceRight((rest, { from, to }) => {
    const inner = comments.filter((one) => one.from >= from && one.to <= to);
    const kept = inner.map((one) => `${text.slice(one.from, one.to)}\n${margin}`).join('');
    return rest.slice(0, from) + kept + rest.slice(to).replace(/^[ \t]*;?[ \t]*/, '');
  }, text);
  return cut.trimEnd();
}
