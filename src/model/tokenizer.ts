/** Text to tokens, and the bytes of each token, for a byte-level BPE tokenizer. */
import { Tokenizer as Encoder } from '@huggingface/tokenizers';
import { Vocabulary } from '../mask/vocabulary';

export interface TokenizerFile {
  added_tokens: { id: number; content: string }[];
  model: { vocab: Record<string, number> };
}

/** Byte-level BPE writes each unprintable byte as a character from U+0100 on. */
const BYTE_BY_CHARACTER = new Map<string, string>();
for (let byte = 0, moved = 0x100; byte < 0x100; byte++) {
  const printable = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
  BYTE_BY_CHARACTER.set(String.fromCharCode(printable ? byte : moved++), String.fromCharCode(byte));
}

function bytesOf(token: string): string {
  return Array.from(token, (character) => BYTE_BY_CHARACTER.get(character)).join('');
}

export class Tokenizer {
  readonly vocabulary: Vocabulary;
  private readonly encoder: Encoder;
  private readonly ids: Map<string, number>;
  private readonly controls: Map<string, number>;

  constructor(file: TokenizerFile) {
    // Without the added tokens, a user's `<|im_end|>` stays text.
    this.encoder = new Encoder({ ...file, added_tokens: [] }, {});
    this.controls = new Map(file.added_tokens.map(({ content, id }) => [content, id]));
    this.ids = new Map(Object.entries(file.model.vocab).filter(([token]) => !this.controls.has(token)));
    const bytes: string[] = [];
    for (const [token, id] of this.ids) bytes[id] = bytesOf(token);
    this.vocabulary = new Vocabulary(bytes);
  }

  /** Bytes that have no token are left out. */
  encode(text: string): number[] {
    return this.encoder.tokenize(text).flatMap((token) => this.ids.get(token) ?? []);
  }

  control(name: string): number {
    const id = this.controls.get(name);
    if (id === undefined) throw new Error(`the tokenizer has no control token ${name}`);
    return id;
  }
}
