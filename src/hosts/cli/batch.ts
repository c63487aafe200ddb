/** The `batch` protocol: a JSON request per line in, a JSON answer per line out, in order. */
import { createInterface } from 'node:readline';
import { decodeUtf8 } from '../../context/utf8';
import { inPlainText } from '../../explanation/prose';
import { STRATEGIES } from '../../prompts/secot';
import { asAnswer, explain } from './explain';
import { generate, type GenerateRequest } from './generate';
import { Operations } from './operations';
import { withinLimit, type Workbench } from './workbench';

type Request = Record<string, unknown>;

export function oneLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' ');
}

export async function runBatch(workbench: Workbench, version: string | undefined): Promise<void> {
  const operations = new Operations(workbench);
  // Lines are read as bytes, so that one which is not UTF-8 fails by itself.
  for await (const line of createInterface({ input: process.stdin.setEncoding('latin1'), crlfDelay: Infinity })) {
    if (line.trim() === '') continue;
    const answer = await respond(workbench, operations, Buffer.from(line, 'latin1'), version).catch(
      (error: unknown) => ({
        error: oneLine(error),
      }),
    );
    process.stdout.write(`${JSON.stringify(answer)}\n`);
  }
}

async function respond(
  workbench: Workbench,
  operations: Operations,
  line: Buffer,
  version: string | undefined,
): Promise<object> {
  const request = JSON.parse(decodeUtf8(line, 'The request').trim()) as Request | null;
  if (typeof request !== 'object' || request === null) throw new Error('A request must be a JSON object.');
  const op = oneOf(request, 'op', ['check', 'next', 'replay', 'complete', 'generate', 'explain']);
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
        learned: oneOf(request, 'learned', [true, false], false),
        version,
      });
    case 'generate':
      return generated(workbench, oneOf(request, 'analysis', [true, false], true), {
        language,
        before: text(request, 'before'),
        after: text(request, 'after', ''),
        requirement: text(request, 'requirement', ''),
        strategy: oneOf(request, 'strategy', [...STRATEGIES], 'secot'),
        seed: whole(request, 'seed'),
        version,
      });
    case 'explain': {
      const open = workbench.openRich({ language, before: withinLimit(text(request, 'text')), after: '' });
      const target = { line: whole(request, 'line') ?? 1, endLine: whole(request, 'endLine') };
      return asAnswer(await explain(workbench, open, target, { words: oneOf(request, 'words', [true, false], true) }));
    }
  }
}

async function generated(workbench: Workbench, analysed: boolean, request: GenerateRequest): Promise<object> {
  const started = performance.now();
  const answer = await generate(workbench, request);
  const ms = Math.round(performance.now() - started);
  if (answer.text === null) return { ...answer, ms };
  const { text, replace, imports, notes } = answer;
  const explained = analysed ? await answer.analyse() : null;
  return {
    text,
    replace,
    imports,
    notes,
    ms,
    analysis: explained && inPlainText(explained.explanation, explained.words),
  };
}

function text(request: Request, field: string, absent?: string): string {
  const value = request[field] ?? absent;
  if (typeof value !== 'string') throw new Error(`"${field}" must be a string.`);
  return value;
}

function whole(request: Request, field: string): number | undefined {
  const value = request[field] ?? undefined;
  if (value !== undefined && !(Number.isSafeInteger(value) && Number(value) >= 0))
    throw new Error(`"${field}" must be a whole number.`);
  return value as number | undefined;
}

function oneOf<const Value>(request: Request, field: string, values: Value[], absent?: Value): Value {
  const value = values.find((candidate) => candidate === (request[field] ?? absent));
  if (value === undefined)
    throw new Error(`"${field}" must be one of ${values.map((each) => JSON.stringify(each)).join(', ')}.`);
  return value;
}
