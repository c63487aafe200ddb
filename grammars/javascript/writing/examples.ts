/** SeCoT's three examples: a function, a method and a body. What stands in «…» is only for TypeScript. */
import type { Example } from '../../../src/languages/writing';

const EXAMPLES: Example[] = [
  {
    requirement: 'Read the scores in a text, one to a line, and skip lines that are not numbers.',
    signatures: '',
    prefix: '// Read the scores in a text, one to a line, and skip lines that are not numbers.\n',
    code: `function readScores(text«: string»)«: number[]» {
    const scores«: number[]» = [];
    for (const line of text.split('\\n')) {
        if (/^\\d+$/.test(line)) {
            scores.push(Number(line));
        }
    }
    return scores;
}`,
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
      '`return scores;` (output) gives all the scores.',
    ],
    controlFlow: ["`for (const line of text.split('\\n'))` (loop) serves to look at every line."],
    summary: 'It reads the whole numbers in a text into an array.',
  },
  {
    requirement: 'Book a seat for a guest, unless the room is full.',
    signatures: `class Room {
    seats = 8;
    guests«: string[]» = [];`,
    prefix: 'class Room {\n    // Book a seat for a guest, unless the room is full.\n',
    code: `    book(guest«: string»)«: boolean» {
        if (this.guests.length >= this.seats) {
            return false;
        }
        this.guests.push(guest);
        return true;
    }
}`,
    steps: ['Refuse if every seat is taken.', 'Otherwise add the guest, and say so.'],
    pseudoCode: [
      'Input: guest',
      'Output: whether it worked',
      'if the room is full: return false',
      'add the guest',
      'return true',
    ],
    dataFlow: ['`guest` (input) holds the person to seat.', '`this.guests` (storage) holds everyone who has a seat.'],
    controlFlow: ['`if (this.guests.length >= this.seats)` (branch) serves to refuse when the room is full.'],
    summary: 'It adds a guest if a seat is free, and tells whether it did.',
  },
  {
    requirement: 'Return the days on which it was warmer than the day before.',
    signatures: '',
    prefix: `/**
 * Return the days on which it was warmer than the day before.
 * warmerDays([5, 7, 6, 9]) gives [1, 3]
 */
function warmerDays(temperatures«: number[]»)«: number[]» {
`,
    code: `    const days«: number[]» = [];
    for (let day = 1; day < temperatures.length; day++) {
        if (temperatures[day] > temperatures[day - 1]) {
            days.push(day);
        }
    }
    return days;
}`,
    steps: ['Start at the second day.', 'Keep each day that is warmer than the one before.', 'Return those days.'],
    pseudoCode: [
      'Input: temperatures',
      'Output: days',
      'for each day after the first:',
      '  if it is warmer than the day before: keep it',
      'return the days',
    ],
    dataFlow: [
      '`temperatures` (input) holds one reading for each day.',
      '`day` (transformation) holds the position being compared.',
    ],
    controlFlow: [
      '`for (let day = 1; day < temperatures.length; day++)` (loop) serves to compare each day with the one before.',
    ],
    summary: 'It finds the positions at which the temperature rose.',
  },
];

export function examplesFor(typed: boolean): Example[] {
  const chosen = (text: string): string => text.replace(/«(.*?)»/g, typed ? '$1' : '');
  return EXAMPLES.map((one) => ({
    ...one,
    signatures: chosen(one.signatures),
    prefix: chosen(one.prefix),
    code: chosen(one.code),
  }));
}
