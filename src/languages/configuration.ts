/** Reads what the second level needs from an editor's language configuration, in VS Code's format. */
import type { Lexicon } from './bracket-grammar';

type Pair = [string, string] | { open: string; close: string };

export interface LanguageConfiguration {
  comments?: { lineComment?: string | { comment: string } | null; blockComment?: [string, string] | null };
  brackets?: Pair[];
  autoClosingPairs?: Pair[];
}

/** Prose, messages, logs, and settings that often hold secrets. */
const NO_CODE =
  /^(plaintext|markdown.*|mdx|latex|tex|bibtex|restructuredtext|asciidoc|org|typst|quarto|rmd|juliamarkdown|prompt|instructions|chatagent|skill|git-.*|scminput|diff|.*log|search-result|code-text-binary|dotenv|env|ini|properties|ignore|ssh_config|[ct]sv)$/i;
/** Data, like JSON, is completed only when the user asks. */
const DATA = /^(ya?ml|dockercompose|github-actions-workflow|toml|xml|xsl|jsonl|json5|snippets)$/;

export function isData(id: string): boolean {
  return DATA.test(id);
}

/** Null for a language that is no code. */
export function lexiconFrom(id: string, configuration: LanguageConfiguration, extensions: string[]): Lexicon | null {
  const { comments: { lineComment, blockComment } = {}, autoClosingPairs = [], brackets = [] } = configuration;
  const mark = (typeof lineComment === 'object' ? lineComment?.comment : lineComment)?.trim();
  const block = blockComment?.map((text) => text.trim()) as [string, string] | undefined;
  const hasBlock = block?.length === 2 && block.every((text) => text.length > 1);
  if (NO_CODE.test(id) || (!mark && !hasBlock) || brackets.length + autoClosingPairs.length === 0) return null;
  const pairs = autoClosingPairs.map((pair) => (Array.isArray(pair) ? pair : [pair.open, pair.close]));
  const quotes = pairs.flatMap(([open, close]) =>
    open === close && /^("|`|"""|''')$/.test(open) && open !== mark && open !== block?.[0] ? open : [],
  );
  return {
    extensions,
    lineComments: mark ? [mark] : [],
    blockComment: hasBlock ? block : undefined,
    strings: [...new Set(quotes)].map((quote) => ({ quotes: [quote], multiline: quote !== '"' })),
    // An apostrophe may have other uses, so it opens a string only if the line closes that.
    opaque: mark === "'" ? [] : [String.raw`"'" ([^'\\\n] | "\\" [^\n])* "'"`, `[A-Za-z0-9_]+ "'"`],
  };
}
