/** Rust, as generation from a comment needs it. */
import { IN_MARKDOWN } from '../braces/writing/documenting';
import { NAME, libraryOf, pattern, writingOf } from '../braces/writing/writing';
import { namesByPatterns } from '../conventions';
import { importsIn } from './imports';

const LIBRARY = libraryOf({
  std: 'env fmt fs io mem process thread',
  'std::cell': 'Cell RefCell',
  'std::cmp': 'Reverse',
  'std::collections': 'BTreeMap BTreeSet BinaryHeap HashMap HashSet VecDeque',
  'std::fs': 'File OpenOptions',
  'std::io': 'BufReader BufWriter',
  'std::path': 'Path PathBuf',
  'std::rc': 'Rc',
  'std::sync': 'Arc Mutex RwLock',
  'std::time': 'Duration Instant SystemTime',
});
const MODIFIERS = String.raw`^(?:pub(?:\([^()]*\))?\s+)?(?:(?:const|async|unsafe|default|extern(?:\s+"\w+")?)\s+)*`;

const code = {
  scores: `fn read_scores(text: &str) -> Vec<u32> {
    let mut scores = Vec::new();
    for line in text.lines() {
        if let Ok(score) = line.parse() {
            scores.push(score);
        }
    }
    scores
}`,
  room: 'struct Room { seats: usize, guests: Vec<String> }',
  roomHeader: 'impl Room {',
  book: `    fn book(&mut self, guest: String) -> bool {
        if self.guests.len() >= self.seats {
            return false;
        }
        self.guests.push(guest);
        true
    }
}`,
  daysHeader: 'fn warmer_days(temperatures: &[i32]) -> Vec<usize> {',
  days: `    let mut days = Vec::new();
    for day in 1..temperatures.len() {
        if temperatures[day] > temperatures[day - 1] {
            days.push(day);
        }
    }
    days
}`,
};

export const writing = writingOf({
  name: 'Rust',
  code,
  functionWord: 'fn',
  openerFor: (requirement) =>
    /^(?:\w+\s+)?an?\s+(?:\w+\s+)?(struct|enum|trait)\b/i.exec(requirement)?.[1].toLowerCase() ?? 'fn',
  receiver: 'self',
  moduleHeader: pattern(String.raw`${MODIFIERS}mod\s`),
  memberSigns: ['.', '::'],
  otherNamesOf: namesByPatterns([String.raw`${MODIFIERS}(?:trait\s|impl\b[^{]*\sfor\s)`, String.raw`\bfn\s+(${NAME})`]),
  resultWord: 'return ',
  fenceLabels: /^(rust|rs)$/i,
  fillers: ['const _: () = ();'],
  string: /\b[bc]?r(?<hashes>#*)"[^]*?"\k<hashes>|"(?:\\[^]|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'/,
  endsAt: 'block',
  symbols: {
    class: pattern(
      String.raw`${MODIFIERS}(?:struct|enum|union|trait|mod|impl(?:<[^{]*?>)?(?:\s[^{]*\sfor)?)\s+&?(${NAME})`,
    ),
    function: pattern(String.raw`${MODIFIERS}fn\s+(${NAME})`),
    variable: pattern(String.raw`^(?:pub(?:\([^()]*\))?\s+)?(?:let|const|static|type)\s+(?:mut\s+)?(${NAME})\s*[:=;<]`),
  },
  attributes: /^(?:#\[(?:[^[\]]|\[[^[\]]*\])*\]\s*)+/,
  parameters: pattern(String.raw`(?<!:)\b(${NAME})\s*:(?!:)`, 'g'),
  prologue: /^#!\[/,
  placeholder: { always: /^(todo|unimplemented)!\(/, byMessage: /^panic!\(/ },
  directives: { file: /^\/[/*]!/, 'next-line': /^\/\/\s*SAFETY:/ },
  promisesValue: (header) => /\)\s*->\s*(?!\(\)|!)/.test(header),
  docstringOf: (lines) => lines.map((line) => `/// ${line}`),
  importsIn,
  importFromProject(name, source, file) {
    const [own, its] = [file, source].map(({ path }) =>
      /^(.*\/)?src\/(?!bin\/)(.*?)(?:\/mod|(?<=src\/)(?:lib|main))?\.rs$/.exec(path),
    );
    const isPublic = pattern(String.raw`^pub(\([^()]*\))? (\w+ )+${name}\b`, 'm').test(source.text);
    if (!own || !its || own[1] !== its[1] || !isPublic) return null;
    return `use ${['crate', ...its[2].split('/').filter(Boolean), name].join('::')};`;
  },
  // A glob may give the name, and another import would hide it.
  importFor: (name, _, someLine) =>
    LIBRARY.has(name) && !someLine('::*', (line) => /^(pub )?use /.test(line))
      ? `use ${LIBRARY.get(name)}::${name};`
      : null,
});

export const documenting = IN_MARKDOWN;
