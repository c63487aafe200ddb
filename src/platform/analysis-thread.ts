/** The thread in which files are parsed and diagrams laid out, so that the extension host never waits for either. */
import { parentPort, workerData } from 'node:worker_threads';
import { TooLarge } from '../analysis/paths';
import { TreeSitterAnalyzer, type Analyzer } from '../service/analyzer';

export interface Question {
  id: number;
  name: keyof Analyzer;
  args: unknown[];
}

export type Answer = { id: number } & ({ result: unknown } | { error: string });

const analysis = new TreeSitterAnalyzer(workerData as string);

async function answer({ id, name, args }: Question): Promise<Answer> {
  try {
    return { id, result: await (analysis[name] as (...args: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    return {
      id,
      error: error instanceof TooLarge ? error.message : 'This code is not explained, because it could not be read.',
    };
  }
}

parentPort!.on(
  'message',
  (question: Question) => void answer(question).then((reply) => parentPort!.postMessage(reply)),
);
