/** The second level, and code inside other files. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { bracketLanguages } from '../../grammars/brackets/languages';
import { EmbeddedCode } from '../../src/documents/embedded';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { cursorAt } from '../../src/documents/site';
import { bracketGrammar } from '../../src/languages/bracket-grammar';
import { lexiconFrom } from '../../src/languages/configuration';
import { TreeSitterAnalyzer } from '../../src/platform/tree-sitter-analyzer';
import { Automaton } from '../../src/syntax/automaton';
import { compileGrammar } from '../../src/syntax/grammar/compile';
import { check } from '../../src/syntax/verdict';
import { languages, split } from '../support/automaton';
import { applied, startBatch } from '../support/batch';
import { finalCheckAt } from '../support/hostile';
import { ROOT } from '../support/paths';
import { parsesAs } from '../support/script';

const cases = (text: string) =>
  text.split(/\s+¦\s+/).map((one) => `${one.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$')}\n`);
const batch = startBatch();
after(batch.close);

/** Texts whose brackets, quotes and comments are balanced, and texts in which they are not. */
const BALANCE: Record<string, [balanced: string, unbalanced: string]> = {
  c: [String.raw`f('(', "\")"); // ) ¦ a = 1'000; ¦ #error don't ¦ /* " */`, `f(a]; ¦ a = 'b; ¦ /* a ¦ a = "b⏎";`],
  cpp: [`a = R"(")"; ¦ a = R"x()")x";`, `a = R"(";`],
  css: [`a { b: url(//c/*.png) } ¦ a\\( {}`, `a { b: "c }`],
  kotlin: [String.raw`a = "§{f("(")}" ¦ a = """\""" ¦ /* /* ( */ ) */ ¦ fun ´it's´() {}`, `a = "§{b" ¦ /* /* */`],
  swift: [String.raw`a = "\(f(")"))" ¦ a = #"\("#`, String.raw`a = "\(b"`],
  dart: [String.raw`a = r'\'; ¦ a = '''⏎'§{b['c']}''';`, `a = '§{b';`],
  scala: [`f('a, '(') ¦ a = """b""""`, `a = """b"`],
  php: [`<p>It's (<?php f(1 < 2); ?>)' ¦ #[A(1)] # ) ¦ f(<<<EOT⏎it's (⏎EOT⏎);`, `<?php f('a);`],
  ruby: [
    `a = "#{f(")")}" ¦ a =~ /['(]/ ¦ f(a/b, (c/d)) ¦ %w(it's) ¦ f(<<~EOS)⏎  it's (⏎EOS ¦ =a⏎=begin⏎'⏎=end`,
    `a = "#{b" ¦ f(a`,
  ],
  shellscript: [
    `case $a in⏎  b|"c") f ;;⏎  *) g ;;⏎esac ¦ echo $# §{#a} §{b#*/} # ' ¦ cat <<EOF⏎it's (⏎EOF ¦ a="$(f ")")" ¦ echo \\'`,
    `echo it's ¦ a=$(f ¦ f)`,
  ],
  r: [`´a(´ <- r"(")" # '`, `f(a, "b)`],
  sql: [String.raw`SELECT 'it''s \' -- (`, `SELECT ('a'`],
  haskell: [`f' '(' {- ) -}`, `f {- a`],
};

for (const [id, [balanced, unbalanced]] of Object.entries(BALANCE)) {
  test(`${id}: brackets count only in code`, () => {
    const accepted = [...cases(balanced), ...cases(unbalanced)].filter(
      (text) => check(languages.get(id).automaton, text).verdict === 'accepted',
    );
    assert.deepEqual(accepted, cases(balanced));
  });
}

test('in every language of the second level, a suggestion keeps the balance and hides no code', () => {
  for (const { id, lexicon } of bracketLanguages) {
    const comment = lexicon!.lineComments?.[0] ?? lexicon!.blockComment![0];
    const { passes } = finalCheckAt(id, 'f {\n  g(', ') h\n}\n')!;
    const texts = ['a, [b]', '"a)"', 'a)', '[a', '"a', 'a) }', `a ${comment} `];
    assert.deepEqual(
      texts.filter((text) => passes({ text, replace: 0 })),
      texts.slice(0, 2),
      id,
    );
  }
});

test('tree-sitter finds what the brackets do not', async () => {
  const analyzer = new TreeSitterAnalyzer(ROOT);
  const adds = (grammar: string, marked: string) => {
    const [before, text, rest] = marked.split(/[«»]/);
    return analyzer.addsErrorNode(grammar, before + rest, { from: before.length, to: before.length, text });
  };
  const inMain = (code: string) => `/* é🦊 */ int broken(, ;\nint main() {\n  ${code}\n}\n`;
  const verdicts = [];
  for (const code of ['f(«a, b»);', 'f(«a, , b»);', '«f(a);»', '«f(a)»', 'int a = «1;»'])
    verdicts.push(await adds('cpp', inMain(code)));
  verdicts.push(await adds('ruby', '«if a»\nb\n'), await adds('ruby', '«a = 1»\nb\n'));
  assert.deepEqual(verdicts, [false, true, false, true, false, true, false]);
});

test("an editor's configuration gives a language its brackets, unless it is prose or holds secrets", () => {
  const configuration = {
    comments: { lineComment: { comment: '%' }, blockComment: ['<!', '!>'] as [string, string] },
    autoClosingPairs: [['"', '"'] as [string, string], { open: "'", close: "'" }],
  };
  const automaton = new Automaton(compileGrammar(bracketGrammar(lexiconFrom('other', configuration, [])!)));
  const verdicts = cases(`f(a', '(') % ) ¦ <! ( !> ")" ¦ f("a) ¦ f(]`).map((text) => check(automaton, text).verdict);
  assert.deepEqual(verdicts, ['accepted', 'accepted', 'rejected', 'rejected']);
  for (const id of ['plaintext', 'git-commit', 'log', 'dotenv', 'latex', 'properties'])
    assert.equal(lexiconFrom(id, configuration, []), null);
});

/** The language at the cursor, its code, and the file with `text` written there. */
function embedded(id: string, marked: string, text = 'x') {
  const { before, after } = split(marked);
  const open = new OpenDocument(languages.get(id), before + after);
  const code = new EmbeddedCode(languages).at(open, cursorAt(open.document, positionAfter(before)));
  const edit = code?.outward({ text, replace: 0 });
  return code && [code.open.language.id, code.open.lines().join('\n'), edit && applied(before, after, edit)];
}

test('a script or a fenced block is read by itself, and a suggestion never ends it', () => {
  const vue = '<!-- <script> -->\n<script setup lang="ts" generic="T extends A<B>">\n  f(▸)\n</script>\n<p>it\'s</p>';
  assert.deepEqual(embedded('vue', vue, '\n  a,\n'), ['typescript', '\nf()\n', vue.replace('▸', '\n    a,\n  ')]);
  assert.equal(embedded('html', '<script>f("▸")</script>', '</SCRIPT>')![2], null);
  assert.equal(embedded('html', '<script>f("<▸ipt>")</script>', '/scr')![2], null);
  assert.equal(embedded('svelte', '<style>a { ▸ }</style>')![0], 'css');
  const markdown = '1. Run:\n\n   > ```py title\n   > if a:\n   >     ▸\n   > ```\n';
  assert.deepEqual(embedded('markdown', markdown, 'b\nc'), [
    'python',
    'if a:\n    ',
    markdown.replace('▸', 'b\n   > c'),
  ]);
  assert.equal(embedded('markdown', '```python\na = """▸"""\n```\n', '\n```\n')![2], null);
  assert.deepEqual(embedded('markdown', '~~~c++\n▸')!.slice(0, 2), ['cpp', '']);
  for (const [id, marked] of [
    ['markdown', 'So ▸\n```js\na\n```'],
    ['markdown', '```text\n▸\n```'],
    ['markdown', '```js\na\n▸```'],
    ['html', '<p>▸</p>'],
    ['html', '<script type="text/x-template">▸</script>'],
  ])
    assert.equal(embedded(id, marked), null, marked);
});

test("C#'s branch that holds the cursor is the one that is read", () => {
  const [, code] = embedded('csharp', '#if A\nclass B : ▸ {\n#else\nclass B {\n#endif\n}')!;
  assert.equal(code, '#if A\nclass B :  {\n#else\n\n#endif\n}');
});

test('`check` names the level, and the place of an error inside a script', async () => {
  const page = '<p>(</p>\r\n<script>\r\n  a = = 1\r\n</script>';
  assert.deepEqual(await batch.ask({ op: 'check', language: 'vue', text: page }), {
    verdict: 'rejected',
    offset: page.indexOf('= 1'),
    level: 'grammar',
  });
  assert.deepEqual(await batch.ask({ op: 'check', language: 'c', text: 'int int;' }), {
    verdict: 'accepted',
    level: 'brackets',
  });
  assert.match((await batch.ask({ op: 'complete', language: 'plaintext', before: 'a' })).error, /not supported/);
});

test('the real model completes them', async () => {
  const complete = async (language: string, marked: string) => {
    const { before, after } = split(marked);
    return applied(before, after, await batch.complete(before, after, { language, trigger: 'manual' }));
  };
  assert.match(await complete('c', 'int add(int a, int b) {\n  return ▸\n}\n'), /return a ?\+ ?b;\n\}/);
  assert.match(await complete('ruby', 'def add(a, b)\n  a ▸\nend\n'), /a \+ b\nend/);
  const page = await complete('vue', '<script>\r\n  function add(a, b) {\r\n    ▸\r\n  }\r\n</script>\r\n');
  assert.ok(/return a \+ b/.test(page) && parsesAs('javascript', page.replace(/<\/?script>/g, '')), page);
  assert.equal((await batch.complete('Some ', '', { language: 'markdown' })).reason, 'outside-code');
});
