/** Conventions that Python and JavaScript are read by alike, since programmers carry them from one to the other. */
import type { Channel, FlowDescription, Keywords } from '../src/analysis/lowering';
import type { Writing } from '../src/languages/writing';
import { words } from './tree';

/** In characters, of what a prompt shows of a variable's value and of a definition's header. */
export const LONGEST_VALUE = 60;
export const LONGEST_HEADER = 200;

/** The message of an error that only stands where code is still to come. */
export const NOT_IMPLEMENTED =
  /^\W*(todo\b\s*([^\w\s]|$)|todo implement|([\w.]+(\(\))?:? )?(is |has )?(not (yet )?(been )?(implemented)|unimplemented)|implement me|not supported yet)/i;

export const WRITING_CONVENTIONS = {
  memberSigns: ['.'],
  stopWords: words('def self thi function const export the and clas for'),
  isConstant: (name) => name === name.toUpperCase() || name.startsWith('__'),
  isDecorator: (statement) => statement.startsWith('@'),
  docstringDetails: /\n\s*(>>>|(for )?examples?\b|args:|parameters\b|returns:|:param|@\w)/i,
} satisfies Partial<Writing>;

/** Finds names by pairs of patterns: one for a kind of declaration, and one that captures the names in it. */
export function namesByPatterns(...pairs: [declaration: string, names: string][]): (text: string) => string[] {
  const patterns = pairs.map(([declaration, names]) => [new RegExp(declaration, 'u'), new RegExp(names, 'gmu')]);
  return (text) =>
    patterns.flatMap(([declaration, names]) =>
      declaration.test(text) ? [...text.matchAll(names)].map(([, name]) => name) : [],
    );
}

export const NAME_CONVENTIONS = {
  not: '!',
  readsAll: words('eval'),
  object: 'this',
  undescribed: words('self cls this _'),
  noValue: words('None null undefined'),
} satisfies Partial<Keywords>;

/** For each channel: the pattern of its calls' full names, and that of the end of a method's name, in any case. */
export type ChannelPatterns = Partial<Record<Channel, [names: string, methods?: string]>>;

export function channelsOf(patterns: ChannelPatterns): FlowDescription['channels'] {
  const entries = Object.entries(patterns).map(([channel, [names, methods]]) => {
    const [named, method] = [new RegExp(`^(${names})$`), methods && new RegExp(`^(?=\\.).*(${methods})$`, 'i')];
    return [channel, { test: (callee: string) => named.test(callee) || (!!method && method.test(callee)) }];
  });
  return Object.fromEntries(entries) as FlowDescription['channels'];
}
