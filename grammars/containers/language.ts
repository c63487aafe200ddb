/** The files that hold code of other languages: scripts and styles in markup, and fenced blocks in Markdown. */
import MarkdownIt from 'markdown-it';
import type { Declaration, Region } from '../../src/languages/definition';

const ELEMENT =
  /<!--[^]*?(?:-->|$)|(<(script|style|textarea)(?=[\s>])((?:"[^"]*"|'[^']*'|[^'">])*)>)([^]*?)(?=<\/\2[\s>]|$)/gi;
const SCRIPT_TYPES: [RegExp, string][] = [
  [/^(module|(text|application)\/(javascript|ecmascript|babel|jsx))?$/, 'javascript'],
  [/^(importmap|speculationrules|application\/(\w+\+)?json)$/, 'json'],
  [/^text\/typescript$/, 'typescript'],
];

function elementsIn(text: string): Region[] {
  return [...text.matchAll(ELEMENT)].flatMap(({ 1: tag, 2: name = '', 3: attributes, 4: code, index }) => {
    if (!/^s/i.test(name) || attributes.endsWith('/')) return [];
    const valueOf = (attribute: string): string =>
      new RegExp(`(?:^|\\s)${attribute}\\s*=\\s*["']?([^\\s"']*)`, 'i').exec(attributes)?.[1].toLowerCase() ?? '';
    const label =
      valueOf('lang') ||
      (/^style$/i.test(name) ? 'css' : SCRIPT_TYPES.find(([type]) => type.test(valueOf('type')))?.[1]);
    const margins = /^[ \t]*\n/.test(code) ? (code.match(/(?<=\n)[ \t]*(?=\S)/g) ?? []) : [];
    const margin = margins.reduce((least, one) => (one.length < least.length ? one : least), margins[0] ?? '');
    // After `<!--`, a browser may read past the closing tag.
    const ends = new RegExp(`</${name}|<!--`, 'i');
    return label ? { label, from: index + tag.length, to: index + tag.length + code.length, margin, ends } : [];
  });
}

const markdown = new MarkdownIt('commonmark');
markdown.core.ruler.enableOnly(['block']);

function fencesIn(text: string): Region[] {
  const lines = text.split('\n');
  const starts = [0];
  for (const { length } of lines) starts.push(starts.at(-1)! + length + 1);
  return markdown.parse(`${text}\n`, {}).flatMap(({ type, info, map, markup, content }) => {
    const count = content.split('\n').length - 1;
    if (type !== 'fence' || count === 0) return [];
    const [first] = map!;
    return {
      label: /^[\s{.]*([^\s{},:]*)/.exec(info)![1].toLowerCase(),
      from: starts[first + 1],
      to: Math.min(text.length, starts[first + 1 + count] - 1),
      margin: lines[first].slice(0, lines[first].indexOf(markup)).replace(/[^>\t]/g, ' '),
      ends: new RegExp(`^\\s*${markup.slice(0, 3)}`, 'm'),
    };
  });
}

export const containers = ['vue', 'svelte', 'html', 'markdown'].map((id): Declaration => ({
  id,
  grammar: ['containers', id],
  regionsIn: id === 'markdown' ? fencesIn : elementsIn,
}));
