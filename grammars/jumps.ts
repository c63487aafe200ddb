/** For the languages with braces: whether a statement that starts with one of `words` keeps the next from running. */
export function cutsOffAfter(words: string, stillReached: string): (jump: string, next: string) => boolean {
  const [jumps, reached] = [words, stillReached].map((list) => new RegExp(`^(${list.replaceAll(' ', '|')})\\b`));
  // A word before a colon is a label or a key.
  return (jump, next) =>
    jumps.test(jump) && !/^\w+\s*[:?]/.test(jump) && !reached.test(next) && !/^(\w+\s*:|[^\w$])/.test(next);
}
