/** Many texts through one run of Lua's or Python 2's compiler, errors of scope included. */
import { spawnSync } from 'node:child_process';

const LUA = (process.env.LUAC ?? 'luac5.4').replace(/luac(?!.*luac)/, 'lua');
const PYTHON2 = process.env.PYTHON2 ?? 'python2.7';

const LOADS = `for text in io.read('a'):gmatch('(.-)\\0') do print(load((text:gsub('^#', '--'))) and '' or 'error') end`;
const COMPILES = `
import sys, warnings
warnings.simplefilter('ignore')
for text in sys.stdin.read().split('\\0')[:-1]:
    try: compile(text, 'judged', 'exec', 0, 1); print
    except Exception as error: print repr(error.args[:1])`;

/** A text without an error gets ''. */
function errors(program: string, args: string[], texts: string[]) {
  const { stdout } = spawnSync(program, args, { input: texts.map((text) => `${text}\0`).join(''), encoding: 'utf8' });
  return stdout.split(/\r?\n/).slice(0, -1);
}

export const luaParses = (texts: string[]) => errors(LUA, ['-e', LOADS], texts).map((error) => !error);
export const python2Errors = (texts: string[]) => errors(PYTHON2, ['-c', COMPILES], texts);
export const python2Compiles = (texts: string[]) => python2Errors(texts).map((error) => !error);
