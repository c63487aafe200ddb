/** Short files derived from a grammar's own rules. They reach the syntax that real files seldom have. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Productions, type GrammarSymbol, type Production } from '../../src/syntax/grammar/productions';
import { parseGrammar, type Expression, type GrammarSyntax } from '../../src/syntax/grammar/syntax';
import { bodyOf } from '../../src/syntax/grammar/templates';
import type { Random } from '../../train/random';
import { languages } from './automaton';
import { finalCheckAt } from './hostile';
import { ROOT } from './paths';
import { structureJudge } from './structure';

/** The tokens that the layout makes, and the usual names. */
const SAMPLES = {
  END: [''],
  AUTOMATIC_SEMICOLON: ['\n'],
  OMITTED_SEMICOLON: ['\n'],
  LINE_END: ['\n'],
  INDENT: ['→'],
  DEDENT: ['←'],
  NAME: ['a', 'a', 'b', 'C'],
  JSX_NAME: ['a'],
  PATTERN_NAME: ['a', 'b'],
  PRIVATE_NAME: ['#a'],
  LIFETIME: ["'a"],
};
const CHARACTERS = [
  ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index)),
  ...'\n\t\u00a0\u2028é变',
];

/** Names that mean something in some places, besides a grammar's soft keywords. */
const SPECIAL_NAMES = {
  javascript: 'arguments eval constructor prototype __proto__ undefined package',
  python: '__debug__ __future__ annotations',
  python2: '__debug__ __future__ print_function',
  lua: '_ENV const close',
  go: '_',
};

/** With the indentation that the arrows stand for. */
function textOf(tokens: string[]) {
  let depth = 0;
  return tokens
    .join('')
    .replace(/\n[ →←]*/g, (space) => {
      depth += space.split('→').length - space.split('←').length;
      return `\n${' '.repeat(Math.max(0, depth))}`;
    })
    .trim();
}

/** A random text of a token's definition. */
function speller(syntax: GrammarSyntax, random: Random) {
  const spell = (one: Expression): string => {
    switch (one.kind) {
      case 'literal':
        return one.text;
      case 'class': {
        const pattern = new RegExp(one.source, 'u');
        return random.pick(CHARACTERS.filter((character) => pattern.test(character))) ?? '';
      }
      case 'name':
        return spell(bodyOf(syntax, one));
      case 'sequence':
        return one.parts.map(spell).join('');
      case 'choice':
        return one.parts.length ? spell(random.pick(one.parts)) : '';
      case 'optional':
        return random.below(2) ? spell(one.body) : '';
      case 'repeat':
        return Array.from({ length: random.pick([1, 1, 2, 4]) }, () => spell(one.body)).join('');
      default:
        return spell(one.body);
    }
  };
  return spell;
}

/** Gives the tokens of a file, each with the space before it. The automaton may still refuse them, as for a `@not`. */
export function deriver(language: string, random: Random) {
  const [folder, ...flags] = languages.get(language).grammar;
  const syntax = parseGrammar(readFileSync(join(ROOT, 'grammars', folder, `${folder}.grammar`), 'utf8'), flags);
  const { all } = new Productions(syntax, syntax.directives.get('start')![0], []);
  const [rules, uses] = [new Map<GrammarSymbol, Production[]>(), new Map<GrammarSymbol, [Production, number][]>()];
  for (const one of all) {
    rules.set(one.rule, [...(rules.get(one.rule) ?? []), one]);
    one.slots.forEach(({ symbol }, at) => uses.set(symbol, [...(uses.get(symbol) ?? []), [one, at]]));
  }
  // The fewest tokens within a symbol, and around it. A step costs a little too, so that no rule is its own shortest way.
  const [within, around] = [new Map<GrammarSymbol, number>(), new Map([[all[0].rule, 0]])];
  const lengthOf = (symbol: GrammarSymbol) => (symbol.token ? 1 : (within.get(symbol) ?? Infinity));
  const size = ({ slots }: Production) => slots.reduce((sum, { symbol }) => sum + lengthOf(symbol), 0.01);
  const cost = ([one, at]: [Production, number]) =>
    (around.get(one.rule) ?? Infinity) + size(one) - lengthOf(one.slots[at].symbol);
  for (const [known, lists, measure] of [
    [within, rules, size],
    [around, uses, cost],
  ] as const) {
    for (let changed = true; changed;) {
      changed = false;
      for (const [symbol, list] of lists) {
        const least = Math.min(...list.map(measure));
        if (least < (known.get(symbol) ?? Infinity)) changed = !!known.set(symbol, least);
      }
    }
  }
  /** The shortest, or now and then one that is a little longer. */
  const choose = <Item>(items: Item[], measure: (item: Item) => number, isFree: boolean) => {
    const scores = items.map((item) => measure(item) * (isFree ? random.fraction() : 1));
    const least = Math.min(...scores);
    return random.pick(items.filter((_, index) => scores[index] === least));
  };
  const special = [
    ...(syntax.directives.get('soft') ?? []).map((word) => word.text),
    ...(SPECIAL_NAMES[folder]?.split(' ') ?? []),
  ];
  const spell = speller(syntax, random);
  const sampleOf = ({ name, token }: GrammarSymbol) => {
    const isUnusual = /NAME|LIFETIME/.test(name) && random.below(12) === 0;
    if (isUnusual && name === 'NAME' && special.length && random.below(4)) return random.pick(special);
    return token!.kind === 'name' && SAMPLES[name] && !isUnusual ? random.pick(SAMPLES[name]) : spell(token!);
  };
  const expand = (symbol: GrammarSymbol, depth: number): string[] => {
    if (!symbol.token) {
      const isFree = random.fraction() < 0.5 / (1 + depth / 3);
      return choose(rules.get(symbol)!, size, isFree).slots.flatMap((slot) => expand(slot.symbol, depth + 1));
    }
    const text = sampleOf(symbol);
    return [symbol.spacing === 'touching' || (/^\W/.test(text) && random.below(8) === 0) ? text : ` ${text}`];
  };
  // A template has many instances, and would otherwise crowd the other rules out.
  const names = [...new Set([...rules.keys()].map(({ name }) => name))];
  const symbols = names.map((name) => [...rules.keys()].filter((symbol) => symbol.name === name));
  return () => {
    let [one, at] = [random.pick(rules.get(random.pick(random.pick(symbols)))!), -1];
    for (let tokens: string[] = []; ; [one, at] = choose(uses.get(one.rule)!, cost, random.below(4) === 0)) {
      tokens = one.slots.flatMap(({ symbol }, index) => (index === at ? tokens : expand(symbol, 0)));
      if (one === all[0]) return tokens;
    }
  };
}

/** What is allowed in a statement depends on those around it. Each `▸` takes a derived file. */
const BLOCKS = {
  python: 'def a ( b ) : \n → ▸ ←¦async def a ( ) : \n → ▸ ←¦class a : \n → ▸ ←¦while a : \n → ▸ ←¦▸ ▸',
  python2: 'def a ( b ) : \n → ▸ ←¦class a : \n → ▸ ←¦while a : \n → ▸ ←¦▸ ▸',
  javascript:
    'function a ( b ) { ▸ }¦async function * a ( ) { ▸ }¦class a extends b { #a ; b ( ) { ▸ } }¦class a { static { ▸ } }¦a : for ( ; ; ) { ▸ }¦"use strict" ; ▸¦▸ ; export { } ;¦▸ ▸',
  lua: 'function a ( b ) ▸ end¦while a do ▸ end¦▸ ▸',
};

/** Half of the files are derived whole, and the others from a template. */
function inBlocks(derive: () => string[], language: string, random: Random) {
  const blocks: string[] = BLOCKS[languages.get(language).grammar[0]]?.split('¦') ?? ['▸ ▸'];
  const file = (depth = 0): string[] =>
    depth > 1 || random.below(2)
      ? derive()
      : random
          .pick(blocks)
          .split(/ (?!strict)/)
          .flatMap((word) => (word === '▸' ? file(depth + 1) : ` ${word}`));
  return () => file();
}

const MOST_TOKENS = 60;
const MOST_CUT_DOWN = 100;
const AT_ONCE = 200;

/** Offers derived files to the final check of an empty one. Those that pass and do not parse are given, cut down. */
export async function tryDerivations(language: string, count: number, random: Random) {
  const derive = inBlocks(deriver(language, random), language, random);
  const { judge, close } = structureJudge(language);
  const check = finalCheckAt(language, '', '')!;
  const passes = (tokens: string[]) => {
    const edit = { text: textOf(tokens), replace: 0 };
    return tokens.length <= MOST_TOKENS && check.gate.judge(edit) === 'whole' && check.passes(edit);
  };
  const faulty = async (tries: string[][]) => {
    const verdicts = await judge(tries.map((tokens) => `${textOf(tokens)}\n`));
    return tries.filter((_, index) => !verdicts[index]);
  };
  const weight = (tokens: string[]) => tokens.length * 100 + tokens.filter((token) => token !== ' a').length;
  const cutDown = async (tokens: string[]): Promise<string[]> => {
    for (let length = Math.min(12, tokens.length - 1); length >= 0; length--) {
      const tries = tokens.flatMap((_, at) => [tokens.toSpliced(at, length), tokens.toSpliced(at, length + 1, ' a')]);
      for (const one of tries)
        if (weight(one) < weight(tokens) && passes(one) && (await faulty([one])).length) return cutDown(one);
    }
    const spaced = tokens.map((token) => token.replace(/^ ?/, ' '));
    return passes(spaced) && (await faulty([spaced])).length ? spaced : tokens;
  };
  const findings: string[] = [];
  let passed = 0;
  for (let tried = 0; tried < count; tried += AT_ONCE) {
    const files = Array.from({ length: AT_ONCE }, derive).filter(passes);
    passed += files.length;
    for (const tokens of await faulty(files))
      findings.push(textOf(findings.length < MOST_CUT_DOWN ? await cutDown(tokens) : tokens));
  }
  close();
  return { passed, findings };
}
