/** What a language tells about the place of a function's documentation. */

/** Documentation that is there. Its prose lies between two offsets. */
export interface Docstring {
  start: number;
  end: number;
  /** What stands between the margin and the prose on its later lines; null if it cannot have any. */
  lineMark: string | null;
  /** Makes any text safe to stand in it. */
  escape(text: string): string;
}

export interface Documenting {
  /**
   * `text` is the comments and blank lines above a function, or, where documentation stands in a function, all that
   * follows its header's line. Gives the offset of the line for new documentation if there is none, and null if
   * there is some that cannot be edited.
   */
  docstringIn(text: string): Docstring | number | null;
  /** Makes a text mean nothing to the tools that read documentation. */
  asProse(text: string): string;
}
