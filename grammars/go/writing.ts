/** Go, as generation from a comment needs it. */
import { posix } from 'node:path';
import { inLineComments } from '../braces/writing/documenting';
import { CHANGED_NAME, NAME, pattern, writingOf } from '../braces/writing/writing';
import { namesByPatterns } from '../conventions';
import { importsIn } from './imports';

/** Those whose last word names no other package of the standard library that is used as much. */
const PACKAGES =
  `bufio bytes cmp context errors flag fmt io log maps math os reflect regexp slices sort strconv strings sync
  testing time unicode container/heap container/list crypto/md5 crypto/sha256 encoding/base64 encoding/csv encoding/hex
  encoding/json log/slog math/big math/bits math/rand net net/http net/url os/exec path path/filepath sync/atomic
  unicode/utf8`.split(/\s+/);

const code = {
  scores: `func readScores(text string) []int {
    var scores []int
    for _, line := range strings.Split(text, "\\n") {
        if score, err := strconv.Atoi(line); err == nil {
            scores = append(scores, score)
        }
    }
    return scores
}`,
  room: `type Room struct {
    seats int
    guests []string`,
  roomHeader: '',
  book: `func (r *Room) Book(guest string) bool {
    if len(r.guests) >= r.seats {
        return false
    }
    r.guests = append(r.guests, guest)
    return true
}`,
  daysHeader: 'func warmerDays(temperatures []int) []int {',
  days: `    var days []int
    for day := 1; day < len(temperatures); day++ {
        if temperatures[day] > temperatures[day-1] {
            days = append(days, day)
        }
    }
    return days
}`,
};

export const writing = writingOf({
  name: 'Go',
  code,
  functionWord: 'func',
  // A name of another package is written with that package's, and is not offered.
  importFromProject: (_, source, file) =>
    posix.dirname(source.path) === posix.dirname(file.path) && !source.path.endsWith('_test.go') ? '' : null,
  indent: '\t',
  openerFor: (requirement) =>
    /^(\w+\s+)?an?\s+(\w+\s+)?(struct|interface|type)\b/i.test(requirement) ? 'type' : 'func',
  fenceLabels: /^(go|golang)$/i,
  fillers: ['var _ int;'],
  string: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|`[^`]*`/,
  endsAt: 'line',
  symbols: {
    class: pattern(String.raw`^type\s+(${NAME})`),
    function: pattern(String.raw`^func\s+(?:\([^()]*\)\s*)?(${NAME})\s*[(\[]`),
    variable: pattern(
      String.raw`^(?:var\s+|const\s+)?(?!(?:return|go|defer|if|for|switch|case|goto|break|continue|package|else|func)\b)(${NAME})(?:\s*:?=(?!=)|\s+[\w*\[])`,
    ),
  },
  otherNamesOf: namesByPatterns([
    String.raw`^(var|const|type)\s*(\(|${NAME},)`,
    String.raw`(?:^|,|\bvar|\bconst)[ \t]*(?!(?:var|const|type)\b)(${NAME})`,
  ]),
  initializedBy: namesByPatterns([String.raw`^func init\(`, CHANGED_NAME]),
  receiverTypeOf: (definition) => pattern(String.raw`^func\s*\((?:${NAME}\s+)?\*?(${NAME})`).exec(definition)?.[1],
  attributes: /$^./,
  parameters: pattern(String.raw`[(,]\s*(${NAME})(?=,|\s+[^\s{])`, 'g'),
  prologue: /^package\b/,
  placeholder: { byMessage: /^panic\(/ },
  directives: { file: /^\/\/(go:build| \+build| Code generated)/, 'next-line': /^\/\/(go:|nolint|lint:|export )/ },
  promisesValue: (header) => /^func\s*(\([^()]*\)\s*)?\w+(\[.*\])?\(.*?\)\s*[^\s{]/.test(header),
  docstringOf: (lines) => lines.map((line) => `// ${line}`),
  importsIn,
  importFor(name, field) {
    const path = field && /^\p{Lu}/u.test(field) && PACKAGES.find((one) => one.split('/').at(-1) === name);
    return path ? `import "${path}"` : null;
  },
});

export const documenting = inLineComments('//', /^\s*\/\/ (\S.*(?:\n\s*\/\/(?: .*|(?=\n)))*)/d);
