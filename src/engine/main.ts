/** The engine process: it holds the model and runs one job at a time. Its one argument is `EngineOptions` as JSON. */
import { documentPrompt } from '../completion/pen';
import { LocalAuthor } from '../decoding/local-author';
import { builtHead } from '../head/file';
import type { Head } from '../head/head';
import { Languages, type Language } from '../language/registry';
import { installModel } from '../model/install';
import { recallPrompt } from '../model/kept-prompt';
import { loadModel, type LoadedModel } from '../model/load';
import { findManifest } from '../model/manifest';
import { ModelError } from '../model/store';
import { chatFor } from '../secot/strategies';
import type { EngineMessage, EngineOptions, HostMessage, Job, Usage } from './messages';
import { JobQueue, type Urgency } from './queue';
import { work } from './work';

/** Warming reads in small pieces, since a request may have to wait for one. */
const WARMING_PIECE = 12;
const URGENCIES: Partial<Record<Job['name'], Urgency>> = {
  complete: 'urgent',
  generate: 'urgent',
  describe: 'can wait',
};

const { root, stores, runtime, model: modelName } = JSON.parse(process.argv[2]) as EngineOptions;
const languages = new Languages(root);
const controllers = new Map<number, AbortController>();
const queue = new JobQueue();
const heads = new WeakMap<Language, Head | null>();
let model: LoadedModel | undefined;

function send(message: EngineMessage): void {
  if (process.connected) process.send!(message);
}

/** Sends progress only when it reads differently. */
function reporter<Progress>(id: number, wording: (progress: Progress) => string): (progress: Progress) => void {
  let reported = '';
  return (progress) => {
    if (wording(progress) !== reported) send({ type: 'progress', id, progress });
    reported = wording(progress);
  };
}

async function loaded(): Promise<LoadedModel> {
  if (model) return model;
  const manifest = await findManifest(root, modelName);
  return (model = await loadModel(stores, manifest, runtime));
}

/** Heads are fitted to documents, and so serve completions alone. */
async function headFor(job: Job, ready: LoadedModel): Promise<Head | null> {
  if (job.name !== 'complete' || !job.input.learned) return null;
  const language = languages.of(job.input);
  if (!heads.has(language)) heads.set(language, await builtHead(root, ready, language));
  return heads.get(language)!;
}

async function perform(id: number, job: Job, signal: AbortSignal): Promise<unknown> {
  signal.throwIfAborted();
  if (job.name === 'install') {
    const manifest = await findManifest(root, modelName);
    await installModel(
      stores[0],
      manifest,
      reporter(id, ({ stage, fraction }) => `${stage} ${Math.floor(fraction * 100)}`),
      signal,
    );
    return null;
  }
  const ready = await loaded();
  if (job.name === 'load') return { runtime: ready.runtime, model: (await findManifest(root, modelName)).name };
  const author = new LocalAuthor(ready, await headFor(job, ready));
  if (job.name === 'warm') {
    await ready.network.begin(author.tokens(documentPrompt(job.input, [])), signal, WARMING_PIECE);
    return null;
  }
  if (job.name === 'describe' || (job.name === 'generate' && job.input.strategy === 'secot')) {
    const { examples } = chatFor(languages.rich(job.input.language), 'secot', { requirement: '', offers: '' });
    await recallPrompt(ready, author.exampleTokens(examples), stores[0], signal);
  }
  return work(author, languages, job, signal, reporter(id, String));
}

function usageSince(start: Usage = { passes: 0, tokens: 0, ms: 0 }): Usage {
  const { passes, tokens, ms } = model?.network.usage ?? start;
  return { passes: passes - start.passes, tokens: tokens - start.tokens, ms: ms - start.ms };
}

async function run(id: number, job: Job, signal: AbortSignal): Promise<void> {
  let start: Usage | undefined;
  try {
    const result = await queue.add(URGENCIES[job.name] ?? 'normal', signal, (turn) => {
      start = usageSince();
      return perform(id, job, turn);
    });
    send({ type: 'done', id, result, usage: usageSince(start) });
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
  void run(message.id, message.job, controller.signal);
});

/** Jobs end first, so that a download leaves nothing half-made. */
function stop(): void {
  controllers.forEach((controller) => controller.abort());
  void queue.idle().then(() => process.exit());
}

process.on('disconnect', stop);
process.on('SIGINT', stop);
