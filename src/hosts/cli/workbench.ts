/** What the command line's operations share: the engines, and the one open document. */
import { parse } from 'node:path';
import { OpenDocument, isRichDocument, type RichDocument } from '../../documents/open-document';
import { MAX_DOCUMENT_SIZE, REASONS } from '../../documents/reasons';
import { ModelError } from '../../inference/model';
import { Languages, ONLY_COMPLETED } from '../../languages/registry';
import { builtGrammars } from '../../platform/built-grammars';
import { AnalyzerClient } from '../../service/analyzer-client';
import type { EngineOptions } from '../../service/engine/messages';
import { EngineClient, EngineError } from '../../service/engine-client';
import { JobRouter, type EndpointChoice } from '../../service/job-router';
import { loadGrammar } from '../../service/user-grammar';
import { GrammarError } from '../../syntax/grammar/syntax';
import { withProgressBar } from './progress';

/** A text with a cursor in it. */
export interface Split {
  language: string;
  before: string;
  after: string;
  /** Of the file that it came from, if any. */
  path?: string;
  /** The language's default if absent. */
  version?: string;
}

export class Workbench {
  readonly languages: Languages;
  readonly engine: EngineClient;
  readonly engines: JobRouter;
  readonly analyzer: AnalyzerClient;
  private document: OpenDocument | undefined;

  constructor(
    readonly options: EngineOptions,
    readonly endpoint: EndpointChoice | null,
  ) {
    this.languages = new Languages(builtGrammars(options.root));
    this.engine = new EngineClient(options);
    this.engines = new JobRouter(this.engine, this.languages, () => Promise.resolve(endpoint));
    this.analyzer = new AnalyzerClient(options.root);
  }

  /** Consecutive texts are states of one document, so that its checkpoints carry over. */
  open({ language: id, before, after }: Split): OpenDocument {
    const language = this.languages.get(id);
    if (
      !(before + after).isWellFormed() ||
      !after.isWellFormed() ||
      (before.endsWith('\r') && after.startsWith('\n'))
    ) {
      throw new Error('The cursor splits a character or a line end, or the text has a lone surrogate.');
    }
    this.document = this.document?.language === language ? this.document : new OpenDocument(language, '');
    this.document.replaceWith(before + after);
    return this.document;
  }

  openRich(split: Split): RichDocument {
    const open = this.open(split);
    if (!isRichDocument(open)) throw new Error(ONLY_COMPLETED);
    return open;
  }

  /** The language's id is the file's name without its extension. */
  async addGrammar(path: string): Promise<void> {
    const { source, tables } = await loadGrammar(this.options.root, path).catch((error: Error) => {
      throw error instanceof GrammarError ? new Error(`${path}:${error.line}: ${error.problem}.`) : error;
    });
    this.languages.define(parse(path).name, source, tables);
  }

  setUp(): Promise<void> {
    return withProgressBar((report) => this.engine.install(report));
  }

  /** A missing model is fetched. A damaged one is only named, since something may be wrong with the disk. */
  async withModel<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const problem = error instanceof EngineError || error instanceof ModelError ? error.problem : null;
      // The next request tries afresh.
      if (this.engine.state.name === 'failed') this.engine.stop();
      if (problem === 'model-damaged')
        throw new Error(`${(error as Error).message} Run the command "setup" to repair it.`, { cause: error });
      if (problem !== 'model-missing') throw error;
      await this.setUp();
      return work();
    }
  }

  close(): void {
    this.engine.stop();
    this.analyzer.dispose();
  }
}

export function withinLimit(text: string): string {
  if (text.length > MAX_DOCUMENT_SIZE) throw new Error(`Refused: ${REASONS['document-too-large']}.`);
  return text;
}

/** `text` with the line ends of the file. */
export function inLineEnds(text: string, { before, after }: Split): string {
  return text.replaceAll('\n', /\r\n|\r|\n/.exec(before + after)?.[0] ?? '\n');
}
