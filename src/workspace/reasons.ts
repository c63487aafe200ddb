/** Every reason for showing nothing, by name, in words for the user. */

export const MAX_DOCUMENT_SIZE = 5_000_000;
export const MAX_LINE_LENGTH = 10_000;

export const REASONS = {
  unsure: 'the model is not sure enough',
  'nothing-to-add': 'the model has nothing new to add here',
  'no-valid-end': 'nothing that the model wrote joins the code after the cursor',
  'broken-before-cursor': 'this statement has a syntax error before the cursor',
  'in-comment': 'the cursor is in a comment',
  'document-too-large': 'the document has more than 5 million characters',
  'line-too-long': 'the line has more than 10,000 characters',
  'several-cursors': 'an edit that fits one cursor may break the code at another',
  cancelled: 'the request was cancelled',
} as const;

export type Reason = keyof typeof REASONS;
