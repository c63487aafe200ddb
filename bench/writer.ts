/** The product's generation with the engine in this process. With ENDPOINT and ENDPOINT_MODEL, an endpoint writes. */
import { Analysis } from '../src/analyst/analysis';
import { LocalAuthor } from '../src/decoding/local-author';
import { EndpointAuthor } from '../src/endpoint/author';
import { work } from '../src/engine/work';
import type { Languages } from '../src/language/registry';
import { loadModel } from '../src/model/load';
import { findManifest } from '../src/model/manifest';
import { Generation, type GenerationOptions } from '../src/workspace/generation';
import { OpenDocument, positionAfter } from '../src/workspace/open-document';
import { withProposal } from '../src/workspace/acceptance';
import type { Engine } from '../src/workspace/scheduler';
import { python } from '../test/support/automaton';
import { ROOT, STORE } from '../test/support/paths';

const { ENDPOINT: url, ENDPOINT_MODEL: model = '', PUSHDOWN_ENDPOINT_KEY: key, MODEL } = process.env;

/** Keeps the results of different models apart. */
export const AUTHOR_NAME = (url ? `endpoint-${model}` : (MODEL ?? 'bundled')).replace(/[^\w.-]/g, '_');

export async function startAuthor() {
  if (url) return new EndpointAuthor({ url, model, key, timeoutMs: 300_000 });
  const manifest = await findManifest(ROOT, MODEL);
  return new LocalAuthor(await loadModel([STORE], manifest, 'auto'));
}

export function engineOf(author: LocalAuthor | EndpointAuthor, language = python): Engine {
  const languages = { rich: () => language } as unknown as Languages;
  return {
    run: (name, input, signal, watch) => work(author, languages, { name, input }, signal, watch ?? (() => undefined)),
  };
}

const analyst = new Analysis(ROOT);

/** `file` has the code in it, and is null if none is offered. `candidates` tell the same of each draft, the greedy one first. */
export async function written(
  engine: Engine,
  before: string,
  after: string,
  options: Partial<GenerationOptions>,
  language = python,
) {
  const open = new OpenDocument(language, before + after);
  const drafts = [];
  const recording: Engine = {
    run: (...job) => engine.run(...job).then((result) => (drafts.push(...result), result)),
  };
  const generation = new Generation(open, { line: positionAfter(before).line, version: '3.10', ...options }, analyst);
  const attempt = await generation.tryOnce(recording, new AbortController().signal);
  if (typeof attempt === 'string') throw new Error(attempt);
  const fileOf = async (draft) => {
    const { place, proposal } = await generation.offer({ ...draft, margin: attempt.margin });
    const { unfinished, notes, code } = proposal;
    return {
      file: unfinished ? null : withProposal(open, place, proposal).text,
      unfinished,
      notes,
      code,
      likelihood: draft.likelihood,
    };
  };
  return { ...(await fileOf(attempt)), candidates: await Promise.all(drafts.map(fileOf)) };
}
