/** Descriptions, kept by the text that they describe. They stay in memory, since they reveal the user's code. */
import { describeCode, type DescriptionRunner, type Subject } from './description';
import { NO_DESCRIPTION } from './prose';
import type { Description, ShownDescription } from './topics';

const CAPACITY = 100;

interface StoredDescription {
  text: string;
  /** The document and the code's identity, by which a description is found again after an edit. */
  name: string;
  words: Description;
}

/** The title is part of the text, since the description may name a method's class. */
function keysOf({ explanation, lines, identity }: Subject, file: string): Omit<StoredDescription, 'words'> {
  return { text: [explanation.title, ...lines].join('\n'), name: `${file} ${identity}` };
}

export class DescriptionStore {
  /** The latest first. */
  private kept: StoredDescription[] = [];
  private current: { kept: StoredDescription; controller: AbortController } | null = null;

  constructor(private readonly changed: () => void) {}

  find(subject: Subject, file: string): ShownDescription {
    const { text, name } = keysOf(subject, file);
    const exact = this.kept.find((kept) => kept.text === text);
    // Generated code keeps its description when it is accepted into a file.
    if (exact)
      return {
        words: Object.assign(exact, { name }).words,
        state: exact === this.current?.kept ? 'writing' : 'written',
      };
    const earlier = subject.explanation.kind !== 'selection' && this.kept.find((kept) => kept.name === name);
    return earlier ? { words: earlier.words, state: 'stale' } : { words: NO_DESCRIPTION, state: 'none' };
  }

  /** Cancels any description that is being written. Rejects if the model fails. */
  async write(runner: DescriptionRunner, subject: Subject, file: string): Promise<void> {
    this.stop();
    const kept = { ...keysOf(subject, file), words: NO_DESCRIPTION };
    const controller = new AbortController();
    this.kept = [kept, ...this.kept.filter(({ text }) => text !== kept.text).slice(0, CAPACITY - 1)];
    this.current = { kept, controller };
    this.changed();
    try {
      await describeCode(runner, subject, controller.signal, (words) => {
        kept.words = words;
        this.changed();
      });
    } catch (error) {
      if (kept.words === NO_DESCRIPTION) this.kept = this.kept.filter((other) => other !== kept);
      if ((error as Error).name !== 'AbortError') throw error;
    } finally {
      if (this.current?.kept === kept) this.current = null;
      this.changed();
    }
  }

  stop(): void {
    this.current?.controller.abort();
  }
}
