/** Every reason for showing nothing, by name, in words for the user. */

export const MAX_DOCUMENT_SIZE = 5_000_000;
export const MAX_LINES = 500_000;
export const MAX_LINE_LENGTH = 10_000;
export const MAX_NESTING = 1000;

export const REASONS = {
  unsure: 'the model is not sure enough',
  'nothing-to-add': 'the model has nothing new to add here',
  'no-valid-end': 'nothing that the model wrote joins the code after the cursor',
  'broken-before-cursor': 'this statement has a syntax error before the cursor',
  'in-comment': 'the cursor is in a comment',
  'outside-code': 'the cursor is in no script, style or fenced block of a known language',
  'only-when-asked': 'this language is completed only when you ask',
  'document-too-large': 'the document has more than 5 million characters, or 500,000 lines',
  'line-too-long': 'the line has more than 10,000 characters, or a line below that has over 20,000 cannot be checked',
  'nested-too-deeply': 'more than 1,000 brackets are open here',
  'too-ambiguous': 'the text here can be read in more than 256 ways',
  'flow-types': "the file has Flow's types, which Pushdown does not read",
  'secret-file': 'a .env file holds secrets',
  'foreign-cell': 'a magic makes this cell one of another language',
  'text-selected': 'text is selected',
  'several-cursors': 'an edit that fits one cursor may break the code at another',
  'no-requirement': 'there is no comment at the cursor, and no function that has only a docstring',
  'requirement-too-long': 'the requirement has more than 2,000 characters',
  'no-place': 'no statement can stand after this comment',
  'place-changed': 'the comment or the code at its place has changed',
  unfinished: 'the model wrote no code that is whole and fits here',
  'nothing-new': 'the model wrote only what it had written before',
  cancelled: 'the request was cancelled',
} as const;

export type Reason = keyof typeof REASONS;
