/** What the command line can do, for people and for `batch` alike. */
import { cursorAt } from '../automaton/site';
import { check, read, type Verdict } from '../automaton/verdict';
import type { Trigger } from '../completion/request';
import type { EngineOptions } from '../engine/messages';
import { Languages } from '../language/registry';
import { replay, type Replay } from '../mask/replay';
import { loadTokenizer } from '../model/load';
import { defaultManifest } from '../model/manifest';
import { ModelError, findModel } from '../model/store';
import type { Tokenizer } from '../model/tokenizer';
import { Completer } from '../workspace/completer';
import { EngineClient, EngineError } from '../workspace/engine-client';
import { OpenDocument, positionAfter } from '../workspace/open-document';
import { MAX_DOCUMENT_SIZE, REASONS, type Reason } from '../workspace/reasons';
import { withProgressBar } from './progress';

export interface CompleteRequest {
  language: string;
  before: string;
  after: string;
  trigger: Trigger;
  constrain: boolean;
  /** The language's default if absent. */
  version?: string;
}

export type CompleteAnswer = { ms: number } & ({ text: string; replace: number } | { text: null; reason: Reason });

export class Operations {
  readonly languages: Languages;
  private readonly engine: EngineClient;
  private readonly completer: Completer;
  private tokenizer: Tokenizer | undefined;
  private open: OpenDocument | undefined;

  constructor(private readonly options: EngineOptions) {
    this.languages = new Languages(options.root);
    this.engine = new EngineClient(options);
    this.completer = new Completer(this.engine);
  }

  check(language: string, text: string): Verdict {
    return check(this.languages.get(language).reader.automaton, withinLimit(text));
  }

  /** After a syntax error nothing may come, and there is no state. */
  next(language: string, before: string): { terminals: string[]; accepting: boolean; state: string | null } {
    const { automaton } = this.languages.get(language).reader;
    const result = read(automaton, withinLimit(before));
    if ('offset' in result) return { terminals: [], accepting: false, state: null };
    const { configuration } = result;
    const ended = automaton.betweenTokens(configuration);
    const state = automaton.stateName(ended.length ? ended : configuration);
    return { terminals: automaton.nextTerminals(configuration), accepting: automaton.accepts(configuration), state };
  }

  async replay(language: string, text: string): Promise<Replay> {
    const { automaton } = this.languages.get(language).reader;
    withinLimit(text);
    const manifest = await defaultManifest(this.options.root);
    this.tokenizer ??= await this.withModel(async () =>
      loadTokenizer(findModel(this.options.stores, manifest), manifest),
    );
    return replay(automaton, this.tokenizer, text);
  }

  async complete({
    language: id,
    before,
    after,
    trigger,
    constrain,
    version,
  }: CompleteRequest): Promise<CompleteAnswer> {
    const started = performance.now();
    const language = this.languages.get(id);
    if (
      !(before + after).isWellFormed() ||
      !after.isWellFormed() ||
      (before.endsWith('\r') && after.startsWith('\n'))
    ) {
      throw new Error('The cursor splits a character or a line end, or the text has a lone surrogate.');
    }
    const open = (this.open = this.open?.language === language ? this.open : new OpenDocument(language, ''));
    open.replaceWith(before + after);
    const options = { trigger, constrain, version: version ?? language.defaultVersion };
    const outcome = await this.withModel(() =>
      this.completer.complete(
        open,
        cursorAt(open.document, positionAfter(before)),
        options,
        new AbortController().signal,
      ),
    );
    const ms = Math.round(performance.now() - started);
    if ('reason' in outcome) return { text: null, reason: outcome.reason, ms };
    const [{ text, replace }] = outcome.edits;
    return { text: text.replaceAll('\n', /\r\n|\r|\n/.exec(before + after)?.[0] ?? '\n'), replace, ms };
  }

  setUp(): Promise<void> {
    return withProgressBar((report) => this.engine.install(report));
  }

  close(): void {
    this.engine.stop();
  }

  /** A missing model is fetched. A damaged one is only named, since something may be wrong with the disk. */
  private async withModel<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const problem = error instanceof EngineError || error instanceof ModelError ? error.problem : null;
      // The next request tries afresh.
      if (this.engine.state.name === 'failed') this.engine.stop();
      if (problem === 'model-damaged')
        throw new Error(`${(error as Error).message} Run "node dist/cli.js setup" to repair it.`, { cause: error });
      if (problem !== 'model-missing') throw error;
      await this.setUp();
      return work();
    }
  }
}

function withinLimit(text: string): string {
  if (text.length > MAX_DOCUMENT_SIZE) throw new Error(`Refused: ${REASONS['document-too-large']}.`);
  return text;
}
