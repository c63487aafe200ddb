/** Many texts through one run of Lua's or Python 2's compiler, errors of scope included. */
import { spawnSync } from 'node:child_process';

const LUA = (process.env.LUAC ?? 'luac5.4').replace(/luac(?!.*luac)/, 'lua');
const PYTHON2 = process.env.PYTHON2 ?? 'python2.7';

const LOADS = `for text in io.read('a'):gmatch('(.-)\\0') do io.write(load((text:gsub('^#', '--'))) and 1 or 0) end`;
const COMPILES = `
import sys, warnings
warnings.simplefilter('ignore')
for text in sys.stdin.read().split('\\0')[:-1]:
    try: compile(text, 'judged', 'exec', 0, 1); sys.stdout.write('1')
    except Exception: sys.stdout.write('0')`;

function verdicts(program: string, args: string[], texts: string[]) {
  const { stdout } = spawnSync(program, args, { input: texts.map((text) => `${text}\0`).join(''), encoding: 'utf8' });
  return [...stdout].map((digit) => digit === '1');
}

export const luaParses = (texts: string[]) => verdicts(LUA, ['-e', LOADS], texts);
export const python2Compiles = (texts: string[]) => verdicts(PYTHON2, ['-c', COMPILES], texts);
