/** A second set of SeCoT's examples, to see how much the result owes to the first. */
import type { Example } from '../src/languages/writing';

const unused = { steps: [], pseudoCode: [], signatures: '' };

export const OTHER_EXAMPLES: Example[] = [
  {
    ...unused,
    requirement: 'Give the postage for a parcel: 4 up to one kilo, and 2 for each further kilo begun.',
    prefix:
      'def postage(kilos):\n    """Give the postage for a parcel: 4 up to one kilo, and 2 for each further kilo begun."""\n',
    code: '    price = 4\n    while kilos > 1:\n        price += 2\n        kilos -= 1\n    return price',
    dataFlow: ['`kilos` (input) holds the weight left to pay for.', '`price` (storage) holds the postage so far.'],
    controlFlow: ['`while kilos > 1` (loop) serves to charge for each further kilo.'],
    summary: 'It adds a charge for every kilo after the first.',
  },
  {
    ...unused,
    requirement: 'Group the songs by their artist.',
    prefix: '# Group the songs by their artist.\n',
    code: 'def songs_by_artist(songs):\n    groups = {}\n    for title, artist in songs:\n        groups.setdefault(artist, []).append(title)\n    return groups',
    dataFlow: [
      '`songs` (input) holds pairs of title and artist.',
      '`groups` (storage) holds the titles of each artist.',
    ],
    controlFlow: ['`for title, artist in songs` (loop) serves to file every song.'],
    summary: 'It builds a dictionary from each artist to their titles.',
  },
  {
    ...unused,
    requirement: 'Turn the dial up by some steps, but not past its top.',
    signatures: 'class Dial:\n    def __init__(self, top):\n        self.top = top\n        self.level = 0',
    prefix: 'class Dial:\n    # Turn the dial up by some steps, but not past its top.\n',
    code: '    def turn_up(self, steps):\n        if steps < 0:\n            raise ValueError("steps must not be negative")\n        self.level = min(self.top, self.level + steps)',
    dataFlow: ['`steps` (input) holds how far to turn.', '`self.level` (storage) holds where the dial stands.'],
    controlFlow: ['`if steps < 0` (branch) serves to refuse a turn downwards.'],
    summary: 'It raises the level, and stops at the top.',
  },
];
