/** Lua's and Python 2's own compilers. `LUAC` and `PYTHON2` name them. */
import { spawnSync } from 'node:child_process';

const LUAC = process.env.LUAC || 'luac5.4';
const PYTHON2 = process.env.PYTHON2 || 'python2.7';

/** For a test's `skip` option. A judge that is named must run, so that CI cannot lose one without a word. */
export const withoutLua = !process.env.LUAC && spawnSync(LUAC, ['-v']).status !== 0 && `needs ${LUAC}`;
export const withoutPython2 =
  !process.env.PYTHON2 && spawnSync(PYTHON2, ['-c', 'print 1']).status !== 0 && `needs ${PYTHON2}`;

export const luaParses = (texts: string[]) =>
  texts.map((input) => spawnSync(LUAC, ['-p', '-'], { input }).status === 0);

const PARSES = `
import ast, json, sys
def parses(text):
    try: return bool(ast.parse(text.encode('utf8')))
    except Exception: return False
print json.dumps(map(parses, json.load(sys.stdin)))`;

const python2 = (code: string, input = '') =>
  spawnSync(PYTHON2, ['-c', code], { input, encoding: 'utf8', maxBuffer: 1 << 30 }).stdout.trim();

export const python2Parses = (texts: string[]): boolean[] => JSON.parse(python2(PARSES, JSON.stringify(texts)));
export const python2Library = () => python2('import os; print os.path.dirname(os.__file__)');
