/**
 * The engine process: it holds the model. Completions run in the foreground, and generation and descriptions in the
 * background, one job at a time in each. Its one argument is `EngineOptions` as JSON.
 */
import { documentPrompt } from '../completion/constraint';
import type { Head } from '../decoding/head/head';
import { HeadScorer } from '../decoding/head/scorer';
import { LocalBackend } from '../decoding/local-backend';
import { finishSentence } from '../explanation/sentence';
import { ModelError } from '../inference/model';
import { Languages, type Language } from '../languages/registry';
import { chatFor } from '../prompts/secot';
import type { EngineMessage, EngineOptions, HostMessage, Job, Usage } from '../service/engine/messages';
import { PassScheduler, type Lane } from '../service/engine/passes';
import { JobQueue, type Urgency } from '../service/engine/queue';
import { work } from '../service/engine/work';
import { builtGrammars } from './built-grammars';
import { builtHead } from './models/head-file';
import { ensureModel } from './models/install';
import { recallPrompt } from './models/kept-prompt';
import { loadModel, type LoadedModel } from './models/load';
import { findManifest } from './models/manifest';

/** Warming reads in small pieces, since a request may have to wait for one. */
const WARMING_PIECE = 12;
/** The background's key-value cache is freed after this long without a job. A description is a run of jobs. */
const BACKGROUND_IDLE_MS = 30_000;
/** The jobs of the background. Generation pre-empts a description. */
const BACKGROUND: Partial<Record<Job['name'], Urgency>> = { generate: 'urgent', describe: 'can wait' };

const { root, stores, runtime, model: modelName } = JSON.parse(process.argv[2]) as EngineOptions;
const languages = new Languages(builtGrammars(root));
const controllers = new Map<number, AbortController>();
const queues = { foreground: new JobQueue(), background: new JobQueue() };
const passes = new PassScheduler();
const heads = new WeakMap<Language, Head | null>();
/** Each lane has the model with a key-value cache of its own. */
const models = new Map<Lane, LoadedModel>();
let loading: Promise<LoadedModel> | undefined;
let backgroundTimer: NodeJS.Timeout | undefined;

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

async function modelFor(lane: Lane): Promise<LoadedModel> {
  const model = await (loading ??= findManifest(root, modelName).then((found) => loadModel(stores, found, runtime)));
  if (!models.has(lane)) models.set(lane, { ...model, network: passes.networkFor(lane, model.network) });
  return models.get(lane)!;
}

/** Heads are fitted to documents, and so serve completions alone. */
async function headFor(job: Job, ready: LoadedModel): Promise<Head | null> {
  if (job.name !== 'complete' || !job.input.learned) return null;
  const language = languages.of(job.input);
  if (!heads.has(language)) heads.set(language, await builtHead(root, ready, language));
  return heads.get(language)!;
}

async function perform(id: number, job: Job, lane: Lane, signal: AbortSignal): Promise<unknown> {
  signal.throwIfAborted();
  if (job.name === 'install') {
    const manifest = await findManifest(root, modelName);
    await ensureModel(
      stores,
      manifest,
      reporter(id, ({ stage, fraction }) => `${stage} ${Math.floor(fraction * 100)}`),
      signal,
    );
    return null;
  }
  const ready = await modelFor(lane);
  if (job.name === 'load') return { runtime: ready.runtime, model: (await findManifest(root, modelName)).name };
  const head = await headFor(job, ready);
  const backend = new LocalBackend(ready, head && new HeadScorer(head));
  if (job.name === 'warm') {
    await ready.network.begin(backend.tokens(documentPrompt(job.input, [])), signal, WARMING_PIECE);
    return null;
  }
  if (job.name === 'describe' || (job.name === 'generate' && job.input.strategy === 'secot')) {
    const { examples } = chatFor(languages.rich(job.input.language), 'secot', { requirement: '', offers: '' });
    await recallPrompt(ready, backend.exampleTokens(examples), stores[0], signal);
  }
  if (job.name === 'describe')
    return finishSentence(backend, languages.rich(job.input.language), job.input, signal, ready.trustedKinds);
  return work(backend, languages, job, signal, reporter(id, String));
}

function usageSince(lane: Lane, start: Usage = { passes: 0, tokens: 0, ms: 0 }): Usage {
  const now = models.get(lane)?.network.usage ?? start;
  return { passes: now.passes - start.passes, tokens: now.tokens - start.tokens, ms: now.ms - start.ms };
}

async function run(id: number, job: Job, signal: AbortSignal): Promise<void> {
  const lane = job.name in BACKGROUND ? 'background' : 'foreground';
  let start: Usage | undefined;
  const queued = (): Promise<unknown> =>
    queues[lane].add(BACKGROUND[job.name] ?? 'normal', signal, async (turn) => {
      start = usageSince(lane);
      if (lane === 'background') clearTimeout(backgroundTimer);
      try {
        return await perform(id, job, lane, turn);
      } finally {
        if (lane === 'background') backgroundTimer = setTimeout(() => models.delete(lane), BACKGROUND_IDLE_MS);
      }
    });
  try {
    const result = await (job.name === 'complete' ? passes.preempt(queued) : queued());
    send({ type: 'done', id, result, usage: usageSince(lane, start) });
  } catch (error) {
    const problem = error instanceof ModelError ? error.problem : null;
    send(
      signal.aborted && !problem
        ? { type: 'cancelled', id, usage: usageSince(lane, start) }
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
  void Promise.all(Object.values(queues).map((queue) => queue.idle())).then(() => process.exit());
}

process.on('disconnect', stop);
process.on('SIGINT', stop);
