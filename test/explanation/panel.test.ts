/** The diagrams and the exports. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { drawDiagrams } from '../../src/explanation/diagrams/layout';
import { controlContent } from '../../src/explanation/diagrams/content';
import { asMarkdown, asSvg } from '../../src/explanation/exports';
import { lineageOf } from '../../src/explanation/lineage';
import { Random } from '../../train/random';
import { explained } from '../support/flow';
import { ROOT } from '../support/paths';
import { randomProgram } from '../support/programs';
import { PYTHON } from '../support/python';

test('straight runs are merged, and branches are labelled', async () => {
  const text =
    'def f(a):\n    b = 1\n    c = 2\n    try:\n        a()\n        a()\n    except E:\n        return\n    if b:\n        c = 3\n';
  const { boxes, links } = controlContent((await explained(text)).control);
  const name = (id: number) =>
    boxes
      .find((box) => box.id === id)!
      .rows.map(({ gutter, text }) => gutter || text)
      .join('+');
  assert.deepEqual(links.map(({ from, to, label }) => `${name(from)}>${name(to)} ${label}`.trim()).sort(), [
    '10>end',
    '2+3>4',
    '4>5+6',
    '4>7 exception',
    '5+6>9',
    '7>8 match',
    '9>10 true',
    '9>end false',
    'start>2+3',
  ]);
});

test('no two boxes overlap, and every box that can run has a way in', async () => {
  const random = new Random(9);
  for (let count = 0; count < 6; count++) {
    const explanation = await explained(randomProgram(random)[0]);
    const { control, data } = await drawDiagrams(explanation);
    const { boxes, links } = controlContent(explanation.control);
    for (const { boxes } of [control!, data!]) {
      const overlap = (a, b) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      assert.ok(!boxes.some((a) => boxes.some((b) => overlap(a, b))));
    }
    assert.deepEqual(
      boxes.filter(({ id, reachable }) => id > 0 && reachable && !links.some(({ to }) => to === id)),
      [],
    );
  }
});

test('a diagram that no one could read is left out', async () => {
  const { control, data } = await drawDiagrams(
    await explained(`def f(a):\n${'    if a:\n        a += 1\n'.repeat(900)}`),
  );
  assert.deepEqual([control, data?.boxes.length], [null, 1]);
});

test("a value's lineage is what it comes from and what it goes into", async () => {
  const { values } = await explained('def f(a, b):\n    c = a + 1\n    d = b + 1\n    return c\n');
  const names = (ids: Set<number>) => [...ids].map((id) => values[id].name);
  const { origins, results } = lineageOf(values, 2);
  assert.deepEqual(
    [names(origins), names(results)],
    [
      ['c', 'a'],
      ['c', 'return c'],
    ],
  );
});

const MARKED_UP = 'def __f__(a):\n    if a == "</text><img src=x>`\x01":\n        return "\\"]) --> x; ```"\n';

test('markup in the code and in the words stays text in Markdown and Mermaid', async () => {
  const text = 'It is <b>bold</b>, ![a](http://localhost/a) *and* `<i>` &lt;.';
  const markdown = asMarkdown(await explained(MARKED_UP), {
    summaries: [{ first: 0, last: 2, text }],
    purposes: { '- `a` (input)': text },
  });
  const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
  assert.deepEqual([...new Set(html.match(/(?<=<)\w+/g))].sort(), ['code', 'em', 'h1', 'h2', 'li', 'p', 'pre', 'ul']);
  assert.ok(
    html.includes('<h1>__f__</h1>') &&
      html.includes('It is &lt;b&gt;bold&lt;/b&gt;, ![a](http://localhost/a) *and* <code>&lt;i&gt;</code> &amp;lt;.'),
  );
  const charts = [...markdown.matchAll(/^```mermaid\nflowchart TD\n([^]*?)\n```$/gm)].flatMap(([, chart]) =>
    chart.split('\n'),
  );
  const label = String.raw`"([\p{L}\p{N} .,=()]|#\d+;|<br>)*"`;
  assert.ok(charts.length > 8);
  for (const line of charts)
    assert.match(line, new RegExp(String.raw`^  n\d+([[({]+${label}[\])}]+| -->(\|${label}\|)? n\d+)$`, 'u'));
});

test('and in an SVG file, as an XML parser reads it', async () => {
  const svg = asSvg(
    (await drawDiagrams(await explained(MARKED_UP))).control!,
    readFileSync(join(ROOT, 'media', 'diagram.css'), 'utf8'),
  );
  const read =
    'import sys, json, xml.etree.ElementTree as E; print(json.dumps([[e.tag.split("}")[1], e.text] for e in E.parse(sys.stdin.buffer).iter()]))';
  const elements: string[][] = JSON.parse(execFileSync(PYTHON, ['-c', read], { input: svg, encoding: 'utf8' }));
  assert.deepEqual([...new Set(elements.map(([tag]) => tag))].sort(), ['g', 'path', 'rect', 'style', 'svg', 'text']);
  assert.ok(elements.some(([, text]) => text?.includes('"</text><img src=x>`')) && !svg.includes('var('));
});
