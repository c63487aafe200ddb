import { join, resolve } from 'node:path';
import { version } from '../package.json';

/** The platforms for which ONNX Runtime has a binary. A `universal` package serves all others, with WASM alone. */
export const NATIVE_TARGETS = ['linux-x64', 'linux-arm64', 'darwin-arm64', 'win32-x64', 'win32-arm64'];
export const TARGETS = [...NATIVE_TARGETS, 'universal'];
export const OWN_TARGET = NATIVE_TARGETS.find((one) => one === `${process.platform}-${process.arch}`) ?? 'universal';

export const vsixPath = (target: string, slim = false) =>
  join(resolve(__dirname, '..'), `pushdown-${version}-${target}${slim ? '-slim' : ''}.vsix`);
export const VSIX = vsixPath(OWN_TARGET);
