/** Runs inside the editor's extension host: quick typing, the engine at rest, and a very large file. */
import { readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import {
  accept,
  activate,
  configure,
  jobsDuring,
  leave,
  open,
  openAs,
  pushdown,
  type,
} from '../../test/editor/driving';

/** Linux counts in hundredths of a second. */
function engineCpuMs() {
  const [user, system] = readFileSync(`/proc/${pushdown.engine.pid}/stat`, 'utf8').split(' ').slice(13);
  return 10 * (Number(user) + Number(system));
}

async function longestStall(work: () => Promise<unknown>) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await work();
  delay.disable();
  return { p99: (delay.percentile(99) / 1e6).toFixed(1), most: (delay.max / 1e6).toFixed(1) };
}

export async function run() {
  const firstSuggestion = async (name: string) => {
    const editor = await open(`def ${name}(a, b):\n    """Return the sum of a and b."""\n    return▸\n`);
    await type(' ');
    await accept(editor);
  };
  await activate();
  await firstSuggestion('add');
  const fromLaunch = process.uptime();
  pushdown.engine.stop();
  const idle = performance.now();
  await firstSuggestion('plus');
  const fromIdle = (performance.now() - idle) / 1000;

  await open('def total(items):\n    return ▸\n');
  await setTimeout(3000);
  const jobs = await jobsDuring(() => type('price * count + fees', 60).then(() => setTimeout(4000)));
  const cpuMs = engineCpuMs();
  await setTimeout(3000);
  const atRest = engineCpuMs() - cpuMs;

  const body = (index: number) =>
    `    scaled = [value * ${index} + offset for value in values if value is not None]  # generated line`;
  const functions = Array.from(
    { length: 4000 },
    (_, index) =>
      `def scale_${index}(values, offset=${index}, *, strict=False, label="a generated function of no importance"):\n${body(index)}\n${body(index + 1)}\n    return scaled if strict else values\n`,
  );
  await open(`${functions.join('')}def last(xs):\n    return ▸\n`);
  await setTimeout(8000);
  const stalls = await longestStall(() => type('xs[-1] if xs else scale_1(xs)', 300));
  const script = (index: number) =>
    `  const scaled${index} = values.filter((value) => value !== null).map((value) => value * ${index} + offset); // generated\n`;
  const scripts = Array.from(
    { length: 4000 },
    (_, index) =>
      `function scale${index}(values, offset = ${index}, { strict = false, label = "a generated function of no importance" } = {}) {\n${script(index)}${script(index + 1)}}\n`,
  );
  await openAs('js', `${scripts.join('')}function last(xs) {\n  return ▸\n}\n`);
  await setTimeout(15_000);
  // The built-in language server's client shares the host, so it is measured alone too.
  const typeScript = () => longestStall(() => type(' xs.at(-1) ?? scale1(xs, { strict: 1 }) ??', 300));
  const scriptStalls = await typeScript();
  await configure('enabled', false);
  const scriptStallsAlone = await typeScript();
  // The editor's own work on so large a text runs in the host too, so it is measured alone first.
  const large = functions
    .join('')
    .repeat(4)
    .slice(0, 4_900_000)
    .replace(/\ndef [^]{0,400}$/, '\n');
  const opening: Record<string, unknown> = {};
  for (const enabled of [false, true]) {
    await configure('enabled', enabled);
    const editor = await open('▸');
    await setTimeout(3000);
    const paste = () => editor.edit((edit) => edit.insert(new vscode.Position(0, 0), large));
    for (const [name, work] of Object.entries({ pasting: paste, opening: () => open(`${large}▸`) }))
      opening[`${name}, Pushdown ${enabled ? 'on' : 'off'}`] = await longestStall(
        async () => (await work(), setTimeout(5000)),
      );
  }
  await leave({
    "the first suggestion from the host's launch, and from idle, s": [fromLaunch, fromIdle].map((time) =>
      time.toFixed(1),
    ),
    'stalls of the host over 5 MB, ms': JSON.stringify(opening),
    'generations for 20 keys, 60 ms apart': jobs.filter((job) => job === 'complete').length,
    'engine CPU in 3 s at rest, ms': atRest,
    'stalls of the host in 16,000 lines, ms': stalls,
    'the same in JavaScript': scriptStalls,
    'and with Pushdown off': scriptStallsAlone,
  });
}
