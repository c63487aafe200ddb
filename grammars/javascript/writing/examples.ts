/** SeCoT's three examples. What stands in «…» is only for TypeScript. */
import type { Example } from '../../../src/languages/writing';
import { examplesOf } from '../../braces/writing/examples';
import { docCommentOf } from '../../comments';

const CODE = {
  scores: `function readScores(text«: string»)«: number[]» {
    const scores«: number[]» = [];
    for (const line of text.split('\\n')) {
        if (/^\\d+$/.test(line)) {
            scores.push(Number(line));
        }
    }
    return scores;
}`,
  room: `class Room {
    seats = 8;
    guests«: string[]» = [];`,
  roomHeader: 'class Room {',
  book: `    book(guest«: string»)«: boolean» {
        if (this.guests.length >= this.seats) {
            return false;
        }
        this.guests.push(guest);
        return true;
    }
}`,
  daysHeader: 'function warmerDays(temperatures«: number[]»)«: number[]» {',
  days: `    const days«: number[]» = [];
    for (let day = 1; day < temperatures.length; day++) {
        if (temperatures[day] > temperatures[day - 1]) {
            days.push(day);
        }
    }
    return days;
}`,
};

export function examplesFor(typed: boolean): Example[] {
  const chosen = Object.entries(CODE).map(([name, text]) => [name, text.replace(/«(.*?)»/g, typed ? '$1' : '')]);
  return examplesOf(Object.fromEntries(chosen) as typeof CODE, docCommentOf);
}
