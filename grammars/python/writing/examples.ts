/** SeCoT's three examples: a function, a method and a body. Every token of them slows each step, so they are short. */
import type { Example } from '../../../src/languages/writing';
import { WARMER_DAYS } from '../../examples';

export const EXAMPLES: Example[] = [
  {
    requirement: 'Read the scores in a file, one to a line, and skip lines that are not numbers.',
    signatures: '',
    prefix: '# Read the scores in a file, one to a line, and skip lines that are not numbers.\n',
    code: `def read_scores(path):
    scores = []
    with open(path) as file:
        for line in file:
            if line.strip().isdigit():
                scores.append(int(line))
    return scores`,
    steps: ['Open the file.', 'Keep each line that has only digits, as a number.', 'Return the numbers.'],
    pseudoCode: [
      'Input: path',
      'Output: scores',
      'for each line of the file:',
      '  if it is a number: keep it',
      'return the scores',
    ],
    dataFlow: [
      '`path` (input) holds the name of the file.',
      '`scores` (storage) holds the numbers found so far.',
      '`return scores` (output) gives all the scores.',
    ],
    controlFlow: ['`for line in file` (loop) serves to look at every line.'],
    summary: 'It reads the whole numbers in a file into a list.',
  },
  {
    requirement: 'Book a seat for a guest, unless the room is full.',
    signatures: `class Room:
    def __init__(self, seats):
        self.seats = seats
        self.guests = []`,
    prefix: 'class Room:\n    # Book a seat for a guest, unless the room is full.\n',
    code: `    def book(self, guest):
        if len(self.guests) >= self.seats:
            return False
        self.guests.append(guest)
        return True`,
    steps: ['Refuse if every seat is taken.', 'Otherwise add the guest, and say so.'],
    pseudoCode: [
      'Input: guest',
      'Output: whether it worked',
      'if the room is full: return False',
      'add the guest',
      'return True',
    ],
    dataFlow: ['`guest` (input) holds the person to seat.', '`self.guests` (storage) holds everyone who has a seat.'],
    controlFlow: ['`if len(self.guests) >= self.seats` (branch) serves to refuse when the room is full.'],
    summary: 'It adds a guest if a seat is free, and tells whether it did.',
  },
  {
    ...WARMER_DAYS,
    signatures: '',
    prefix: `def warmer_days(temperatures):
    """Return the days on which it was warmer than the day before.
    >>> warmer_days([5, 7, 6, 9])
    [1, 3]
    """
`,
    code: `    days = []
    for day in range(1, len(temperatures)):
        if temperatures[day] > temperatures[day - 1]:
            days.append(day)
    return days`,
    controlFlow: ['`for day in range(1, len(temperatures))` (loop) serves to compare each day with the one before.'],
  },
];
