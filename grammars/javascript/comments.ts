/** A tool's directive for the line below, such as `eslint-disable-next-line`, `@ts-expect-error` or `c8 ignore next`. */
export const FOR_NEXT_LINE =
  /^[/*\s]*(@ts-(expect-error|ignore)|[@#]__|\$Flow|noinspection|nosem|@?[\w-]+[-: ]\s*(ignore|disable|suppress)(?!-file)(?<!eslint-disable(?!-next))|[\w-]+\[[\w/-]+\])/;
