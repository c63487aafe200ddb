/** Stand-ins for servers that each depart from OpenAI's protocol in their own way. */
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { EndpointBackend } from '../../src/decoding/endpoint-backend';
import { ProseConstraint } from '../../src/decoding/prose-constraint';
import { Dialect } from '../../src/inference/dialect';
import { listModels } from '../../src/inference/endpoint';
import { event, serveEndpoint, type Reply } from '../support/endpoint';

const { signal } = new AbortController();
const DOCUMENT = { text: 'x = ', below: ['print(x)'] };
const CHAT = {
  examples: [],
  question: '',
  opening: '',
  unopened: { question: 'Say it.', continuation: (reply: string) => reply },
};
const json = (response, status: number, body: object, headers = {}) =>
  void response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

async function start(context: TestContext, ...replies: Reply[]) {
  const server = await serveEndpoint(...replies);
  context.after(server.close);
  const endpoint = { url: server.url, model: 'm', timeoutMs: 10_000, fetch, dialect: new Dialect() };
  async function ask(prompt) {
    const options = { guide: () => 'go on' as const, maxTokens: 20, drafts: false };
    const decoder = await new EndpointBackend(endpoint).begin(prompt, new ProseConstraint(), options, signal);
    return (await decoder.sample([1]))[0].path.state.constraint.text.trim();
  }
  return { ask, endpoint, bodies: () => server.requests.map(({ body }) => JSON.parse(body)) };
}

test('Ollama gets a suffix, without which it would chat, and a model that cannot fill in is named', async (context) => {
  const ollama: Reply = (_, body) => (JSON.parse(body).suffix === '\nprint(x)' ? '1' : 'Sure! Here is');
  const { ask } = await start(context, ollama, (response) =>
    json(response, 400, { error: { message: 'm does not support insert' } }),
  );
  assert.equal(await ask(DOCUMENT), '1');
  await assert.rejects(ask(DOCUMENT), /cannot fill in code/);
});

test('llama.cpp and vLLM refuse the suffix once, and are not sent it again', async (context) => {
  for (const [status, message] of [
    [500, 'Unsupported param: suffix'],
    [400, 'suffix is not currently supported'],
  ] as const) {
    const { ask, bodies } = await start(context, (response, body) =>
      body.includes('"suffix"') ? json(response, status, { error: { message } }) : '1',
    );
    assert.deepEqual([await ask(DOCUMENT), await ask(DOCUMENT), bodies().length], ['1', '1', 3]);
  }
});

test("OpenAI's newer models get the fields that they take", async (context) => {
  const { ask, bodies } = await start(context, (response, body) => {
    const refused = ['max_tokens', 'temperature', 'top_p'].find((name) => name in JSON.parse(body));
    return refused
      ? json(response, 400, {
          error: { message: `Unsupported parameter: '${refused}' is not supported with this model.`, param: refused },
        })
      : 'Yes';
  });
  assert.equal(await ask(CHAT), 'Yes');
  assert.deepEqual(Object.keys(bodies().at(-1)).sort(), [
    'max_completion_tokens',
    'messages',
    'model',
    'seed',
    'stream',
  ]);
});

test('a model that spends its budget on reasoning is given more, from then on', async (context) => {
  for (const delta of [{ reasoning_content: 'Hm' }, { content: '<think>Hm' }]) {
    const { ask, bodies } = await start(context, (response, body) =>
      JSON.parse(body).max_tokens > 4000
        ? '<think>Hm\n</think>Yes'
        : void response.end(event({ delta }) + event({ finish_reason: 'length' })),
    );
    assert.deepEqual([await ask(CHAT), await ask(CHAT), bodies().length], ['Yes', 'Yes', 3]);
  }
});

test("LM Studio's error with the status 200 is an error, and its text is not repeated", async (context) => {
  const { ask } = await start(context, (response) =>
    json(response, 200, { error: 'Unexpected endpoint or method. canary' }),
  );
  await assert.rejects(
    ask(CHAT),
    ({ message }: Error) => /answered with an error/.test(message) && !message.includes('canary'),
  );
});

test('a busy server is waited for as long as it asks, or left alone until then', async (context) => {
  const busy =
    (seconds: number): Reply =>
    (response) =>
      json(response, 429, {}, { 'retry-after': String(seconds) });
  const { ask, bodies } = await start(context, busy(1), 'Yes', busy(600));
  const started = performance.now();
  assert.equal(await ask(CHAT), 'Yes');
  assert.ok(performance.now() - started > 900);
  for (let tries = 0; tries < 2; tries++) await assert.rejects(ask(CHAT), /Try again after/);
  assert.equal(bodies().length, 3);
});

test('a server lists its models', async (context) => {
  const { endpoint } = await start(
    context,
    (response) => json(response, 200, { data: [{ id: 'a' }, { id: 'b' }] }),
    (response) => json(response, 200, { error: '' }),
  );
  assert.deepEqual(await listModels(endpoint, signal), ['a', 'b']);
  await assert.rejects(listModels(endpoint, signal), /does not list/);
});
