/** The languages of the second level, in which only brackets, strings and comments are known. */
import type { Lexicon, StringKind } from '../../src/languages/bracket-grammar';
import type { Declaration } from '../../src/languages/definition';

const C_COMMENTS: Partial<Lexicon> = { lineComments: ['//'], blockComment: ['/*', '*/'] };
const NESTING: Partial<Lexicon> = { ...C_COMMENTS, nestsComments: true };
const HASH: Partial<Lexicon> = { lineComments: ['#'] };

const quoted = (quote: string, more: Omit<StringKind, 'quotes'> = {}): StringKind => ({ quotes: [quote], ...more });
const long = (quote: string, more: Omit<StringKind, 'quotes'> = {}): StringKind =>
  quoted(quote, { multiline: true, ...more });
const raw = (open: string, close = open): StringKind => ({ quotes: [open, close], escape: null, multiline: true });
const BOTH = [quoted('"'), quoted("'")];
const DOLLAR = { fields: ['${'] };

/** Where an apostrophe has other uses, so that it opens no string. */
const CHARACTER = String.raw`"'" ([^'\\\n] | "\\" [^\n] [0-9A-Za-z{}]*) "'"`;
/** A slash after a word divides, and one before a space does too. */
const REGEX = [String.raw`"/" ([^ =\/\\\n] | "\\" [^\n]) ([^\/\\\n] | "\\" [^\n])* "/"`, '[A-Za-z0-9_]+ "/"'];
const PRIMED_NAME = `[A-Za-z0-9_]+ "'"+`;
const DATA_SECTION = String.raw`"\n__" ("END" | "DATA") "__\n" [^]*`;
const QUOTED_NAME = '"`" [^`\\n]+ "`"';
const heredoc = (mark: string): string => `${mark} (END_WORD | '"' END_WORD '"' | "'" END_WORD "'")`;
const END_WORD = 'END_WORD = [A-Z_] [A-Z0-9_]+;';

const C: Lexicon = {
  ...C_COMMENTS,
  strings: [...BOTH, raw('R"(', ')"')],
  opaque: [
    String.raw`[0-9] [0-9A-Za-z]* ("'" [0-9A-Fa-f] [0-9A-Za-z]*)+`,
    String.raw`"#" " "* ("error" | "warning" | "pragma mark" | "pragma region") ([^\n] | "\\\n")*`,
    String.raw`"R\"" [A-Za-z_]+ "(" ([^)] | ")"+ [^)A-Za-z_] | ")"+ [A-Za-z_]+ [^)"A-Za-z_] | ")"+ [A-Za-z_]+ ")")* ")"+ [A-Za-z_]+ '"'`,
  ],
};
const URL_TOKEN = String.raw`"url(" [^"'()\n]+ ")"`;
const SASS: Lexicon = { ...C_COMMENTS, strings: BOTH, opaque: [URL_TOKEN] };

type Entry = [id: string, extensions: string, lexicon: Lexicon, more?: { family?: string; treeSitter?: string }];

const ENTRIES: Entry[] = [
  ['c', '.c .h', C, { treeSitter: 'cpp' }],
  ['cpp', '.cpp .cc .cxx .hpp .hh .hxx', C, { family: 'c', treeSitter: 'cpp' }],
  ['objective-c', '.m', C, { family: 'c' }],
  ['objective-cpp', '.mm', C, { family: 'c' }],
  ['cuda-cpp', '.cu .cuh', C, { family: 'c' }],
  [
    'css',
    '.css',
    { blockComment: ['/*', '*/'], strings: BOTH, opaque: [URL_TOKEN, String.raw`"\\" [^]`] },
    { treeSitter: 'css' },
  ],
  ['scss', '.scss', SASS, { family: 'css' }],
  ['less', '.less', SASS, { family: 'css' }],
  [
    'kotlin',
    '.kt .kts',
    {
      ...NESTING,
      strings: [quoted('"', DOLLAR), quoted("'"), long('"""', { ...DOLLAR, escape: null })],
      opaque: [QUOTED_NAME],
    },
  ],
  [
    'groovy',
    '.groovy .gradle',
    { ...C_COMMENTS, strings: [quoted('"', DOLLAR), quoted("'"), long('"""', DOLLAR), long("'''")] },
  ],
  [
    'scala',
    '.scala .sc .sbt',
    {
      ...NESTING,
      strings: [quoted('"', DOLLAR), raw('"""')],
      opaque: [CHARACTER, QUOTED_NAME, `'"""' ('"'? '"'? [^"])* '"""' '"'+`],
    },
  ],
  [
    'swift',
    '.swift',
    { ...NESTING, strings: [quoted('"', { fields: ['\\('] }), long('"""', { fields: ['\\('] }), raw('#"', '"#')] },
  ],
  [
    'dart',
    '.dart',
    {
      ...NESTING,
      strings: ['"', "'"].flatMap((quote) => [quoted(quote, DOLLAR), long(quote.repeat(3), DOLLAR)]),
      opaque: [String.raw`"r'" [^'\n]+ "'"`, String.raw`'r"' [^"\n]+ '"'`],
    },
  ],
  [
    'php',
    '.php',
    {
      lineComments: ['//', '#'],
      blockComment: ['/*', '*/'],
      strings: [long('"'), long("'")],
      opaque: ['"?>" MARKUP'],
      heredoc: heredoc('"<<<" " "?'),
      rules: {
        start: 'PAGE?',
        element: '"#[" element* "]"',
        definitions: `%contextual PAGE; %openers "#["; PAGE = "<" [^?] MARKUP; MARKUP = ([^<] | "<"+ [^<?])*; ${END_WORD}`,
      },
    },
    { treeSitter: 'php' },
  ],
  [
    'ruby',
    '.rb .rake .gemspec',
    {
      ...HASH,
      strings: [long('"', { fields: ['#{'] }), long("'"), raw('=begin', '\n=end')],
      opaque: [
        ...REGEX,
        String.raw`"$" ["'\/]`,
        String.raw`"%" [qQrwWi] PERCENT`,
        DATA_SECTION,
        String.raw`" ?" [()\[\]{}"'#]`,
      ],
      heredoc: heredoc('"<<" [~\\-]?'),
      rules: {
        definitions: `PERCENT = ${['()', '{}'].map(([open, close]) => `"${open}" (IN<[^${open}${close}\\\\]> | "${open}" IN<[^${open}${close}\\\\]>* "${close}")* "${close}"`).join(' | ')} | "[" IN<[^\\[\\]\\\\]>* "]"; IN<plain> = plain | "\\\\" [^]; ${END_WORD}`,
      },
    },
    { treeSitter: 'ruby' },
  ],
  [
    'shellscript',
    '.sh .bash .zsh',
    {
      ...HASH,
      strings: [
        long('"', { fields: ['$(', '${', '${#'] }),
        raw("'"),
        long('`'),
        { quotes: ["$'", "'"], multiline: true },
      ],
      // A hash starts a comment only at the start of a word.
      opaque: [String.raw`"\\" [^]`, String.raw`[A-Za-z0-9_]* [^ \t\n;&|()\[\]{}"'\x60#] "#"+`],
      heredoc: heredoc('"<<" "-"? " "? "\\\\"?'),
      rules: {
        element: '("${" | "${#") element* "}" | (CASE | ";;" | ";&") PATTERN?',
        definitions: String.raw`%contextual PATTERN; CASE = "case" [ \t]+ [^\n]+ ([ \t] | "\n" [ \t]*) "in"; PATTERN = (IN_PATTERN | "|" [ \t\n\\]* | " "+ "|" " "*)+ " "* ")";
          IN_PATTERN = [^ \t\n()|#;"'\\] | "\\" [^\n] | '"' [^"\n]* '"' | "'" [^'\n]* "'"; ${END_WORD}`,
      },
    },
    { treeSitter: 'bash' },
  ],
  [
    'powershell',
    '.ps1 .psm1',
    {
      ...HASH,
      blockComment: ['<#', '#>'],
      strings: [long('"', { escape: '`', fields: ['$('] }), raw("'"), raw('@"', '\n"@'), raw("@'", "\n'@")],
    },
    { treeSitter: 'powershell' },
  ],
  ['r', '.r', { ...HASH, strings: [long('"'), long("'"), raw('r"(', ')"')], opaque: [QUOTED_NAME] }],
  [
    'sql',
    '.sql',
    { lineComments: ['--'], blockComment: ['/*', '*/'], strings: [raw("'"), raw('"')], opaque: [QUOTED_NAME] },
  ],
  [
    'julia',
    '.jl',
    {
      ...HASH,
      blockComment: ['#=', '=#'],
      strings: [long('"', { fields: ['$('] }), long('"""', { fields: ['$('] })],
      opaque: [CHARACTER, PRIMED_NAME],
    },
  ],
  [
    'elixir',
    '.ex .exs',
    {
      ...HASH,
      strings: [long('"', { fields: ['#{'] }), long("'"), long('"""')],
      opaque: [...REGEX, String.raw`" ?" [()\[\]{}"'#]`],
    },
  ],
  [
    'haskell',
    '.hs',
    { lineComments: ['--'], blockComment: ['{-', '-}'], strings: [quoted('"')], opaque: [CHARACTER, PRIMED_NAME] },
  ],
  [
    'fsharp',
    '.fs .fsx',
    {
      lineComments: ['//'],
      blockComment: ['(*', '*)'],
      strings: [long('"'), raw('"""'), raw('@"', '"')],
      opaque: [CHARACTER, PRIMED_NAME, '"(*)"'],
    },
  ],
  ['clojure', '.clj .cljs .cljc', { lineComments: [';'], strings: [long('"')], opaque: [String.raw`"\\" [^]`] }],
  ['zig', '.zig', { lineComments: ['//'], strings: BOTH, opaque: [String.raw`"\\\\" [^\n]*`] }],
];

export const bracketLanguages = ENTRIES.map(
  ([id, extensions, lexicon, { family = id, treeSitter } = {}]): Declaration => ({
    id,
    grammar: [family, id],
    level: 'brackets',
    lexicon: { ...lexicon, extensions: extensions.split(' ') },
    treeSitter,
    placeholders: [';'],
  }),
);
