/** The engine process: it holds the model and runs one job at a time. Its one argument is `EngineOptions` as JSON. */
import { withoutTabs } from '../completion/pen';
import { suggest } from '../completion/suggest';
import { Healing } from '../decoding/healing';
import { Languages } from '../language/registry';
import { installModel } from '../model/install';
import { loadModel, type LoadedModel } from '../model/load';
import { defaultManifest } from '../model/manifest';
import { ModelError, findModel } from '../model/store';
import type { EngineMessage, EngineOptions, HostMessage, Job, Usage } from './messages';

/** Warming reads in small pieces, since a request may have to wait for one. */
const WARMING_PIECE = 12;

const { root, stores, runtime } = JSON.parse(process.argv[2]) as EngineOptions;
const languages = new Languages(root);
const controllers = new Map<number, AbortController>();
let model: LoadedModel | undefined;
let queue = Promise.resolve();

function send(message: EngineMessage): void {
  if (process.connected) process.send!(message);
}

async function loaded(): Promise<LoadedModel> {
  if (model) return model;
  const manifest = await defaultManifest(root);
  return (model = await loadModel(findModel(stores, manifest), manifest, runtime));
}

async function perform(id: number, job: Job, signal: AbortSignal): Promise<unknown> {
  signal.throwIfAborted();
  switch (job.name) {
    case 'install': {
      let reported = '';
      await installModel(
        stores[0],
        await defaultManifest(root),
        (progress) => {
          const step = `${progress.stage} ${Math.floor(progress.fraction * 100)}`;
          if (step !== reported) send({ type: 'progress', id, progress });
          reported = step;
        },
        signal,
      );
      return null;
    }
    case 'load':
      return { runtime: (await loaded()).runtime, model: (await defaultManifest(root)).name };
    case 'warm':
      await (
        await loaded()
      ).network.begin(new Healing(await loaded(), withoutTabs(job.input)).fixed, signal, WARMING_PIECE);
      return null;
    case 'complete':
      return suggest(await loaded(), languages.get(job.input.language), job.input, signal);
  }
}

function usageSince(start: Usage = { passes: 0, tokens: 0, ms: 0 }): Usage {
  const { passes, tokens, ms } = model?.network.usage ?? start;
  return { passes: passes - start.passes, tokens: tokens - start.tokens, ms: ms - start.ms };
}

async function run(id: number, job: Job, signal: AbortSignal): Promise<void> {
  const start = usageSince();
  try {
    send({ type: 'done', id, result: await perform(id, job, signal), usage: usageSince(start) });
  } catch (error) {
    const problem = error instanceof ModelError ? error.problem : null;
    send(
      signal.aborted && !problem
        ? { type: 'cancelled', id, usage: usageSince(start) }
        : { type: 'failed', id, message: (error as Error).message, problem },
    );
  } finally {
    controllers.delete(id);
  }
}

process.on('message', (message: HostMessage) => {
  if (message.type === 'cancel') {
    controllers.get(message.id)?.abort();
    return;
  }
  const controller = new AbortController();
  controllers.set(message.id, controller);
  queue = queue.then(() => run(message.id, message.job, controller.signal));
});

/** Jobs end first, so that a download leaves nothing half-made. */
function stop(): void {
  controllers.forEach((controller) => controller.abort());
  void queue.then(() => process.exit());
}

process.on('disconnect', stop);
process.on('SIGINT', stop);
