/** The number literals of Java and C#, whose parsers refuse those that their type cannot hold. */

export const NUMBER =
  /(?<![\w$]|\w\.)(?:0[xX][\w.]*(?:(?<=[pP])[+-]\w+)?|(?:\d\w*\.(?!\.)|\.?(?=\d))\w*(?:(?<=[eE])[+-]\w+)?)/g;

export interface NumberLiteral {
  /** In lower case, without underscores and suffix. */
  digits: string;
  suffix: string;
  isInteger: boolean;
}

export function numberLiteral(text: string): NumberLiteral {
  const plain = text.replaceAll('_', '').toLowerCase();
  const [, whole, mark] = /^(0x[\da-f]+|0b[01]+|\d+)([lu]*)$/.exec(plain) ?? [];
  const digits = whole ?? plain.replace(/[dfm]$/, '');
  return { digits, suffix: mark ?? plain.slice(digits.length), isInteger: whole !== undefined };
}

/** As its type holds it: Infinity if it is too large, and 0 if it is too small. */
export function floatValue({ digits, suffix }: NumberLiteral): number {
  const [, whole, fraction, power] = /^0x(\w*)\.?(\w*)p(.*)/.exec(digits) ?? [];
  const exact = power ? (parseInt(whole + fraction, 16) / 16 ** fraction.length) * 2 ** Number(power) : Number(digits);
  return suffix === 'f' ? Math.fround(exact) : exact;
}
