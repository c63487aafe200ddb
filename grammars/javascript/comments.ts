/** Reading and writing the comments that document a function. */

/** A tool's directive for the line below, such as `eslint-disable-next-line`, `@ts-expect-error` or `c8 ignore next`. */
export const FOR_NEXT_LINE =
  /^[/*\s]*(@ts-(expect-error|ignore)|[@#]__|\$Flow|noinspection|nosem|@?[\w-]+[-: ]\s*(ignore|disable|suppress)(?!-file)(?<!eslint-disable(?!-next))|[\w-]+\[[\w/-]+\])/;

/** Without its marks. */
export function commentText(comment: string): string {
  return comment.replace(/^[ \t]*(\/\/+|\/\*+|\*(?!\/))?[ \t]*|[ \t]*(\*+\/)?[ \t]*$/gm, '').trim();
}

/** Its lines, without a margin. */
export function docCommentOf(lines: string[]): string[] {
  const escaped = lines.map((line) => line.replaceAll('*/', '*\\/'));
  return escaped.length === 1 ? [`/** ${escaped[0]} */`] : ['/**', ...escaped.map((line) => ` * ${line}`), ' */'];
}
