/**
 * Token healing. The cursor is usually inside what would be one token, so the model starts a few tokens back and
 * may take any token that reproduces the bytes up to the cursor.
 */
import type { Model } from '../inference/model';
import { utf8Bytes, type Vocabulary } from '../inference/vocabulary';
import { TokenNode } from './token-tree';

/** A token that the model may write next. */
export interface Choice {
  node: TokenNode;
  /** Its bytes past the cursor. */
  bytes: string;
  logProbability: number;
}

const MAX_HEALED_TOKENS = 4;
/** With nothing to reproduce, every token is a choice; rarer ones than these are never reached. */
const FREE_CHOICES = 256;

export class Healing {
  /** The prompt that no choice changes. */
  readonly fixed: number[];
  /** The last token that all choices share. */
  readonly root: TokenNode;
  /** The text between the root and the cursor. */
  readonly tail: string;
  /** The prompt's last token. */
  readonly last: TokenNode;
  private readonly vocabulary: Vocabulary;
  /** A last space belongs to the next word's token. */
  private readonly loose: string;

  /** `text` follows the tokens of `marks`, which are never healed. */
  constructor(tokenizer: Model['tokenizer'], marks: number[], text: string) {
    const vocabulary = (this.vocabulary = tokenizer.vocabulary);
    this.loose = text.endsWith(' ') ? ' ' : '';
    const tokens = [...marks, ...tokenizer.encode(text.slice(0, text.length - this.loose.length))];
    let kept = tokens.length;
    let tail = this.loose;
    let bytes = tail;
    for (let start = kept - 1; start >= Math.max(marks.length, tokens.length - MAX_HEALED_TOKENS); start--) {
      bytes = vocabulary.bytes(tokens[start]) + bytes;
      const decoded = Buffer.from(bytes, 'latin1').toString();
      const spansCursor = vocabulary.startingWith(bytes).some((token) => token !== tokens[start]);
      if (spansCursor && utf8Bytes(decoded) === bytes) [kept, tail] = [start, decoded];
    }
    this.fixed = tokens.slice(0, kept - 1);
    this.root = new TokenNode(tokens[kept - 1], null);
    this.last = this.root.descend(tokens.slice(kept));
    this.tail = tail;
  }

  /** Each node at which a token may start, with the bytes from there to the cursor. The last comes first. */
  *starts(): Generator<{ node: TokenNode; typed: string }> {
    for (let [node, typed] = [this.last, this.loose]; ; node = node.parent!) {
      yield { node, typed };
      if (node === this.root) return;
      typed = this.vocabulary.bytes(node.token) + typed;
    }
  }

  /** Once `last` is evaluated: the first choices, with their probabilities given the text up to the cursor. */
  choices(): Choice[] {
    const choices: Choice[] = [];
    let total = 0;
    let written: TokenNode | undefined;
    for (const { node, typed } of this.starts()) {
      const next = node.next!;
      const reached = node.logProbabilityFrom(this.root);
      const fitting = typed
        ? this.vocabulary.startingWith(typed).filter((token) => token !== written?.token)
        : undefined;
      total +=
        Math.exp(reached) * (fitting?.reduce((sum, token) => sum + Math.exp(next.logProbability(token)), 0) ?? 1);
      for (const token of next.likeliest(FREE_CHOICES, fitting)) {
        const bytes = this.vocabulary.bytes(token).slice(typed.length);
        choices.push({ node: node.child(token), bytes, logProbability: reached + next.logProbability(token) });
      }
      written = node;
    }
    for (const choice of choices) choice.logProbability -= Math.log(total);
    return choices.sort((a, b) => b.logProbability - a.logProbability);
  }
}
