/** Finds a function's JSDoc among the comments above it, so that its summary can be written. */
import type { Documenting } from '../../src/languages/documenting';
import { FOR_NEXT_LINE } from './comments';

const COMMENT = /\/\*[^]*?\*\/|\/\/.*|^#!.*/g;
/** A comment of the same form that is about the file, or about a type. */
const NOT_THE_FUNCTIONS =
  /@(licen[sc]e|preserve|copyright|file|fileoverview|overview|module|packageDocumentation|typedef|callback|import|flow|jsx\w*|\w+-environment|ts-(no)?check)\b|^[/*\s]*(eslint|globals?\s)|^[/*!\s]*(copyright|©|\(c\))|SPDX-|rights reserved|licen[sc]ed under|\b(MIT|BSD|Apache|ISC|Public) licen[sc]e/im;
const SIGNATURE_TAG = /@(param|returns?|type|template)\b/;

export const documenting: Documenting = {
  // An `@` after a space would begin a tag.
  asProse: (text) => text.replace(/(?<=^|[\s{*])@/g, '\\@'),
  docstringIn(above) {
    const comments = [...above.matchAll(COMMENT)].map(({ 0: text, index }) => ({
      text,
      index,
      end: index + text.length,
    }));
    const isParted = ({ end }: { end: number }, index: number): boolean =>
      /\n\s*\n/.test(above.slice(end, comments[index + 1]?.index));
    const attached = comments.slice(comments.findLastIndex(isParted) + 1);
    // TypeScript reads only the last JSDoc, even across blank lines. A new one would hide the types in it.
    const last = comments.findLast(({ text }) => /^\/\*\*(?![*/])/.test(text) && !FOR_NEXT_LINE.test(text));
    if (last && (SIGNATURE_TAG.test(last.text) || attached.includes(last))) {
      const isOwn = !NOT_THE_FUNCTIONS.test(last.text);
      const isShared = SIGNATURE_TAG.test(last.text) && !/@(typedef|callback)\b/.test(last.text);
      if (isOwn) return { start: last.index + 3, end: last.end - 2, lineMark: ' * ', escape };
      if (isShared) return null;
    }
    const directive = attached.find(({ text }) => FOR_NEXT_LINE.test(text));
    if (!directive) return above.length;
    const first = comments.find(({ end }) => !above.slice(end, directive.index).includes('\n'))!;
    return above.slice(0, first.index).lastIndexOf('\n') + 1;
  },
};

function escape(text: string): string {
  return text.replaceAll('*/', '*\\/');
}
