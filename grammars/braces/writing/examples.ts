/** SeCoT's three examples, a function, a method and a body, around the code that a language gives for them. */
import type { Example } from '../../../src/languages/writing';
import { WARMER_DAYS } from '../../examples';

/** With four spaces to a level. `roomHeader` opens the block that holds the method `book`, if one does. */
export type ExampleCode = Record<'scores' | 'room' | 'roomHeader' | 'book' | 'daysHeader' | 'days', string>;

function firstHeader(code: string): string {
  return `\`${/^ *((?:for|if).*?)(?: \{)?$/m.exec(code)![1]}\``;
}

export function examplesOf(code: ExampleCode, docCommentOf: (lines: string[]) => string[]): Example[] {
  const documentation = docCommentOf([
    WARMER_DAYS.requirement,
    `${/\w+(?=\()/.exec(code.daysHeader)![0]}([5, 7, 6, 9]) gives [1, 3]`,
  ]);
  return [
    {
      requirement: 'Read the scores in a text, one to a line, and skip lines that are not numbers.',
      signatures: '',
      prefix: '// Read the scores in a text, one to a line, and skip lines that are not numbers.\n',
      code: code.scores,
      steps: ['Split the text into lines.', 'Keep each line that has only digits, as a number.', 'Return the numbers.'],
      pseudoCode: [
        'Input: text',
        'Output: scores',
        'for each line of the text:',
        '  if it is a number: keep it',
        'return the scores',
      ],
      dataFlow: [
        '`text` (input) holds the lines to read.',
        '`scores` (storage) holds the numbers found so far.',
        `\`${code.scores.split('\n').at(-2)!.trim()}\` (output) gives all the scores.`,
      ],
      controlFlow: [`${firstHeader(code.scores)} (loop) serves to look at every line.`],
      summary: 'It reads the whole numbers in a text into an array.',
    },
    {
      requirement: 'Book a seat for a guest, unless the room is full.',
      signatures: code.room,
      prefix: `${code.roomHeader && `${code.roomHeader}\n    `}// Book a seat for a guest, unless the room is full.\n`,
      code: code.book,
      steps: ['Refuse if every seat is taken.', 'Otherwise add the guest, and say so.'],
      pseudoCode: [
        'Input: guest',
        'Output: whether it worked',
        'if the room is full: return false',
        'add the guest',
        'return true',
      ],
      dataFlow: [
        '`guest` (input) holds the person to seat.',
        `\`${/(\w+\.)?guests/.exec(code.book)![0]}\` (storage) holds everyone who has a seat.`,
      ],
      controlFlow: [`${firstHeader(code.book)} (branch) serves to refuse when the room is full.`],
      summary: 'It adds a guest if a seat is free, and tells whether it did.',
    },
    {
      ...WARMER_DAYS,
      signatures: '',
      prefix: [...documentation, code.daysHeader, ''].join('\n'),
      code: code.days,
      controlFlow: [`${firstHeader(code.days)} (loop) serves to compare each day with the one before.`],
    },
  ];
}
