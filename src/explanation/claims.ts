/** Whether a model's sentence names only identifiers and constructs that the code has. */
import type { Construct } from '../analysis/program';
import type { Facts } from './request';

/** Words, and what the code must have for them to be said: one of some constructs, or some text. */
const CLAIMS: [RegExp, Construct[] | RegExp][] = [
  [/\b(loop(s|ing|ed)?|iterat(es?|ed|ing|ions?|ively)|repeatedly)\b/i, ['loop', 'comprehension', 'callback']],
  [/\bfor[- ]loop/i, /^\s*(async )?for\b/m],
  [/\bwhile[- ]loop/i, /\bwhile\b/],
  [/\b(nested|inner|outer|two) loops?/i, /\b(for|while)\b[^]*\b(for|while)\b/],
  [/\bcomprehension/i, ['comprehension']],
  [/\brecurs/i, ['recursion']],
  [/\blambda|anonymous function/i, ['lambda']],
  [/\b(rais(es?|ing)|throw(s|ing)?)\b(?!.*\bpower)/i, ['raise', 'assert']],
  [
    /\b(catch(es|ing)?|try[- /](except|catch|block)|handl\w+ (\w+ ){0,2}(exceptions?|errors?))\b/i,
    /\b(except|catch|suppress)\b/,
  ],
  [/\bexceptions?\b/i, /\b(raise|throw|except|catch|assert|exc)\b|exception|error/i],
  [/\byield(s|ing)?\b/i, ['yield']],
  [/\bgenerator\b/i, /yield|generator|\([^()]*(\([^()]*\)[^()]*)*\bfor\b/i],
  [/\b(asynchronous(ly)?|await(s|ing)?|coroutine)\b/i, /async|await|coroutine/i],
  [/\b(if[- ](else|statement)|conditional|branch(es)?)\b/i, /\b(if|match|switch)\b|branch/i],
  [/\bcontext manager|with statement/i, /\bwith\b|context|__e(nter|xit)__/i],
  [/\bassert(s|ions?)?\b/i, /assert/i],
  [/\bbreak(s|ing)? out\b/i, ['break', 'return']],
  [/\breturn(s|ing)\b/i, ['return', 'yield']],
  [/\bprint(s|ing)\b/i, /print|console|echo|stdout|stderr/i],
  [/\b(logs|logging|logger)\b/i, /log|warn/i],
  [/\bsort(s|ing|ed)\b/i, /sort|heap|bisect|order/i],
  [/\bregular expression|regex/i, /\bre\.|regex|pattern|_re\b|\.(match|search|sub|findall)\(/i],
  [/\bdecorator/i, /@|decorat|wrap/i],
  [/\bdatabase/i, /database|db|sql|cursor|execute|query|session|table|collection/i],
  [/\bfiles?\b/i, /file|open|path|read|write|dir|\bfp?\b|\bfd\b/i],
  [/\bdictionar(y|ies)\b/i, /\{|dict|map|json|\*\*|\.(get|items|keys|values|update|setdefault)\(|\w\[|Counter/i],
];

const WORD = /[\p{XID_Continue}$]+/gu;
/** Text that is written as code is: in quotes, or with marks that no English word has. */
const NAMING =
  /`[^`]*`|(?<!\w)'[^']*'(?!\w)|"[^"]*"|[\w$]+(\.[A-Za-z_][\w$]+)+|[\w$]*_[\w$]*|\b[a-z]+[A-Z]\w*|\b[A-Z][a-z]+[A-Z]\w*|\w+(?=\((?!s\)))|(?<=\b(called|named) )\w+|\w+(?= (module|library|package)\b)/g;
/** Proper names and numbers, which the docstring may give too. */
const MENTIONING = /(?<=\s)[A-Z]\w+|\b\d+\b/g;
const ALWAYS_TRUE =
  /^(True|False|None|Python|JavaScript|TypeScript|true|false|Boolean|the|an?|same|given|current|specified|with|by|when|on|in|from|to|for|if)$/;

/** What the sentence names and the code lacks; null if there is nothing. */
export function absentFrom({ name, code, docstring, constructs }: Facts, sentence: string): string | null {
  const words = new Set(`${name} ${code}`.match(WORD));
  const named = (sentence.match(NAMING) ?? []).flatMap((text) => text.match(WORD) ?? []);
  const lowered = `${name} ${code} ${docstring}`.toLowerCase();
  // The docstring spells `OpenAI`, and the code has `openai_key`.
  const isProperName = (word: string): boolean =>
    /^[A-Z]/.test(word) &&
    docstring.includes(word) &&
    code
      .toLowerCase()
      .split(/[^a-z\d]/)
      .includes(word.toLowerCase());
  const stranger =
    named.find((word) => !words.has(word) && !isProperName(word) && !ALWAYS_TRUE.test(word)) ??
    sentence
      .match(MENTIONING)
      ?.find((word) => !lowered.includes(word.toLowerCase().replace(/s$/, '')) && !ALWAYS_TRUE.test(word));
  if (stranger) return stranger;
  const tight = (text: string): string => text.replace(/\s|\(\)|['"]/g, '');
  const misquoted = sentence
    .split('`')
    .find((text, index) => index % 2 && !tight(`${name} ${code} None True False`).includes(tight(text)));
  if (misquoted) return misquoted;
  const english = sentence.replace(/`[^`]*`/g, '');
  const has = (needed: Construct[] | RegExp): boolean =>
    Array.isArray(needed) ? needed.some((one) => constructs.includes(one)) : needed.test(code);
  return CLAIMS.map(([claim, needed]) => (has(needed) ? undefined : claim.exec(english)?.[0])).find(Boolean) ?? null;
}

const FILLERS = /^(the|this|that|and|for|its|with|from|given|function|method|code|return|does)$/;

/** Whether a summary has at least two words of its own. */
export function saysMoreThan(name: string, summary: string): boolean {
  const words = (summary.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.replace(/s$/, ''));
  return words.filter((word) => !FILLERS.test(word) && !name.toLowerCase().includes(word)).length >= 2;
}
