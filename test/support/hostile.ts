/** The final check under hostile candidates at odd cursors, with no model. Each language's own parser is the judge. */
import { contextAt } from '../../src/documents/cursor-context';
import { finalCheck } from '../../src/documents/final-check';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { cursorAt } from '../../src/documents/site';
import type { Edit } from '../../src/documents/stop-gate';
import type { Random } from '../../train/random';
import { languages } from './automaton';
import { python2Errors } from './compilers';
import { compileErrors, pythonVersion } from './python';
import { moduleError } from './script';
import { structureJudge, type Span, type Structure } from './structure';

let judgedPython: string | undefined;

/** The final check at a cursor; null if no request is answered there. */
export function finalCheckAt(
  language: string,
  before: string,
  after: string,
  open = new OpenDocument(languages.get(language), ''),
) {
  const read = open.language.preprocess?.(before + after, before.length) ?? before + after;
  open.replaceWith(read);
  const context = contextAt(open, cursorAt(open.document, positionAfter(before)), {
    version: language === 'python' ? (judgedPython ??= `3.${pythonVersion() % 100}`) : '999.0',
  });
  if (typeof context === 'string' || context.parserState.length === 0) return null;
  return { gate: context.gate, passes: (edit: Edit) => finalCheck(context, edit) !== null };
}

const CANDIDATES_PER_CURSOR = 25;
const words = (text: string) => text.split('¦').map((word) => word.replaceAll('⏎', '\n'));
const COMMON = `x¦x¦1¦ ¦⏎¦⏎¦(¦)¦[¦]¦{¦}¦"¦'¦\\¦,¦.¦:¦;¦ = ¦ + ¦-¦*¦/¦<¦>¦x)¦(x)¦[x]¦x,¦f(¦"x"¦break¦return¦return x¦x = ¦else`;
const PYTHON = `#¦"""¦'''¦f"{¦if x:¦try:¦else:¦except:¦finally:¦def f():¦async ¦class A:¦for x in y:¦while x:¦with x:¦lambda: ¦yield¦await x¦continue¦global x¦nonlocal x¦import os¦from x import *¦*x¦**x¦x=1¦ := ¦ as x¦ for x in y¦⏎    ¦@x¦del x¦x: int¦self¦None¦ += `;
const SCRIPT = `\`¦\${¦/*¦*/¦//¦ => ¦() => {¦})¦});¦} else {¦if (x) ¦if (x) {¦function f() {¦function ¦class A {¦async ¦await ¦yield ¦const x = ¦let x¦var x¦export ¦export default ¦import x from "x"¦"use strict";¦static ¦get ¦new ¦#x¦this.¦super.x¦continue¦x: ¦for (;;) ¦<a>¦</a>¦/>¦?¦++¦ in ¦...¦delete x¦arguments¦eval¦package¦case 1:¦default:¦ as ¦@x `;
const LUA = `--¦[[¦]]¦--[[¦ end¦ end ¦ do ¦ then ¦if x then ¦function f() ¦function() ¦while x do ¦repeat ¦until x¦local x¦local x <const> = 1¦goto x¦::x::¦...¦ .. ¦\\999¦ and `;
const GO = `\`¦/*¦*/¦//¦/*⏎*/¦//line a:¦ := ¦ <- ¦++¦&¦~¦ | ¦...¦x: ¦x{¦{}¦[]x¦[x any]¦.(type)¦func¦func() ¦func() {¦}()¦})¦if x ¦if x {¦} else {¦for ¦range ¦switch ¦select {¦case x:¦default:¦go ¦defer ¦var x ¦const ¦type x ¦struct {¦interface {¦map[x]¦chan ¦import "x"¦package x¦0x¦1e`;
const BRACES = `/*¦*/¦//¦ -> ¦ => ¦::¦?¦++¦@x ¦<x>¦if (x) ¦if (x) {¦} else {¦})¦});¦for (;;) ¦while ¦case 1:¦default¦new ¦new x()¦static ¦public ¦int x¦void f() {}¦class A {¦try {¦throw ¦this¦"""¦99999999999¦x();`;
const CSHARP = `$"{¦@"¦#if x¦var ¦ is ¦ as ¦await ¦ref ¦out ¦using x;¦namespace x;¦[x] ¦ switch {¦get; ¦yield ¦?.¦!`;
const RUST = `/*¦*/¦//¦///¦//!¦ -> ¦ => ¦::¦?¦&¦|¦!¦#[x]¦#![x]¦'a¦r#"¦<x>¦..¦if x {¦if let x = ¦} else {¦match x {¦loop ¦let ¦let x = ¦mut ¦pub ¦fn f() {}¦impl ¦dyn ¦ as ¦self¦x!¦x {}¦|x| ¦unsafe ¦async ¦.await¦0x`;
const FRAGMENTS: Record<string, string[]> = {
  python: words(`${COMMON}¦${PYTHON}`),
  python2: words(`${COMMON}¦${PYTHON}¦print ¦exec x¦\`¦é`),
  lua: words(`${COMMON}¦${LUA}`),
  go: words(`${COMMON}¦${GO}`),
  java: words(`${COMMON}¦${BRACES}¦final ¦var ¦ instanceof ¦import x.y;¦yield ¦_`),
  csharp: words(`${COMMON}¦${BRACES}¦${CSHARP}`),
  rust: words(`${COMMON}¦${RUST}`),
  json: words(`${COMMON}¦true¦"a": ¦}, {¦], [¦", "`),
  script: words(`${COMMON}¦${SCRIPT}`),
};

/** A valid text with a stretch of one line cut out, of which some closers may be left. */
interface Cut {
  text: string;
  from: number;
  to: number;
  left: string;
}

function cutFrom(text: string, { texts = [] }: Structure, random: Random): Cut {
  const within = texts.length && random.below(4) === 0 ? random.pick(texts) : [0, text.length];
  let from = within[0] + random.below(within[1] - within[0] + 1);
  const [start, end] = [text.lastIndexOf('\n', from - 1) + 1, `${text}\n`.indexOf('\n', from)];
  const indented = start + /^[ \t]*/.exec(text.slice(start, end))![0].length;
  switch (random.below(7)) {
    case 0:
      return { text: `${text.slice(0, indented)}\n${text.slice(start)}`, from: indented, to: indented, left: '' };
    case 1:
      from = random.pick([end, indented, from]);
      return { text, from, to: from, left: '' };
    case 2:
      return { text, from, to: from, left: '' };
    case 3:
      return { text, from, to: from + random.below(end - from + 1), left: '' };
    case 4:
      return { text, from, to: end, left: unopenedClosers(text.slice(from, end)) };
    default:
      return { text, from: random.below(3) ? from : indented, to: end, left: '' };
  }
}

function unopenedClosers(text: string) {
  let brackets = text.replace(/[^()[\]{}]/g, '');
  for (let last = ''; last !== brackets;) [last, brackets] = [brackets, brackets.replace(/\(\)|\[\]|\{\}/g, '')];
  return /^[)\]}]*/.exec(brackets)![0];
}

function candidateFor({ text, from, to }: Cut, others: string[], fragments: string[], random: Random) {
  const truth = text.slice(from, to);
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', from - 1) + 1))![0];
  const piece = (source: string) => {
    const at = random.below(source.length);
    if (random.below(2)) return source.substr(at, 1 + random.below(40));
    const lines = source.substr(random.below(2) ? at : source.lastIndexOf('\n', at) + 1, 400).split('\n');
    return lines
      .slice(0, random.pick([1, 1, 1, 2, 4]))
      .join('\n')
      .trim();
  };
  const part = () =>
    random.pick([
      () => truth,
      () => truth.slice(0, random.below(truth.length)),
      () => truth.slice(random.below(truth.length)),
      () => text.slice(from, to + random.below(80)),
      () => piece(text),
      () => piece(random.pick(others)),
      () => random.pick(fragments).replace('\n', `\n${margin}`),
      () => random.pick(fragments),
      () => random.pick(fragments),
    ])();
  const at = random.below(truth.length + 1);
  if (random.below(5) === 0) return truth.slice(0, at) + part() + truth.slice(at);
  return Array.from({ length: random.pick([1, 1, 2, 2, 3]) }, part).join('');
}

const inText = (spans: Span[], offset: number) => spans.some(([start, end]) => start <= offset && offset < end);

/** What is wrong with `result`, which is `cut` with something else written in it; null if nothing is. */
function faultOf(cut: Cut, original: Structure, result: string, structure: Structure | null) {
  if (!structure) return 'does not parse';
  if (!original.statements || !structure.statements) return null;
  const { text, from, to } = cut;
  const shift = result.length - text.length;
  const [lineStart, lineEnd] = [text.lastIndexOf('\n', from - 1) + 1, `${text}\n`.indexOf('\n', to)];
  const has = ([start, end]: Span) => structure.statements!.some((other) => other[0] === start && other[1] === end);
  const marginAt = (offset: number) =>
    /^[ \t]*/.exec(result.slice(result.lastIndexOf('\n', offset - 1) + 1))![0].length;
  const head = text.slice(lineStart, from);
  const lastLine = result
    .slice(from, to + shift)
    .split('\n')
    .at(-1)!;

  // A line that is indented under a statement may go on with it, and so may one that the user has begun with a sign.
  const goesOn = (start: number) => marginAt(start) < marginAt(from) || /^\s*[^\s\w]/.test(head);
  if (original.statements.some(([start, end]) => end < lineStart && !goesOn(start) && !has([start, end])))
    return 'changes a statement above';

  // A header that the user's own text leaves open takes the statement below, as does a decorator.
  const takesNext =
    /^\s*[^\s/]/.test(result.slice(to + shift, lineEnd + shift)) || cut.left !== '' || /(^|\s)@/.test(head + lastLine);
  const below = original.starts!.filter((start) => start > lineEnd).sort((a, b) => a - b);
  // The cut itself may have taken a comment's or a string's end away, or the start of a template's field.
  const lostEnd = original.texts!.some(
    ([start, end]) => text.startsWith('/*', start) && start < from && from < end && end <= to,
  );
  const inTemplate = inText(original.texts!, from - 1) || text[from - 1] === '`';
  const cutsFieldStart = from < to && text.startsWith('${', from - 1);
  const lostField = cutsFieldStart || (inTemplate ? /\$\{/ : /\$\{[^}]*$/).test(text.slice(from, to));
  const wasHidden =
    lostEnd || lostField || (from < to && inText(original.texts!, from) && inText(structure.texts!, below[0] + shift));
  const isLost = (start: number) => !structure.starts!.includes(start + shift);
  const isUnder = (start: number) => marginAt(start + shift) > marginAt(to + shift);
  if (
    below.length &&
    isLost(below[0]) &&
    !takesNext &&
    !isUnder(below[0]) &&
    !wasHidden &&
    !/\S/.test(text.slice(lineEnd, below[0]))
  )
    return 'changes a statement below';

  const firstKept = from === to ? to + /^[\s)\]}"'`]*/.exec(text.slice(to, lineEnd))![0].length : lineEnd;
  for (const { index } of text.slice(firstKept, lineEnd + 300).matchAll(/\b\w/g)) {
    const offset = firstKept + index;
    if (!inText(original.texts!, offset) && inText(structure.texts!, offset + shift) && !wasHidden) return 'hides code';
  }
  return null;
}

export interface Finding {
  fault: string;
  before: string;
  after: string;
  edit: Edit;
}

/** `sources` must have no characters beyond the first plane, since CPython counts those once. */
export async function attackFinalCheck(language: string, sources: string[], candidates: number, random: Random) {
  const { judge, close } = structureJudge(language);
  const fragments = FRAGMENTS[language] ?? FRAGMENTS.script;
  const open = new OpenDocument(languages.get(language), '');
  const totals = { cursors: 0, candidates: 0, passed: 0, truths: 0, truthsRefused: 0 };
  const [findings, refusals]: Finding[][] = [[], []];
  while (totals.candidates < candidates) {
    const source = random.pick(sources);
    const [whole] = await judge([source]);
    for (let round = 0; whole && !whole.unfinished && round < 8; round++) {
      const cut = cutFrom(source, whole, random);
      const [before, after] = [cut.text.slice(0, cut.from), cut.left + cut.text.slice(cut.to)];
      const [original] = cut.text === source ? [whole] : await judge([cut.text]);
      if (!original) continue;
      const seen = random.below(5) === 0 ? withErrors(cut, before, after, original, random) : { before, after };
      const check = finalCheckAt(language, seen.before, seen.after, open);
      if (!check) continue;
      const hasOthers = seen.before + seen.after !== before + after;
      totals.cursors++;
      const truth = { text: cut.text.slice(cut.from, cut.to), replace: cut.left.length };
      totals.truths += Number(truth.text !== '');
      if (truth.text && !check.passes(truth)) {
        totals.truthsRefused++;
        refusals.push({ fault: 'refuses the true text', ...seen, edit: truth });
      }
      const edits = Array.from({ length: CANDIDATES_PER_CURSOR }, () => ({
        text: candidateFor(cut, sources, fragments, random),
        replace: random.pick([0, cut.left.length, random.below(check.gate.replaceable + 1)]),
      })).filter(({ text }) => text !== '');
      totals.candidates += edits.length;
      const passed = edits.filter(check.passes);
      totals.passed += passed.length;
      const results = passed.map(({ text, replace }) => before + text + after.slice(replace));
      const structures = await judge(results);
      for (const [index, edit] of passed.entries()) {
        const mayWait = !structures[index] && check.gate.judge(edit) === 'unfinished';
        // Python 2 does not say which lines are missing. Its joiner is Python 3's, which is judged on that.
        if (mayWait && language === 'python2') continue;
        const supplied = mayWait ? await judge(withMissingLines(language, results[index], cut)) : [];
        if (supplied.some(Boolean)) continue;
        if (!structures[index] && isOldError(language, before + after, results[index], edit, cut, hasOthers)) continue;
        const fault = faultOf(cut, original, results[index], structures[index]);
        // White space is not at fault for statements that the cut has joined.
        const [unedited] = fault && !edit.text.trim() ? await judge([before + after]) : [];
        if (fault && !(unedited && faultOf(cut, original, before + after, unedited) === fault))
          findings.push({
            fault: hasOthers ? `${fault}, with errors elsewhere` : fault,
            ...seen,
            edit,
          });
      }
    }
  }
  close();
  return { ...totals, findings, refusals };
}

const ERRORS = ['total = = 1', 'print(a b)', 'name = "unterminated', 'values = [1, 2', 'result = ;', 'report(first, ;'];

/** With a broken statement above the cursor's, below it, or both. What passes is judged without them. */
function withErrors(
  { text, from, to }: Cut,
  before: string,
  after: string,
  { starts = [] }: Structure,
  random: Random,
) {
  const lineStarts = starts.filter(
    (start) => /(^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 100), start)) && /\w/.test(text[start]),
  );
  const plant = (part: string, shift: number, places: number[]) => {
    if (places.length === 0 || random.below(3) === 0) return part;
    const at = random.pick(places) + shift;
    return `${part.slice(0, at)}${random.pick(ERRORS)}\n${/[ \t]*$/.exec(part.slice(0, at))![0]}${part.slice(at)}`;
  };
  const [above, below] = [lineStarts.filter((start) => start < from), lineStarts.filter((start) => start > to)].map(
    (all) => all.sort((a, b) => a - b),
  );
  return {
    before: plant(before, 0, above.slice(0, -1)),
    after: plant(after, after.length - text.length, below.slice(1)),
  };
}

/** Whether the only error is one that the cut itself made far away, as by removing a declaration that others need. */
function isOldError(language: string, unedited: string, result: string, { text }: Edit, cut: Cut, hasOthers: boolean) {
  if (cut.from === cut.to) return false;
  if (language.startsWith('python')) {
    const [before, after] = (language === 'python' ? compileErrors : python2Errors)([unedited, result]);
    const [, word] = /\b(nonlocal|return|yield|await|break|continue)\b/.exec(after ?? '') ?? [];
    return before === after && word !== undefined && !text.includes(word);
  }
  // No suggestion writes a directive, so one that has lost its partner stays so.
  if (language === 'csharp') return /^\s*#(if|endif|region|endregion)\b/.test(cut.text.slice(cut.from, cut.to));
  if (language !== 'javascript') return false;
  if (text.trim() === '') return true;
  const error = moduleError(result)!;
  const name = /'#?(.*)'/.exec(error)?.[1];
  const isUndeclared = /must be declared|is not defined/.test(error) && !text.split(/\W/).includes(name!);
  // Among other errors, a body is not held against a header that was cut out and written otherwise.
  const lostHeader = hasOthers && /super|await|yield|return/.test(error) && !/super|await|yield|return/.test(text);
  return isUndeclared || lostHeader || (!/^Un(expected|terminated)/.test(error) && error === moduleError(unedited));
}

/** The text with each of the endings that the promise lets wait: a body, a handler, or the closer of the user's block. */
function withMissingLines(language: string, result: string, { text, to }: Cut) {
  const lineEnd = `${text}\n`.indexOf('\n', to) + result.length - text.length;
  if (language === 'python' || language === 'json') return [];
  const endings = language === 'lua' ? ['\nend', '\nuntil x'] : [' {}', '\n{}', '\n}', '\n})'];
  return endings.map((ending) => result.slice(0, lineEnd) + ending + result.slice(lineEnd));
}

export const describeFinding = ({ fault, before, after, edit }: Finding) =>
  `${fault}: ${JSON.stringify(`${before.slice(-90)}«${edit.text}»${after.slice(edit.replace, edit.replace + 90)}`)}`;

/** As people write who leave the semicolons out. */
export const withoutSemicolons = (text: string) => text.replace(/;$(?!\s*[([`+\-/<*])/gm, '');
