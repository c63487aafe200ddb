/** The first words of each declaration and statement in a piece of Java, and the type that they stand in. */

export interface Head {
  /** Up to its first `{` or `;`, with its round brackets emptied, and without annotations and type arguments. */
  text: string;
  start: number;
  end: number;
  opensBody: boolean;
  /** The class, enum or record in whose own body it stands. */
  owner?: Head & { name: string };
  /** Whether it stands before the semicolon that ends an enum's constants. */
  amongConstants: boolean;
}

const ANNOTATION = /@\s*(?!interface\b)[\w$]+(?:\s*\.\s*[\w$]+)*(?:\s*\(\))?/g;
const TYPE_HEADER = /(?<![\w$])(class|enum|record)\s+([\p{ID_Continue}$]+)/u;

function plain(text: string): string {
  const shorter = text.replace(ANNOTATION, ' ').replace(/<[^<>]*>/g, ' ');
  return shorter === text ? text.trim() : plain(shorter);
}

/** `code` has no comments and no strings. A list of parameters counts as a declaration too. */
export function headsIn(code: string): Head[] {
  const heads: Head[] = [];
  const headAt = (start: number): Head => ({ text: '', start, end: start, opensBody: false, amongConstants: false });
  const open = [headAt(0)];
  for (const { 0: piece, 1: sign, index } of code.matchAll(/[^(){};]*([(){};]|$)/g)) {
    const [head, end] = [open.at(-1)!, index + piece.length];
    if (head.text === '') head.start = index + piece.search(/\S|$/);
    head.text += piece.slice(0, piece.length - sign.length);
    if (sign === '(') {
      head.text += '()';
      open.push(headAt(end));
      continue;
    }
    const whole = { ...head, text: plain(head.text), end, opensBody: sign === '{' };
    heads.push(whole);
    head.text = '';
    if (sign === ';') head.amongConstants = false;
    else if (sign === '{') {
      const [, kind, name] = TYPE_HEADER.exec(whole.text) ?? [];
      open.push({ ...headAt(end), owner: name ? { ...whole, name } : undefined, amongConstants: kind === 'enum' });
    } else if (open.length > 1) open.pop();
  }
  return heads;
}
