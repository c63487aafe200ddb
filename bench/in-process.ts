/** The product's completer with the engine in this process, so that a benchmark can switch its parts off. */
import { Completer, type CompletionOptions } from '../src/completion/pipeline';
import { LocalContexts } from '../src/completion/local-context';
import { TextIndexer } from '../src/context/indexed-text';
import { WorkspaceIndex } from '../src/context/workspace-index';
import { platform } from '../test/support/platform';
import type { CompletionAnswer } from '../src/completion/request';
import { findCandidates } from '../src/completion/search';
import { TUNING, type Tuning } from '../src/completion/tuning';
import type { Head } from '../src/decoding/head/head';
import { HeadScorer } from '../src/decoding/head/scorer';
import { LocalBackend } from '../src/decoding/local-backend';
import { OpenDocument, positionAfter } from '../src/documents/open-document';
import { cursorAt } from '../src/documents/site';
import { builtHead } from '../src/platform/models/head-file';
import { loadModel } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { languages } from '../test/support/automaton';
import { ROOT, STORE } from '../test/support/paths';
import { remembering } from './remembering';

export interface Variant {
  tuning?: Partial<Tuning>;
  options?: Partial<CompletionOptions>;
  /** Leaves out the host's checks of names and early errors. */
  withoutScopes?: boolean;
  /** Leaves out the matches in the document. */
  unmixed?: boolean;
  language?: string;
  /** In place of the one that the request would get. */
  head?: Head | null;
}

/** With `sharing`, requests at one place reuse each other's passes, and their times mean nothing. */
export async function startInProcess({ sharing = false } = {}) {
  const manifest = await findManifest(ROOT);
  const model = await loadModel([STORE], manifest, 'auto');
  const shared = sharing ? { ...model, network: remembering(model.network) } : model;
  const builtIn = await builtHead(ROOT, model, languages.get('python'));

  const index = new WorkspaceIndex(platform, new TextIndexer(model.tokenizer));
  let last: { key: string; head: Head | null; answer: CompletionAnswer } | undefined;
  async function complete(before: string, after: string, variant: Variant) {
    const { tuning, options, withoutScopes, language: id = 'python' } = variant;
    const whole = languages.get(id);
    const language = withoutScopes
      ? { ...whole, addsEarlyError: () => false, unknownNames: () => [], missingNames: () => [] }
      : whole;
    const open = new OpenDocument(language, before + after);
    let engineMs = 0;
    const completer = new Completer({
      async run(_, request, signal) {
        const key = JSON.stringify([request, tuning]);
        const { head = request.learned && id === 'python' ? builtIn : null } = variant;
        // A variant that differs only in the host's checks needs no second search.
        if (withoutScopes && key === last?.key && head === last.head) return last.answer;
        const started = performance.now();
        const tuned = { ...TUNING, ...tuning };
        const local = new LocalContexts(index, tuned).at(whole, request);
        const backend = new LocalBackend(shared, head && new HeadScorer(head), variant.unmixed ? null : local.mixer);
        last = { key, head, answer: await findCandidates(backend, whole, request, signal, tuned, local) };
        engineMs = performance.now() - started;
        return last.answer;
      },
    });
    const cursor = cursorAt(open.document, positionAfter(before));
    const outcome = await completer.complete(
      open,
      cursor,
      { trigger: 'automatic', version: '3.10', ...options },
      new AbortController().signal,
    );
    const edit = 'edits' in outcome ? outcome.edits[0] : { text: null, replace: 0 };
    return { ...edit, engineMs };
  }
  return { model, shared, head: builtIn, complete };
}
