import type { Declaration } from '../../src/languages/definition';
import { addsEarlyError } from './early-errors';

export const python2: Declaration = { id: 'python2', grammar: ['python2'], addsEarlyError };
