import { join, resolve } from 'node:path';
import { version } from '../package.json';

export const TARGET = `${process.platform}-${process.arch}`;
export const VSIX = join(resolve(__dirname, '..'), `pushdown-${version}-${TARGET}.vsix`);
