/** What the command line can do with the automaton and with completion, for people and for `batch` alike. */
import { Completer } from '../../completion/pipeline';
import type { Trigger } from '../../completion/request';
import { replay, type Replay } from '../../decoding/mask/replay';
import { positionAfter } from '../../documents/open-document';
import type { Reason } from '../../documents/reasons';
import { cursorAt } from '../../documents/site';
import type { Tokenizer } from '../../inference/tokenizer';
import { loadTokenizer } from '../../platform/models/load';
import { findManifest } from '../../platform/models/manifest';
import { check, read, type Verdict } from '../../syntax/verdict';
import { inLineEnds, withinLimit, type Split, type Workbench } from './workbench';

export interface CompleteRequest extends Split {
  trigger: Trigger;
  constrain: boolean;
  learned: boolean;
}

export type CompleteAnswer = { ms: number } & ({ text: string; replace: number } | { text: null; reason: Reason });

export class Operations {
  private readonly completer: Completer;
  private tokenizer: Tokenizer | undefined;

  constructor(private readonly workbench: Workbench) {
    this.completer = new Completer(workbench.engine);
  }

  check(language: string, text: string): Verdict {
    return check(this.workbench.languages.get(language).automaton, withinLimit(text));
  }

  /** After a syntax error nothing may come, and there is no state. */
  next(language: string, before: string): { terminals: string[]; accepting: boolean; state: string | null } {
    const { automaton } = this.workbench.languages.get(language);
    const result = read(automaton, withinLimit(before));
    if ('offset' in result) return { terminals: [], accepting: false, state: null };
    const { parserState } = result;
    const state = automaton.stateName(parserState);
    return { terminals: automaton.nextTerminals(parserState), accepting: automaton.accepts(parserState), state };
  }

  async replay(language: string, text: string): Promise<Replay> {
    const { languages, options } = this.workbench;
    const { automaton } = languages.get(language);
    withinLimit(text);
    const manifest = await findManifest(options.root, options.model);
    this.tokenizer ??= await this.workbench.withModel(async () => loadTokenizer(options.stores, manifest));
    return replay(automaton, this.tokenizer, text);
  }

  async complete(request: CompleteRequest): Promise<CompleteAnswer> {
    const { workbench } = this;
    const { before, trigger, constrain, learned, version, path = null } = request;
    const started = performance.now();
    const open = workbench.open(request);
    const engine = (): ReturnType<Workbench['engines']['for']> =>
      workbench.engines.for('completions', { path, excluded: [] });
    const options = { trigger, constrain, learned, version: version ?? open.language.defaultVersion, engine };
    const cursor = cursorAt(open.document, positionAfter(before));
    const outcome = await workbench.withModel(() =>
      this.completer.complete(open, cursor, options, new AbortController().signal),
    );
    const ms = Math.round(performance.now() - started);
    if ('reason' in outcome) return { text: null, reason: outcome.reason, ms };
    const [{ text, replace }] = outcome.edits;
    return { text: inLineEnds(text, request), replace, ms };
  }
}
