/** The built command line's `batch`, as a program would drive it. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './paths';

export const CLI = join(ROOT, 'dist', 'cli.js');

export interface Completed {
  text: string | null;
  replace: number;
  cursor?: number;
  reason?: string;
  ms: number;
}

export function startBatch(...flags: string[]) {
  const child = spawn(process.execPath, [CLI, ...flags, 'batch'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (request: object | string) => {
    child.stdin.write(
      `${typeof request === 'string' ? request : JSON.stringify({ language: 'python', ...request })}\n`,
    );
    return JSON.parse((await answers.next()).value);
  };
  return {
    ask,
    async complete(before: string, after: string, options: object = { trigger: 'manual' }): Promise<Completed> {
      const answer = await ask({ op: 'complete', before, after, ...options });
      if (answer.error) throw new Error(answer.error);
      return answer;
    },
    close: () => void child.stdin.end(),
  };
}

export function applied(before: string, after: string, { text, replace }: { text: string | null; replace: number }) {
  return before + (text ?? '') + after.slice(replace ?? 0);
}
