/** The edit that makes a summary a function's docstring, under the promise. */
import wrap from 'word-wrap';
import type { Position } from '../automaton/document';
import { StopGate } from '../automaton/gate';
import { siteAt } from '../automaton/site';
import { skim } from '../automaton/skim';
import { indentAt } from '../completion/context';
import type { Explanation } from '../flow/explanation';
import { READ_ONLY } from '../grammar/tables';
import { commentAbove } from '../secot/comments';
import { outlineOf } from '../secot/outline';
import type { RichDocument } from './open-document';

export interface DocstringEdit {
  from: Position;
  to: Position;
  text: string;
  /** The docstring that it replaces, which the user must be shown first. */
  replaced: string | null;
}

const WIDTH = 76;

/** Null if the function has no place for one, as when its body is on the line of its header. */
export function docstringEdit(
  open: RichDocument,
  { line, span }: Explanation,
  summaries: string[],
): DocstringEdit | null {
  const { document, language } = open;
  const [header, first] = outlineOf(document, language.writing, line - 1, span.endLine);
  if (header?.offer?.kind !== 'function' || header.line >= line) return null;
  const sentences = summaries.map((text) => text.replace(/^It (\p{Ll})/u, (_, letter: string) => letter.toUpperCase()));
  const docstringAt = (margin: string): string => {
    const lines = wrap(sentences.join(' '), { width: Math.max(30, WIDTH - margin.length), indent: '', trim: true });
    return language.writing.docstringOf(lines.split('\n')).join(`\n${margin}`);
  };
  if (language.writing.documentsAbove) {
    const old = commentAbove(language, document, header.line);
    const to = { line: header.line, column: header.margin.length };
    const from = old ? { line: old.firstLine, column: 0 } : { ...to, column: 0 };
    const replaced =
      old &&
      open
        .lines(old.firstLine, old.lastLine + 1)
        .join('\n')
        .trim();
    return { from, to, text: `${header.margin}${docstringAt(header.margin)}\n${header.margin}`, replaced };
  }
  const cursor = { line: header.lastLine, head: document.text(header.lastLine), rest: '' };
  const margin = first?.margin ?? header.margin + indentAt(document, cursor);
  const docstring = docstringAt(margin);
  const text = `\n${margin}${docstring}`;
  if (new StopGate(language.reader, siteAt(document, cursor), READ_ONLY).judge({ text, replace: 0 }) === 'broken')
    return null;

  const end = { line: cursor.line, column: cursor.head.length };
  if (!first || language.writing.docstringIn(first.text) === null) return { from: end, to: end, text, replaced: null };
  const last = document.text(first.lastLine);
  const { codeEnd } = skim(language.reader.automaton.tables.surface, last, document.checkpoint(first.lastLine).quote);
  const to = { line: first.lastLine, column: last.slice(0, codeEnd).trimEnd().length };
  return { from: { line: first.line, column: margin.length }, to, text: docstring, replaced: first.text };
}
