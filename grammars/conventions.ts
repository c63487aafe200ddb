/** Conventions that Python and JavaScript are read by alike, since programmers carry them from one to the other. */
import type { Keywords } from '../src/analysis/lowering';
import type { Writing } from '../src/languages/writing';
import { words } from './tree';

/** In characters, of what a prompt shows of a variable's value and of a definition's header. */
export const LONGEST_VALUE = 60;
export const LONGEST_HEADER = 200;

export const WRITING_CONVENTIONS = {
  stopWords: words('def self thi function const export the and clas for'),
  isConstant: (name) => name === name.toUpperCase() || name.startsWith('__'),
  isDecorator: (statement) => statement.startsWith('@'),
  docstringDetails: /\n\s*(>>>|(for )?examples?\b|args:|parameters\b|returns:|:param|@\w)/i,
} satisfies Partial<Writing>;

export const NAME_CONVENTIONS = {
  object: 'this',
  undescribed: words('self cls this _'),
  noValue: words('None null undefined'),
} satisfies Partial<Keywords>;
