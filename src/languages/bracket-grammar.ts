/** The second level: a grammar of brackets, strings and comments alone, made from a few lines of data. */

export interface StringKind {
  /** The quote that opens it, and the one that closes it if that is another. */
  quotes: [open: string, close?: string];
  /** The character that takes the next one as text. It is a backslash unless this says otherwise. */
  escape?: string | null;
  multiline?: boolean;
  /** The texts that open code inside it. The second character of each is a bracket. */
  fields?: string[];
}

export interface Lexicon {
  extensions?: string[];
  lineComments?: string[];
  blockComment?: [start: string, end: string];
  /** Whether a block comment may hold another. */
  nestsComments?: boolean;
  strings: StringKind[];
  /** In the grammar format: further tokens, whose brackets and quotes do not count. */
  opaque?: string[];
  /** The same for a token that opens a here-document. Its text runs to a line that holds one word in capitals. */
  heredoc?: string;
  /** In the grammar format: one more kind of element, what a file may start with, and the definitions that they need. */
  rules?: { element?: string; start?: string; definitions: string };
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const NESTED_COMMENTS = 3;

const literal = (text: string): string => JSON.stringify(text);
const choice = (parts: string[]): string => `(${parts.join(' | ')})`;
/** Any character but the first of each text. */
const anyBut = (...texts: string[]): string =>
  `[^${texts.map((text) => `\\u{${text.codePointAt(0)!.toString(16)}}`).join('')}]`;

export function bracketGrammar(lexicon: Lexicon): string {
  const { extensions = [], lineComments = [], blockComment, strings, opaque = [], heredoc, rules } = lexicon;
  const named = strings.map((kind, index) => ({ ...kind, name: `STRING_${index}` }));
  const [plain, withFields] = [false, true].map((has) => named.filter(({ fields }) => !!fields === has));
  const quotes = strings.flatMap(({ quotes: [open, close = open] }) => (open === close ? open : []));
  const comments = [...(lineComments.length ? ['LINE_COMMENT'] : []), ...(blockComment ? ['BLOCK_COMMENT'] : [])];
  // What has been opened may not be read as mere signs instead.
  const openings = [...plain.map(({ quotes: [open] }) => open), ...(blockComment?.slice(0, 1) ?? [])].filter(
    ({ length }) => length > 1,
  );
  const directive = (name: string, items: string[]): string[] => (items.length ? [`%${name} ${items.join(' ')};`] : []);
  const elements = [
    'WORD | SIGN | "(" element* ")" | "[" element* "]" | "{" statement* "}"',
    ...plain.map(({ name }) => name),
    ...withFields.map(stringRule),
    ...(opaque.length ? ['OPAQUE'] : []),
    ...(heredoc ? ['HEREDOC HEREDOC_TEXT | "(" element* HEREDOC HEREDOC_ARGUMENTS? ")" HEREDOC_TEXT'] : []),
    ...(rules?.element ? [rules.element] : []),
  ];
  return [
    '%start file; %skip SPACE; %statements statement; %closers ")" "]" "}";',
    ...directive('openers', [...new Set([...'([{', ...withFields.flatMap(({ fields }) => fields!)])].map(literal)),
    ...directive('comment', comments),
    ...directive('shortest', [
      ...plain.map(({ name }) => name),
      ...(blockComment && !lexicon.nestsComments ? ['BLOCK_COMMENT'] : []),
      ...(heredoc ? ['HEREDOC_TEXT'] : []),
    ]),
    ...directive('verbatim', [
      ...withFields.map(({ name }) => name),
      ...(heredoc ? ['HEREDOC_TEXT', 'HEREDOC_ARGUMENTS'] : []),
    ]),
    ...directive('forbid', openings.length ? ['OPENING'] : []),
    ...directive('lineComment', lineComments.map(literal)),
    ...directive('blockComment', blockComment?.map(literal) ?? []),
    ...directive('quotes', quotes.map(literal)),
    ...directive('extensions', extensions.map(literal)),
    `file = ${rules?.start ?? ''} statement*; statement = element; element = ${elements.join(' | ')};`,
    'SPACE = [ \\t\\n\\f\\v]; WORD = [A-Za-z0-9_]+;',
    `SIGN = ${anyBut(...'()[]{} \t\n\f\v', ...[...quotes, ...lineComments].filter(({ length }) => length === 1))} - [A-Za-z0-9_];`,
    ...named.map((kind) => `${kind.name} = ${kind.fields ? textPattern(kind) : stringPattern(kind)};`),
    lineComments.length
      ? `LINE_COMMENT = ${choice(lineComments.map((mark) => lineCommentPattern(mark, lexicon)))};`
      : '',
    blockComment ? `BLOCK_COMMENT = ${commentPattern(blockComment, lexicon.nestsComments ? NESTED_COMMENTS : 0)};` : '',
    openings.length ? `OPENING = ${choice(openings.map(literal))};` : '',
    opaque.length ? `OPAQUE = ${choice(opaque)};` : '',
    heredoc ? `HEREDOC = ${heredoc}; HEREDOC_ARGUMENTS = "," [^()\\n]*;` : '',
    heredoc
      ? 'HEREDOC_TEXT = ([^()\\n] | "(" [^()\\n]* ")")* ("\\n" [^]*)? "\\n" [ \\t]* [A-Z_] [A-Z0-9_]+ ";"? "\\n";'
      : '',
    rules?.definitions ?? '',
  ].join('\n');
}

function stringPattern({ quotes: [open, close = open], escape = '\\', multiline }: StringKind): string {
  const special = [...(escape ? [escape] : []), ...(multiline ? [] : ['\n'])];
  const characters = [special.length ? anyBut(...special) : '[^]', ...(escape ? [`${literal(escape)} [^]`] : [])];
  return `${literal(open)} ${choice(characters)}* ${literal(close)}`;
}

function stringRule({ quotes: [open, close = open], fields, name }: StringKind & { name: string }): string {
  const code = fields!.map((field) => `${literal(field)} element* ${literal(CLOSERS[field[1]])}`);
  return `${literal(open)} ${choice([name, ...code])}* ${literal(close)}`;
}

/** A field's first character, or a long quote's, is a token by itself, so that the whole of it is the longer match. */
function textPattern({ quotes: [open, close = open], escape = '\\', multiline, fields }: StringKind): string {
  const lone = [...fields!, ...(close.length > 1 ? [close] : [])]
    .map(([first]) => first)
    .filter((first) => first !== escape);
  const special = [close, ...lone, ...(escape ? [escape] : []), ...(multiline ? [] : ['\n'])];
  const escaped = fields!.flatMap((field) => (field[0] === escape ? field[1] : []));
  const escapes = escape ? [`${literal(escape)} ${escaped.length ? anyBut(...escaped) : '[^]'}`] : [];
  return choice([`${choice([anyBut(...special), ...escapes])}+`, ...[...new Set(lone)].map(literal)]);
}

/** It never takes the place of a longer mark that starts alike, as `#` would that of `#=`. */
function lineCommentPattern(mark: string, { blockComment, opaque = [] }: Lexicon): string {
  const longer = [blockComment?.[0] ?? '', ...opaque.map((pattern) => /^"(.*)"$/.exec(pattern)?.[1] ?? '')];
  const barred = longer.flatMap((other) => (other.startsWith(mark) && other !== mark ? other[mark.length] : []));
  return `${literal(mark)} (${anyBut('\n', ...barred)} [^\\n]*)?`;
}

/** A token cannot count, so comments nest only `depth` deep. */
function commentPattern([start, end]: [string, string], depth: number): string {
  if (depth === 0) return `${literal(start)} [^]* ${literal(end)}`;
  const [[opens, second], [closes, last]] = [start, end];
  const plain = [
    anyBut(opens, closes),
    `${literal(opens)}+ ${anyBut(opens, second, closes)}`,
    `${literal(closes)}+ ${anyBut(closes, last, opens)}`,
  ];
  const inner = depth > 1 ? [`${literal(opens)}* ${commentPattern([start, end], depth - 1)}`] : [];
  return `${literal(start)} ${choice([...plain, ...inner])}* ${literal(closes)}* ${literal(end)}`;
}
