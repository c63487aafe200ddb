import type { Declaration } from '../../src/language/definition';

/** A model can only guess at data, so it waits to be asked. */
export const json: Declaration = { id: 'json', grammar: ['json'], onlyWhenAsked: true };
export const jsonc: Declaration = { id: 'jsonc', grammar: ['json', 'comments'], onlyWhenAsked: true };
