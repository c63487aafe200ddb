/** The model's greedy line with no automaton, for comparison. */
import type { Guidance, Path } from '../decoding/author';
import type { Job } from './candidates';
import { Pen } from './pen';
import type { Suggestion } from './request';

export async function unconstrained({ author, prompt, gate, request, tuning, signal }: Job): Promise<Suggestion[]> {
  const pen = Pen.at({ indent: request.indent, opensWithNewline: false, opensWithComment: true }, null, request.head);
  const guide = ({ state }: Path<Pen>): Guidance => (state.sink.text.includes('\n') ? 'stop' : 'go on');
  const search = await author.begin(prompt, pen, { guide, maxTokens: tuning.lineTokens, draftText: '' }, signal);
  await search.explore(1);
  return search.stopped.flatMap(({ state, logProbability }): Suggestion[] => {
    const text = state.sink.text.split('\n')[0].trimEnd();
    // Like an editor, it types over the closers that it repeats.
    let replace = gate.replaceable;
    while (!gate.givesBack({ text, replace })) replace--;
    return text
      ? [{ text, replace, joining: 'whole', endsLine: true, confidence: Math.exp(logProbability), score: 0 }]
      : [];
  });
}
