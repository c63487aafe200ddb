/** Text that the grammar can read, but that Roslyn's parser takes for the start of something else. */
import type { EditedView } from '../../src/languages/definition';
import { nearbyCode } from '../braces/nearby-code';

/** `await` is a name outside an async method and an operator inside, so neither is written where only one of them parses. */
const DOUBTFUL_AWAIT = /(?<![\w@.])await\b\s*(?:[.,;:)\]}=?<>/%|]|\([^()]*\)\s*[\w"$@])/g;
/** As a statement, `a * b` starts the declaration of a pointer. */
const PRODUCT_STATEMENT = /(?<=(?:^|[;{}])\s*)[\w.]+\s*\*\s*\w+\s*(?![\s\w=;,<{])[^;{}]*;/g;
/** Where a type could stand, these words are a modifier or start a clause. */
const KEYWORD_AS_TYPE = /\b(?:required|scoped)\s+\w+\s*[{;=]|\bjoin\s+join\b/g;
/** It must come before all of a file's namespaces and types. */
const GLOBAL_ATTRIBUTE = /\[\s*(?:assembly|module)\s*:/g;
const DECLARATION = /^[\w\s]*\b(namespace|class|struct|record|interface|enum)\s/;

export function addsEarlyError(view: EditedView): boolean {
  const excerpt = view.excerpt();
  const { text, from, to } = excerpt;
  const { touched } = nearbyCode(excerpt);
  return (
    // The grammar does not look into a directive, and does not know that one must be first on its line.
    /^[ \t]*#/.test(text.slice(text.lastIndexOf('\n', from - 1) + 1, from) + text.slice(to, to + 200)) ||
    (touched(GLOBAL_ATTRIBUTE).length > 0 && view.someLine('', (line) => DECLARATION.test(line))) ||
    [DOUBTFUL_AWAIT, PRODUCT_STATEMENT, KEYWORD_AS_TYPE].some((pattern) => touched(pattern).length > 0)
  );
}
