/** The one way in which a user's bytes become text. A lenient decoder would change letters without a word. */

export class EncodingError extends Error {}

/** A byte order mark stays in the text. `name` is for the message. */
export function decodeUtf8(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new EncodingError(`${name} is not UTF-8. Save it in that encoding.`, { cause });
  }
}
