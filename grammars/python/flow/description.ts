/** Python, as the flow graphs need it. */
import type { FlowDescription } from '../../../src/analysis/lowering';
import type { Ending } from '../../../src/analysis/program';
import { NAME_CONVENTIONS } from '../../conventions';
import { isBuiltIn } from '../names';
import { DEFINITION } from '../outline';
import { read } from './reading';
import { Statements } from './statements';

/** Calls by their full names. */
const EXTERNAL = new RegExp(
  `^(${[
    'open|print|input|io\\.open|pprint\\.pp(rint)?|getpass\\.\\w+|warnings\\.warn|time\\.(time|sleep)|datetime\\.\\w+\\.(now|today)',
    '(requests|httpx|aiohttp|urllib\\.request|http\\.client|socket|smtplib|ftplib|subprocess|shutil|tempfile|glob|logging)\\..+',
    '(sqlite3|psycopg2?|pymysql|pymongo|redis|boto3|shelve|webbrowser)\\..+|(json|pickle|marshal|tomllib)\\.(load|dump)',
    'sys\\.std\\w+\\..+|os\\.environ\\..+|os\\.path\\.(exists|is(file|dir|link)|get\\w+)|pandas\\.read_\\w+',
    'os\\.(getenv|getcwd|chdir|system|popen|listdir|scandir|walk|l?stat|remove|unlink|rename|replace|mkdir|makedirs|rmdir|chmod|open|read|write|kill)',
  ].join('|')})$`,
);
/** Methods, of any object or of one whose name tells what it is. */
const EXTERNAL_METHOD = new RegExp(
  [
    '\\.(read(lines?|_text|_bytes)?|write(lines|rows?|_text|_bytes)?|open|unlink|mkdir|iterdir|to_(csv|sql))$',
    '\\.(execute(many|script)?|fetch(one|many|all)|commit|rollback|cursor|sendall|recv|urlopen)$',
    '(session|client|http)\\.(get|post|put|patch|delete|request|query)$',
    '(log|logger)\\.(debug|info|warning|error|exception|critical)$',
    '(sock|socket)\\.(send|connect|accept)$',
  ].join('|'),
  'i',
);

export const flow: FlowDescription = {
  grammar: 'python',
  keywords: { ...NAME_CONVENTIONS, raise: 'raise', handle: 'match' },
  read,
  describe(root, lowering) {
    lowering.scope.body = new Statements(lowering).body(root, lowering.scope);
  },
  standIn(line, opensBlock) {
    if (!opensBlock) return 'pass';
    const definition = DEFINITION.exec(line);
    if (definition) return `${definition[1]} ${definition[2]}():`;
    const word = /^\w*/.exec(line)![0];
    if (['else', 'try', 'finally'].includes(word)) return `${word}:`;
    if (word === 'for') return 'while _:';
    return ['elif', 'except', 'while', 'with', 'match', 'case'].includes(word) ? `${word} _:` : 'if _:';
  },
  isBuiltIn,
  isExternal: (callee) => (callee.startsWith('.') ? EXTERNAL_METHOD : EXTERNAL).test(callee),
  endings: new Map<string, Ending>([
    ...['sys.exit', 'exit', 'quit', 'builtins.exit', 'builtins.quit'].map(
      (name) => [name, { raises: 'SystemExit' }] as const,
    ),
    ['os._exit', 'halts'],
    ['os.abort', 'halts'],
  ]),
};
