/** The model's greedy line with no automaton, for comparison. */
import type { Guidance, Path } from '../decoding/backend';
import type { CompletionJob } from './candidate-search';
import { CompletionConstraint } from './constraint';
import type { Candidate } from './request';

export async function unconstrained({
  backend,
  prompt,
  gate,
  request,
  tuning,
  signal,
}: CompletionJob): Promise<Candidate[]> {
  const written = CompletionConstraint.at(
    { indent: request.indent, opensWithNewline: false, opensWithComment: true },
    null,
    request.linePrefix,
  );
  const guide = ({ state }: Path<CompletionConstraint>): Guidance =>
    state.constraint.text.includes('\n') ? 'stop' : 'go on';
  const search = await backend.begin(prompt, written, { guide, maxTokens: tuning.lineTokens }, signal);
  await search.explore(1);
  return search.stopped.flatMap(({ state }): Candidate[] => {
    const text = state.constraint.text.split('\n')[0].trimEnd();
    // Like an editor, it types over the closers that it repeats.
    let replace = gate.replaceable;
    while (!gate.givesBack({ text, replace })) replace--;
    return text ? [{ text, replace, fit: 'whole', endsLine: true, score: 0 }] : [];
  });
}
