/** Java, as generation from a comment needs it. */
import type { Documenting } from '../../src/languages/documenting';
import { CLASS_SYNTAX } from '../braces/writing/classes';
import { IN_MARKDOWN } from '../braces/writing/documenting';
import { libraryOf, writingOf } from '../braces/writing/writing';
import { docCommentOf } from '../comments';
import { documenting as jsDoc } from '../javascript/documenting';
import { importsIn } from './imports';

const LIBRARY = libraryOf({
  'java.util': `ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque HashMap HashSet Iterator
    LinkedHashMap LinkedHashSet LinkedList List Locale Map NoSuchElementException Objects Optional PriorityQueue Queue
    Random Scanner Set Stack StringJoiner TreeMap TreeSet UUID`,
  'java.util.function': 'BiConsumer BiFunction Consumer Function Predicate Supplier',
  'java.util.regex': 'Matcher Pattern',
  'java.util.stream': 'Collectors IntStream Stream',
  'java.io': `BufferedReader BufferedWriter File FileInputStream FileNotFoundException FileOutputStream FileReader
    FileWriter IOException InputStream InputStreamReader OutputStream PrintWriter`,
  'java.nio.file': 'Files Path Paths',
  'java.nio.charset': 'StandardCharsets',
  'java.math': 'BigDecimal BigInteger RoundingMode',
  'java.time': 'Duration Instant LocalDate LocalDateTime LocalTime',
});

const code = {
  scores: `static List<Integer> readScores(String text) {
    List<Integer> scores = new ArrayList<>();
    for (String line : text.split("\\n")) {
        if (line.matches("\\\\d+")) {
            scores.add(Integer.parseInt(line));
        }
    }
    return scores;
}`,
  room: `class Room {
    int seats = 8;
    List<String> guests = new ArrayList<>();`,
  roomHeader: 'class Room {',
  book: `    public boolean book(String guest) {
        if (guests.size() >= seats) {
            return false;
        }
        guests.add(guest);
        return true;
    }
}`,
  daysHeader: 'static List<Integer> warmerDays(int[] temperatures) {',
  days: `    List<Integer> days = new ArrayList<>();
    for (int day = 1; day < temperatures.length; day++) {
        if (temperatures[day] > temperatures[day - 1]) {
            days.add(day);
        }
    }
    return days;
}`,
};

/** The compiler reads `\u` as an escape in a comment too, and Javadoc is HTML. */
const asProse = (text: string): string => text.replace(/[&<>@\\]|(?<=\*)\//g, (mark) => `&#${mark.charCodeAt(0)};`);

export const writing = writingOf({
  ...CLASS_SYNTAX,
  name: 'Java',
  code,
  fenceLabels: /^java$/i,
  fillers: [';'],
  string: /"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/,
  attributes: /^(?:@(?!interface)[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?\s*)+/,
  prologue: /^package\b/,
  directives: { file: /^\/\/(JAVA|DEPS) /, 'next-line': /^\/\/\s*(noinspection|NOSONAR|CHECKSTYLE)/ },
  docstringOf: docCommentOf,
  importsIn,
  importFromProject(name, source, file) {
    const [own, its] = [file, source].map(({ text }) => /^package\s+([\w.]+)/m.exec(text)?.[1]);
    if (!source.path.endsWith(`/${name}.java`) && source.path !== `${name}.java`) return null;
    return own === its || file.text.includes(`import ${its}.*;`) ? '' : its ? `import ${its}.${name};` : null;
  },
  importFor(name, _, someLine) {
    const path = LIBRARY.get(name);
    // An import of one name would hide a class of that name which a `*` gives.
    const mayHaveIt = (line: string): boolean =>
      /^import\s+(?!static)/.test(line) && (line.includes(` ${path}.*`) || !/ java\.(?!awt)/.test(line));
    return path && !someLine('.*;', mayHaveIt) ? `import ${path}.${name};` : null;
  },
});

/** A new Javadoc comment would hide one in Markdown. */
export const documenting: Documenting = {
  asProse,
  docstringIn: (above) => (/^\s*\/\/\/.*\n$(?![^])/m.test(above) ? IN_MARKDOWN : jsDoc).docstringIn(above),
};
