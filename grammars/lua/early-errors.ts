/** The errors that `luac` reports and the grammar cannot: jumps, labels, `...`, constants and escapes out of range. */
import type { EditedView, Excerpt, LineChoice } from '../../src/languages/definition';

const TOKEN =
  /^#.*|(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|"(?:\\z\s*|\\[^]|[^"\\\n])*"|'(?:\\z\s*|\\[^]|[^'\\\n])*'|\d[\w.]*|\w+|\.{1,3}|::|[=~<>]=|\S/g;
const NEEDS_CONTEXT = /\bbreak\b|\.\.\./;
/** With one of these anywhere, any `local` or assignment may be at fault. */
const NEEDS_SCOPES = /\bgoto\b|::|<\s*(const|close)\s*>/;
const BLOCK_ENDS = ['end', 'else', 'elseif', undefined];

interface Token {
  text: string;
  at: number;
}

interface Block {
  kind: 'function' | 'loop' | 'plain';
  takesVarargs: boolean;
  /** A function's whole header, which is at fault too if the body needs a `...`. */
  header?: Token;
  /** Its variables, and whether each is constant. */
  locals: [name: string, constant: boolean][];
  labels: string[];
  /** The jumps that wait for a label further down, each with the number of variables in scope where it stands. */
  jumps: { label: Token; locals: number }[];
  /** How many brackets are open in it. No statement stands there. */
  brackets: number;
}

export function addsEarlyError(view: EditedView): boolean {
  const { someLine, excerpt, original } = view;
  const narrow = excerpt((line) => NEEDS_CONTEXT.test(line));
  const all = NEEDS_SCOPES.test(narrow.text) || someLine('', (line) => NEEDS_SCOPES.test(line));
  const wants: LineChoice = (line) => all || NEEDS_CONTEXT.test(line);
  const written = all ? excerpt(wants) : narrow;
  const errors = errorsIn(written);
  if (errors.length === 0) return false;
  // What the block under the cursor's line needs, such as a loop around a `break`, is for the suggestion to supply.
  if (errors.some(({ text, at }) => at < written.reach && at + text.length >= written.from)) return true;
  return errors.length > errorsIn(original().excerpt(wants)).length;
}

/** The tokens at fault. It goes on past any syntax error. */
function errorsIn({ text }: Excerpt): Token[] {
  const tokens = [...text.matchAll(TOKEN)].flatMap((match) =>
    /^(--|#!)/.test(match[0]) ? [] : { text: match[0], at: match.index },
  );
  const errors: Token[] = [];
  const blocks: Block[] = [];
  const open = (kind: Block['kind'], names: string[] = [], header?: Token): void => {
    const locals = names.map((name): [string, boolean] => [name, false]);
    blocks.push({ kind, takesVarargs: names.includes('...'), header, locals, labels: [], jumps: [], brackets: 0 });
  };
  const close = (): void => {
    const { kind, jumps } = blocks.length > 1 ? blocks.pop()! : { kind: 'plain', jumps: [] };
    const outer = blocks.at(-1)!;
    if (kind === 'function') errors.push(...jumps.map(({ label }) => label));
    else outer.jumps.push(...jumps.map(({ label }) => ({ label, locals: outer.locals.length })));
  };
  const ownBlocks = (): Block[] => blocks.slice(blocks.findLastIndex(({ kind }) => kind === 'function'));
  const textAt = (index: number): string | undefined => tokens[index]?.text;
  const textsUntil = (from: number, ...ends: string[]): string[] => {
    let end = from;
    while (end < tokens.length && !ends.includes(tokens[end].text)) end++;
    return tokens.slice(from, end).map((token) => token.text);
  };
  /** By depth: the variables of a loop whose `do` is still to come. */
  const loops = new Map<number, string[]>();

  open('function', ['...']);
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const block = blocks.at(-1)!;
    switch (token.text) {
      case 'function': {
        if (textAt(index - 1) === 'local') block.locals.push([textAt(index + 1)!, false]);
        else if (textAt(index + 2) === '(' && isConstant(blocks, textAt(index + 1))) errors.push(tokens[index + 1]);
        const header = textsUntil(index + 1, ')');
        index += header.length + 1;
        const whole = { text: text.slice(token.at, (tokens[index]?.at ?? text.length) + 1), at: token.at };
        open('function', header.slice(header.indexOf('(')), whole);
        break;
      }
      case 'for':
      case 'while': {
        const names = token.text === 'for' ? textsUntil(index + 1, '=', 'in') : [];
        loops.set(blocks.length, names);
        index += names.length;
        break;
      }
      case 'do': {
        const names = loops.get(blocks.length);
        loops.delete(blocks.length);
        open(names ? 'loop' : 'plain', names);
        break;
      }
      case 'repeat':
      case 'if':
        open(token.text === 'if' ? 'plain' : 'loop');
        break;
      case 'else':
      case 'elseif':
        close();
        open('plain');
        break;
      case 'end':
      case 'until':
        close();
        break;
      case 'break':
        if (!ownBlocks().some(({ kind }) => kind === 'loop')) errors.push(token);
        break;
      case '...':
        if (!ownBlocks()[0].takesVarargs) errors.push(token, ownBlocks()[0].header!);
        break;
      case 'goto': {
        const label = tokens[++index] ?? token;
        if (!ownBlocks().some(({ labels }) => labels.includes(label.text)))
          block.jumps.push({ label, locals: block.locals.length });
        break;
      }
      case '::': {
        const label = tokens[index + 1] ?? token;
        if (ownBlocks().some(({ labels }) => labels.includes(label.text))) errors.push(label);
        block.labels.push(label.text);
        let next = (index += 2) + 1;
        while (textAt(next) === ';' || textAt(next) === '::') next += textAt(next) === ';' ? 1 : 3;
        // Only at its block's end is a label outside the scope of the block's variables.
        const arriving = block.jumps.filter((jump) => jump.label.text === label.text);
        if (!BLOCK_ENDS.includes(textAt(next)) && arriving.some(({ locals }) => locals < block.locals.length))
          errors.push(label);
        block.jumps = block.jumps.filter((jump) => !arriving.includes(jump));
        break;
      }
      case 'local':
        for (let closed = 0; textAt(index + 1) !== 'function' && index + 1 < tokens.length; index++) {
          const constant = textAt(++index + 1) === '<';
          block.locals.push([textAt(index)!, constant]);
          if (constant && textAt((index += 3) - 1) === 'close' && closed++) errors.push(tokens[index - 1]);
          if (textAt(index + 1) !== ',') break;
        }
        break;
      case '(':
      case '[':
      case '{':
        block.brackets++;
        break;
      case ')':
      case ']':
      case '}':
        block.brackets--;
        break;
      default: {
        const isVariable = block.brackets <= 0 && textAt(index - 1) !== '.';
        if (hasBadEscape(token.text) || (isVariable && isTarget(tokens, index) && isConstant(blocks, token.text)))
          errors.push(token);
      }
    }
  }
  while (blocks.length > 1) close();
  return [...errors, ...blocks[0].jumps.map(({ label }) => label)];
}

function isConstant(blocks: Block[], name: string | undefined): boolean {
  const declared = blocks.findLast(({ locals }) => locals.some(([own]) => own === name));
  return declared?.locals.findLast(([own]) => own === name)![1] ?? false;
}

/** Whether an `=` follows, perhaps after further targets. */
function isTarget(tokens: Token[], index: number): boolean {
  if (tokens[index + 1]?.text !== ',') return tokens[index + 1]?.text === '=';
  const following = tokens.slice(index + 1, index + 40).map(({ text }) => text);
  return /^(, \w+( \. \w+| \[ [^\]]* \])* )+= /.test(following.join(' '));
}

function hasBadEscape(text: string): boolean {
  if (!/^["']/.test(text)) return false;
  return [...text.matchAll(/\\(?:(\d{1,3})|u\{(\w+)|[^])/g)].some(
    ([, decimal, point]) => Number(decimal) > 255 || parseInt(point, 16) >= 2 ** 31,
  );
}
