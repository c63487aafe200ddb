/** A network that reads each text after one prompt once, so that variants share the work and see the same logits. */
import type { Network, Reading } from '../src/inference/network';

export function remembering(network: Network): Network {
  let prompt = '';
  /** Both by the network's own number for a branch, which `numbers` finds from its parent's and its token. */
  let readings: Reading[] = [];
  let numbers = new Map<string, number>();
  /** By the caller's number for a branch. */
  let sent: number[] = [];
  return {
    unread: (tokens) => network.unread(tokens),
    async begin(tokens, signal) {
      sent = [];
      if (tokens.join() === prompt) return;
      [prompt, readings, numbers] = [tokens.join(), [], new Map()];
      await network.begin(tokens, signal);
    },
    async grow(branches, signal) {
      const unread = branches.flatMap(({ token, parent: own }) => {
        const parent = sent[own] ?? -1;
        const isNew = !numbers.has(`${parent} ${token}`);
        if (isNew) numbers.set(`${parent} ${token}`, numbers.size);
        sent.push(numbers.get(`${parent} ${token}`)!);
        return isNew ? { token, parent } : [];
      });
      if (unread.length) readings.push(...(await network.grow(unread, signal)));
      return sent.slice(-branches.length).map((number) => readings[number]);
    },
  };
}
