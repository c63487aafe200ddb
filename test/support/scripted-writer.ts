/** Generation and description with a model that goes on from any prompt as a test tells it to. */
import { Analysis } from '../../src/analyst/analysis';
import { LocalAuthor } from '../../src/decoding/local-author';
import { work } from '../../src/engine/work';
import { utf8Bytes } from '../../src/mask/vocabulary';
import { Generation, type GenerationOptions } from '../../src/workspace/generation';
import { OpenDocument, positionAfter } from '../../src/workspace/open-document';
import { withProposal } from '../../src/workspace/acceptance';
import type { Engine } from '../../src/workspace/scheduler';
import { languages, python, split } from './automaton';
import { ROOT } from './paths';
import { scriptedModel } from './scripted';

export const analyst = new Analysis(ROOT);

/** Each script is a little less likely than the one before. `prompts` gets what the model was shown. */
export function scriptedEngine(scripts: string[] | ((prompt: string) => string[]), prompts: string[] = []): Engine {
  const author = {
    steered: true,
    unread: () => 0,
    begin(prompt, sink, options, signal) {
      const shown = `${[...prompt.examples.flat(), prompt.question].join('\n\n')}\n\n${prompt.opening}`;
      prompts.push(shown);
      const texts = typeof scripts === 'function' ? scripts(shown) : scripts;
      const model = scriptedModel(texts.map((text, index) => [utf8Bytes(prompt.opening + text), 0.9 ** index]));
      return new LocalAuthor(model).begin({ text: prompt.opening, below: [] }, sink, options, signal);
    },
  };
  return {
    run: (name, input, signal, watch) => work(author, languages, { name, input }, signal, watch ?? (() => undefined)),
  };
}

export function generationAt(marked: string, options: Partial<GenerationOptions> = {}, language = python) {
  const { before, after } = split(marked);
  const open = new OpenDocument(language, before + after);
  const generation = new Generation(open, { line: positionAfter(before).line, version: '3.10', ...options }, analyst);
  /** The file after accepting the latest try, or why that is not offered. */
  async function accepted() {
    const offered = await generation.offer(generation.tries.at(-1)!);
    return typeof offered === 'string'
      ? offered
      : (offered.proposal.unfinished ?? withProposal(open, offered.place, offered.proposal).text);
  }
  async function attempt(engine: Engine) {
    const tried = await generation.tryOnce(engine, new AbortController().signal);
    return typeof tried === 'string' ? tried : accepted();
  }
  return { open, generation, accepted, attempt };
}
