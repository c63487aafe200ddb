/** Python, as the flow graphs need it. */
import type { FlowDescription } from '../../../src/analysis/lowering';
import type { Ending } from '../../../src/analysis/program';
import { NAME_CONVENTIONS, channelsOf } from '../../conventions';
import { words } from '../../tree';
import { isBuiltIn } from '../names';
import { DEFINITION } from '../tokens';
import { read } from './reading';
import { Statements } from './statements';

const CHANNELS = channelsOf({
  console: [
    String.raw`print|input|pprint\.pp(rint)?|getpass\.\w+|warnings\.warn|logging\..+|sys\.std\w+\..+`,
    String.raw`(log|logger)\.(debug|info|warning|error|exception|critical)`,
  ],
  network: [
    String.raw`(requests|httpx|aiohttp|urllib\.request|http\.client|socket|smtplib|ftplib|boto3|webbrowser)\..+`,
    String.raw`\.(sendall|recv|urlopen)|(session|client|http)\.(get|post|put|patch|delete|request)|(sock|socket)\.(send|connect|accept)`,
  ],
  process: [String.raw`subprocess\..+|os\.(system|popen|kill|fork|exec\w+|spawn\w+)`],
  database: [
    String.raw`(sqlite3|psycopg2?|pymysql|pymongo|redis|shelve)\..+`,
    String.raw`\.(execute(many|script)?|fetch(one|many|all)|commit|rollback|cursor|to_sql)|(session|client)\.query`,
  ],
  file: [
    String.raw`(io\.)?open|(shutil|tempfile|glob)\..+|(json|pickle|marshal|tomllib)\.(load|dump)|pandas\.read_\w+|os\.path\.(exists|is(file|dir|link)|get\w+)|os\.(listdir|scandir|walk|l?stat|remove|unlink|rename|replace|mkdir|makedirs|rmdir|chmod|open|read|write)`,
    String.raw`\.(read(lines?|_text|_bytes)?|write(lines|rows?|_text|_bytes)?|open|unlink|mkdir|iterdir|to_csv)`,
  ],
  system: [String.raw`time\.(time|sleep)|datetime\.\w+\.(now|today)|os\.environ\..+|os\.(getenv|getcwd|chdir)`],
});

export const flow: FlowDescription = {
  grammar: 'python',
  keywords: {
    ...NAME_CONVENTIONS,
    raise: 'raise',
    handle: 'match',
    not: 'not ',
    readsAll: words('locals vars eval exec'),
  },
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
  channels: CHANNELS,
  endings: new Map<string, Ending>([
    ...['sys.exit', 'exit', 'quit', 'builtins.exit', 'builtins.quit'].map(
      (name) => [name, { raises: 'SystemExit' }] as const,
    ),
    ['os._exit', 'halts'],
    ['os.abort', 'halts'],
  ]),
};
