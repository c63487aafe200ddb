import { join, resolve } from 'node:path';
import { version } from '../package.json';

export const TARGET = `${process.platform}-${process.arch}`;
export const SLIM_VSIX = join(resolve(__dirname, '..'), `pushdown-${version}-${TARGET}-slim.vsix`);
export const VSIX = join(resolve(__dirname, '..'), `pushdown-${version}-${TARGET}.vsix`);
