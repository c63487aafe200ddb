/** An OpenAI-compatible server on loopback that records what it is sent. */
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** A text to stream, or a function that gives the text for a request's body, or answers in its own way. */
export type Reply = string | ((response: ServerResponse, body: string) => unknown);

export const event = (choice: object) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;

/** The last of `replies` serves all later requests. */
export async function serveEndpoint(...replies: Reply[]) {
  const requests: { url: string; key?: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url!, key: request.headers.authorization, body: await text(request) });
    const next = replies.length > 1 ? replies.shift()! : replies[0];
    const reply = typeof next === 'string' ? next : next(response, requests.at(-1)!.body);
    if (typeof reply !== 'string') return;
    const pieces = reply.match(/[^]{1,5}/gu) ?? [];
    for (const piece of pieces)
      response.write(event(request.url!.includes('chat') ? { delta: { content: piece } } : { text: piece }));
    response.end(`${event({ finish_reason: 'stop' })}data: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, requests, replies, close: () => server.close().closeAllConnections() };
}
