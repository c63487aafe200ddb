/** Offers hostile candidates to the final check of generated code, at any place of real files, and judges what passes. */
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { OpenDocument } from '../../src/documents/open-document';
import { withProposal } from '../../src/generation/changes/acceptance';
import { Generation } from '../../src/generation/pipeline';
import { propose } from '../../src/generation/proposal/proposal';
import { readReply } from '../../src/generation/reply/code-blocks';
import { TextRequests } from '../../src/service/text-requests';
import { leadingSpace, normalize } from '../../src/syntax/text';
import type { Random } from '../../train/random';
import { languages } from './automaton';
import { DRAFTS } from './hostile-drafts';
import { ROOT } from './paths';
import { standardLibrary } from './python';
import { analyzer } from './scripted-writer';
import { structureJudge } from './structure';
import { plainReadings, readings, type Parts, type Reading } from './trees';

const LONGEST_FILE = 5000;
const CANDIDATES_AT_A_PLACE = 25;
const MARK = '▸';

/** Go, Java, Rust and C# need the `given` folders. */
export function realFiles(id: string, count: number, random: Random, given?: string[]) {
  const library = id === 'python' ? standardLibrary() : '';
  const folders =
    given ??
    {
      python: library
        ? ['.', 'asyncio', 'email', 'json', 'importlib', 'multiprocessing', 'unittest', 'xml', 'ctypes'].map((name) =>
            join(library, name),
          )
        : [],
      javascript: [join(ROOT, 'node_modules/eslint/lib')],
      typescript: ['src', 'grammars', 'train'].map((name) => join(ROOT, name)),
    }[id]!;
  const paths = folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: folder !== library, encoding: 'utf8' })
        .sort()
        .map((name) => join(folder, name)),
    )
    .filter((path) => languages.ofFile(path) === id && statSync(path).size > 200 && statSync(path).size < LONGEST_FILE);
  return random.sample(paths, count).map((path) => normalize(readFileSync(path, 'utf8')).replaceAll(MARK, ''));
}

/** A real file with a comment or a stub somewhere in it, and the lines that follow there. */
function markedFile(id: string, text: string, random: Random) {
  const { comment, definitionPrefixes, stubs, neighbours } = DRAFTS[id];
  if (id.endsWith('script') && random.below(2)) text = text.replace(/;$/gm, '');
  if (random.below(2)) text = random.pick(definitionPrefixes) + text.replace(/^#!.*\n/, '');
  const lines = text.split('\n');
  const at = random.below(random.below(4) ? lines.length : 4);
  const margin = leadingSpace(lines[random.below(5) ? at : random.below(lines.length)]);
  const indented = (code: string) => code.split('\n').map((line) => margin + line);
  const request = `${comment} ${random.pick(['Do it.', 'Return it.'])}${MARK}`;
  const [above, below] = [0, 1].map(() => (random.below(5) ? [] : indented(random.pick(neighbours))));
  const kind = random.below(8);
  const own = kind < 3 ? indented(random.pick(stubs)) : kind < 7 ? indented(request) : [`${lines[at]}  ${request}`];
  const marked = lines.toSpliced(at, Number(kind === 7), ...above, ...own, ...below).join('\n');
  return { marked: random.below(6) ? marked : marked.trimEnd(), following: lines.slice(at) };
}

function candidateFor(id: string, margin: string, following: string[], files: string[], random: Random) {
  const { drafts, marks } = DRAFTS[id];
  const other = random.pick(files).split('\n');
  const start = random.below(other.length);
  const lines = random.pick([
    following,
    other.slice(start),
    random.pick(drafts).split('\n'),
    random.pick(drafts).split('\n'),
  ]);
  const piece = lines.slice(0, lines.length < 5 && random.below(4) ? 5 : 1 + random.below(12));
  const own = leadingSpace(piece.find((line) => line.trim()) ?? '');
  let code = piece.map((line) => line && (line.startsWith(own) ? margin + line.slice(own.length) : line)).join('\n');
  const at = random.below(3) ? random.below(code.length + 1) : code.length;
  const damage = random.below(8);
  if (damage === 0) code = code.slice(0, at);
  if (damage === 1) code = code.slice(0, at) + random.pick(marks) + code.slice(at);
  if (damage === 2) code += `\n${margin.slice(random.below(5))}${random.pick(drafts)}`;
  return code.toWellFormed().trimEnd();
}

/** What is wrong with a file after changes, by its parser's readings of before and after; null if nothing is. */
function fault(before: Reading, after: Reading | null, old: string, parts: Parts, removed: number) {
  const text = parts.map(([part]) => part).join('');
  if (!after) return 'a new error';
  if (after.tree !== before.tree) return "the user's statements changed";
  if (after.placeholders !== before.placeholders - removed) return 'a placeholder is wrongly kept or removed';
  if (before.comments.some((one) => !text.includes(one))) return 'a comment is lost';
  const [first] = /^(#!.*|\/\/ @ts-check|\/\/\/ <.*|(\/\*\n \*|#|\/\/) Copyright.*)\n/.exec(old) ?? [''];
  // A comment that the user puts within a header is a place like any other.
  if (!text.startsWith(first)) return 'the first line moved';
  const directives = (file: string) => file.match(/@ts-expect-error\n.*/g)?.join();
  return /@ts-expect-error\n\s*a\(\)/.test(old) && directives(text) !== directives(old)
    ? 'a directive is parted from its line'
    : null;
}

/** What `generate` of the command line makes of a candidate, in a file with a byte order mark and CRLF. */
async function savedFile(id: string, marked: string, candidate: object) {
  const [before, after] = `\uFEFF${marked}`.replaceAll('\n', '\r\n').split(MARK);
  const texts = new TextRequests({
    languages,
    withProposal,
    beginGeneration: (open, options) => new Generation(open, options, analyzer),
    generate: (generation, _, signal) => generation.tryOnce({ run: () => [candidate] }, signal),
  });
  return (await texts.generate({ language: id, before, after, candidates: 1 })).file;
}

export async function tryHostileCandidates(id: string, files: string[], places: number, random: Random) {
  const language = languages.rich(id);
  const sites = Array.from({ length: places }, () => markedFile(id, random.pick(files), random));
  const parser = /^python$|script$/.test(id) ? null : structureJudge(id);
  const read = async (texts: Parts[]) => (parser ? plainReadings(parser.judge, texts) : readings(id, texts));
  const originals = await read(sites.map(({ marked }) => [[marked.replace(MARK, ''), false]]));
  const findings: { fault: string; marked: string; code: string; text?: string }[] = [];
  const offered: { site: number; code: string; parts: Parts; removed: number }[] = [];
  let candidates = 0;
  for (const [site, { marked, following }] of sites.entries()) {
    const text = marked.replace(MARK, '');
    const open = new OpenDocument(language, text);
    const line = marked.split(MARK)[0].split('\n').length - 1;
    const place =
      originals[site] && (await new Generation(open, { line, version: language.defaultVersion }, analyzer).place());
    if (!place || typeof place === 'string') continue;
    const offsetOf = ({ line, column }) => open.lines(0, line).reduce((sum, { length }) => sum + length + 1, column);
    let isSaved = false;
    for (let count = 0; count < CANDIDATES_AT_A_PLACE; count++, candidates++) {
      const code = candidateFor(id, place.margin, following, files, random);
      const reply = random.below(3) ? null : readReply(language, `\`\`\`\n${code}\n\`\`\`\n`, false);
      const candidate = {
        code,
        blocks: reply?.blocks,
        whole: !reply || reply.blocks.length > 0,
        likelihood: 0,
        margin: place.margin,
      };
      const keeps = random.below(3) === 0;
      const proposal = await propose(open, place, candidate, analyzer, async () => [], {
        keepsPlaceholders: keeps,
      }).catch((error) => {
        findings.push({ fault: error.stack, marked, code });
      });
      if (!proposal || proposal.unfinished) continue;
      let reached = 0;
      const parts = proposal.changes.flatMap(({ role, from, to, text: own }): Parts => {
        const kept = text.slice(reached, offsetOf(from));
        reached = offsetOf(to);
        return [
          [kept, false],
          [own, role !== 'removal'],
        ];
      });
      parts.push([text.slice(reached), false]);
      const placeholders = keeps ? [] : (place.stub?.placeholders ?? []);
      offered.push({ site, code, parts, removed: placeholders.filter((one) => one !== ';').length });
      if (!keeps || isSaved) continue;
      isSaved = true;
      const expected = `\uFEFF${parts.map(([part]) => part).join('')}`.replaceAll('\n', '\r\n');
      if ((await savedFile(id, marked, candidate)) !== expected)
        findings.push({ fault: 'CRLF and a BOM change the result', marked, code });
    }
    if (open.lines().join('\n') !== text) findings.push({ fault: 'the document was changed', marked, code: '' });
  }
  for (const [index, after] of (await read(offered.map(({ parts }) => parts))).entries()) {
    const { site, code, parts, removed } = offered[index];
    const { marked } = sites[site];
    const found = fault(originals[site]!, after, marked.replace(MARK, ''), parts, removed);
    if (found)
      findings.push({
        fault: found,
        marked,
        code,
        text: parts.map(([part, isNew]) => (isNew ? `«${part}»` : part)).join(''),
      });
  }
  parser?.close();
  return { candidates, offered: offered.length, findings };
}
