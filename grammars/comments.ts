/** Reading and writing comments that start with `//` or `/*`. */

/** Without its marks. */
export function commentText(comment: string): string {
  return comment.replace(/^[ \t]*(\/\/+|\/\*+|\*(?!\/))?[ \t]*|[ \t]*(\*+\/)?[ \t]*$/gm, '').trim();
}

/** Without the tags around C#'s documentation either. */
export function summaryText(comment: string): string {
  return commentText(comment.replace(/<\/?summary>/g, ''));
}

/** Its lines, without a margin. */
export function docCommentOf(lines: string[]): string[] {
  const escaped = lines.map((line) => line.replaceAll('*/', '*\\/'));
  return escaped.length === 1 ? [`/** ${escaped[0]} */`] : ['/**', ...escaped.map((line) => ` * ${line}`), ' */'];
}
