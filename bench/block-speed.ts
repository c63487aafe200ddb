/** Tokens a second while a block is written greedily at the start of real passages, with each side's drafts. */
import { join } from 'node:path';
import { documentPrompt } from '../src/completion/constraint';
import { LocalContexts } from '../src/completion/local-context';
import { promptRequestAt } from '../src/completion/prompt';
import { LocalBackend } from '../src/decoding/local-backend';
import { ProseConstraint } from '../src/decoding/prose-constraint';
import { OpenDocument, positionAfter } from '../src/documents/open-document';
import { cursorAt } from '../src/documents/site';
import { fileAt } from '../src/service/comparison/typist';
import { InProcessEngine } from '../train/replay/in-process-engine';
import { samplePassages } from '../train/replay/passages';
import { startLlama } from './llama';
import { timed } from './report';

const PASSAGES = 5;
const TOKENS = 48;
const { signal } = new AbortController();

export default async function blockSpeed() {
  const engine = await InProcessEngine.start();
  const contexts = new LocalContexts(engine.index);
  const peers = { 'llama.cpp': await startLlama(), 'llama.cpp, with lookup': await startLlama(512, true) };
  const totals = Object.fromEntries(['Pushdown', ...Object.keys(peers)].map((name) => [name, { tokens: 0, ms: 0 }]));
  for (const id of ['python', 'typescript'] as const) {
    for (const passage of samplePassages(id, 'reported', 3000).slice(0, PASSAGES)) {
      await engine.at(passage, async (root) => {
        const { before, after } = fileAt(passage, passage.lines[0][0]);
        const open = new OpenDocument(engine.languages.get(id), before + after);
        const cursor = cursorAt(open.document, positionAfter(before));
        const request = promptRequestAt(open, cursor, { root, path: join(root, passage.path) });
        const { retrieved, mixer } = contexts.at(open.language, request);
        const prompt = documentPrompt(retrieved + request.prompt, []);
        const options = { guide: () => 'go on' as const, maxTokens: TOKENS };
        const backend = new LocalBackend(engine.model, null, mixer);
        // Each side has read its prompt and has its first token before the clock starts.
        const decoder = await backend.begin(prompt, new ProseConstraint(), options, signal);
        totals.Pushdown.ms += await timed(() => decoder.explore(1));
        totals.Pushdown.tokens += (decoder.stopped[0]?.length ?? 1) - 1;
        for (const [name, llama] of Object.entries(peers)) {
          const tokens = llama.generate(llama.encode(prompt.text));
          await tokens.next();
          for (let count = 1; count < TOKENS; count++, totals[name].tokens++)
            totals[name].ms += await timed(() => tokens.next());
          await tokens.return(null);
        }
      });
    }
  }
  for (const llama of Object.values(peers)) await llama.close();
  console.table(
    Object.entries(totals).map(([name, { tokens, ms }]) => ({
      name,
      tokens,
      'a second': ((1000 * tokens) / ms).toFixed(1),
    })),
  );
}
