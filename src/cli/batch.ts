/** The `batch` protocol: a JSON request per line in, a JSON answer per line out, in order. */
import { createInterface } from 'node:readline';
import type { Operations } from './operations';

type Request = Record<string, unknown>;

export function oneLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' ');
}

export async function runBatch(operations: Operations, version: string | undefined): Promise<void> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === '') continue;
    const answer = await respond(operations, line.trim(), version).catch((error: unknown) => ({
      error: oneLine(error),
    }));
    process.stdout.write(`${JSON.stringify(answer)}\n`);
  }
}

async function respond(operations: Operations, line: string, version: string | undefined): Promise<object> {
  const request = JSON.parse(line) as Request | null;
  if (typeof request !== 'object' || request === null) throw new Error('A request must be a JSON object.');
  const op = oneOf(request, 'op', ['check', 'next', 'replay', 'complete']);
  const language = text(request, 'language');
  switch (op) {
    case 'check':
      return operations.check(language, text(request, 'text'));
    case 'next':
      return operations.next(language, text(request, 'before'));
    case 'replay':
      return operations.replay(language, text(request, 'text'));
    case 'complete':
      return operations.complete({
        language,
        before: text(request, 'before'),
        after: text(request, 'after', ''),
        trigger: oneOf(request, 'trigger', ['automatic', 'manual'], 'automatic'),
        constrain: oneOf(request, 'constrain', [true, false], true),
        version,
      });
  }
}

function text(request: Request, field: string, absent?: string): string {
  const value = request[field] ?? absent;
  if (typeof value !== 'string') throw new Error(`"${field}" must be a string.`);
  return value;
}

function oneOf<const Value>(request: Request, field: string, values: Value[], absent?: Value): Value {
  const value = values.find((candidate) => candidate === (request[field] ?? absent));
  if (value === undefined)
    throw new Error(`"${field}" must be one of ${values.map((each) => JSON.stringify(each)).join(', ')}.`);
  return value;
}
