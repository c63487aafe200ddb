/** The command line against a real `llama-server` on loopback, which LLAMA_SERVER names. It serves the peer's weights. */
import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { librarySample } from '../test/support/automaton';
import { applied, startBatch } from '../test/support/batch';
import { holesIn } from '../test/support/cursors';
import { temporaryFolder } from '../test/support/folders';
import { compiles, keepsPromise } from '../test/support/python';
import { Random } from '../train/random';
import { tuning } from './generation-tasks';
import { peerWeights } from './llama';

export default async function llamaServer() {
  const flags = [
    '--model',
    await peerWeights(),
    '--host',
    '127.0.0.1',
    '--port',
    '0',
    '--api-key',
    'right',
    '--parallel',
    '1',
    '--ctx-size',
    '4096',
  ];
  const server = spawn(process.env.LLAMA_SERVER ?? 'llama-server', [...flags, '--chat-template', 'chatml'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  process.on('exit', () => server.kill('SIGKILL'));
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  while (!/listening on http/.test(log) && server.exitCode === null) await setTimeout(200);
  const start = (key: string) => {
    process.env.PUSHDOWN_ENDPOINT_KEY = key;
    // With no model of our own to fall back on.
    return startBatch(
      '--endpoint',
      `${/listening on (http\S+)/.exec(log)![1]}/v1`,
      '--endpoint-completions',
      '--model',
      temporaryFolder(),
    );
  };

  const batch = start('right');
  const generated = [];
  for (const { before } of tuning().slice(0, 4)) {
    const answer = await batch.ask({ op: 'generate', before, after: '\n', analysis: generated.length === 0 });
    if (answer.error || answer.analysis) console.log(answer);
    generated.push(answer.text ? applied(before, '\n', answer) : null);
  }
  const completed = [];
  const random = new Random(4);
  for (const { before, closers, below } of holesIn(librarySample(6, random), 6, random)) {
    const after = closers + below;
    const answer = await batch.complete(before, after);
    completed.push(answer.text ? applied(before, after, answer) : null);
  }
  const offered = [generated, completed].map((files) => files.filter((file) => file !== null));
  console.table({
    generate: {
      asked: generated.length,
      offered: offered[0].length,
      broken: compiles(offered[0]).filter((whole) => !whole).length,
    },
    complete: {
      asked: completed.length,
      offered: offered[1].length,
      broken: keepsPromise(offered[1]).filter((verdict) => verdict === 'broken').length,
    },
  });
  console.log('With a wrong key:', await start('wrong').ask({ op: 'generate', before: '# Add two numbers.' }));
}
