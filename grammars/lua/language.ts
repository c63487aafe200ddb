import type { Declaration } from '../../src/languages/definition';
import { addsEarlyError } from './early-errors';

export const lua: Declaration = { id: 'lua', grammar: ['lua'], addsEarlyError };
