/** Text to tokens, and the bytes of each token, for a BPE tokenizer that is byte-level or falls back on bytes. */
import { Tokenizer as Encoder } from '@huggingface/tokenizers';
import { Vocabulary, utf8Bytes } from './vocabulary';

export interface TokenizerFile {
  added_tokens: { id: number; content: string }[];
  model: { type?: string; vocab: Record<string, number>; byte_fallback?: boolean };
  pre_tokenizer?: object | null;
}

/** Byte-level BPE writes each unprintable byte as a character from U+0100 on. */
const BYTE_BY_CHARACTER = new Map<string, string>();
for (let byte = 0, moved = 0x100; byte < 0x100; byte++) {
  const printable = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
  BYTE_BY_CHARACTER.set(String.fromCharCode(printable ? byte : moved++), String.fromCharCode(byte));
}

function byteLevelBytes(token: string): string {
  return Array.from(token, (character) => BYTE_BY_CHARACTER.get(character)).join('');
}

/** SentencePiece writes a space as U+2581, and a byte that has no other token as `<0x0A>`. */
const SPACE = '\u2581';

function sentencePieceBytes(token: string): string {
  const byte = /^<(0x[\dA-F]{2})>$/.exec(token)?.[1];
  return byte ? String.fromCharCode(Number(byte)) : utf8Bytes(token.replaceAll(SPACE, ' '));
}

function isByteLevel(file: TokenizerFile): boolean {
  return JSON.stringify(file.pre_tokenizer ?? null).includes('"ByteLevel"');
}

export class Tokenizer {
  readonly vocabulary: Vocabulary;
  private readonly encoder: Encoder;
  private readonly ids: Map<string, number>;
  private readonly controls: Map<string, number>;

  constructor(file: TokenizerFile) {
    // Without the added tokens, a user's `<|im_end|>` stays text. Nothing is normalised or put in front, because the
    // tokens must spell the user's own bytes.
    const spaces = { normalizer: { type: 'Replace', pattern: { String: ' ' }, content: SPACE }, pre_tokenizer: null };
    this.encoder = new Encoder(
      { ...file, added_tokens: [], ...(isByteLevel(file) ? { normalizer: null } : spaces) },
      {},
    );
    this.controls = new Map(file.added_tokens.map(({ content, id }) => [content, id]));
    this.ids = new Map(Object.entries(file.model.vocab).filter(([token]) => !this.controls.has(token)));
    const bytesOf = isByteLevel(file) ? byteLevelBytes : sentencePieceBytes;
    const bytes: string[] = [];
    for (const [token, id] of this.ids) bytes[id] = bytesOf(token);
    this.vocabulary = new Vocabulary(bytes);
  }

  /** Refuses a tokenizer whose tokens cannot be told as bytes, or that is another model's. */
  static check(file: TokenizerFile, vocabularySize: number): void {
    if (file.model?.type !== 'BPE' || !(isByteLevel(file) || file.model.byte_fallback)) {
      throw new Error('its tokenizer is not BPE over bytes');
    }
    if (Object.keys(file.model.vocab).length > vocabularySize)
      throw new Error('its tokenizer has more tokens than it has');
  }

  /** Bytes that have no token are left out. */
  encode(text: string): number[] {
    return this.encoder.tokenize(text).flatMap((token) => this.ids.get(token) ?? []);
  }

  /** For the marks of a prompt format alone: here the name of a control token is that token. */
  encodeMarks(marks: string): number[] {
    const name = [...this.controls.keys()].find((control) => marks.includes(control));
    if (!name) return this.encode(marks);
    return marks
      .split(name)
      .flatMap((part, index) => [...(index ? [this.control(name)] : []), ...this.encodeMarks(part)]);
  }

  control(name: string): number {
    const id = this.controls.get(name);
    if (id === undefined) throw new Error(`the tokenizer has no control token ${name}`);
    return id;
  }
}
