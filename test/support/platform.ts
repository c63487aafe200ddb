import { nodePlatform } from '../../src/platform/node';
import { ROOT } from './paths';

export const platform = nodePlatform(ROOT);
