/** All that Pushdown can do. A host makes one service, hands it a platform, and calls nothing else. */
import type { Explanation } from '../analysis/explanation';
import type { Target } from '../analysis/unit';
import { Completer, type CompletionOptions, type Outcome } from '../completion/pipeline';
import type { WorkspaceFile } from '../completion/request';
import { ProjectVersions } from '../context/project-version';
import type { IndexRequest } from '../context/workspace-index';
import { replay, type Replay } from '../decoding/mask/replay';
import { EmbeddedCode } from '../documents/embedded';
import { sizeRefusal } from '../documents/limits';
import { OpenDocument, type RichDocument } from '../documents/open-document';
import type { Reason } from '../documents/reasons';
import type { Cursor } from '../documents/site';
import type { Relations } from '../explanation/calls/relations';
import type { Subject } from '../explanation/description';
import { DescriptionStore } from '../explanation/description-store';
import type { View } from '../explanation/diagrams/folding';
import type { Diagrams } from '../explanation/diagrams/layout';
import { Pin, type SavedPin } from '../explanation/pin';
import {
  analyse,
  describe,
  draw,
  relate,
  summaryEdit,
  type Analysed,
  type AnalysisOptions,
} from '../explanation/pipeline';
import type { Description } from '../explanation/topics';
import { withProposal } from '../generation/changes/acceptance';
import { Generation, type GenerationOptions, type TryOptions } from '../generation/pipeline';
import type { Try } from '../generation/proposal/proposal';
import type { ListedManifest } from '../inference/manifest';
import type { Tokenizer } from '../inference/tokenizer';
import { bracketGrammar } from '../languages/bracket-grammar';
import { lexiconFrom, type LanguageConfiguration } from '../languages/configuration';
import type { Level } from '../languages/definition';
import { Languages, isRich, type Language } from '../languages/registry';
import type { Verdict } from '../syntax/verdict';
import { analyzerClient, type AnalyzerClient } from './analyzer-client';
import { compareModels, type Compared, type ComparisonRequest } from './comparison/comparison';
import type { EngineOptions } from './engine/messages';
import type { EngineClient, EngineObserver } from './engine-client';
import { Engines } from './engines';
import { hasRequirement, requirementIn, withPartialCode } from './generation-views';
import { JobRouter, type EndpointChoice, type Origin } from './job-router';
import { nextAfter, nextAt, type Next } from './next-terminals';
import type { Platform } from './platform';
import { TextRequests, withinLimit } from './text-requests';
import { PAUSE_MS } from './timing';
import { compile, loadGrammar, type UserGrammar } from './user-grammar';

export class Service {
  readonly languages: Languages;
  readonly engines: Engines;
  /** The process that holds the model for completion: its state, and starting, stopping and installing. */
  readonly engine: EngineClient;
  /** Completion, generation and explanation of a whole text, for a host that has no open documents. */
  readonly texts = new TextRequests(this);
  private readonly router: JobRouter;
  private readonly analyzer: AnalyzerClient;
  private readonly completer: Completer;
  private readonly versions: ProjectVersions;
  private readonly embedded: EmbeddedCode;
  private tokenizer: Tokenizer | undefined;

  /** `endpoint` is called for each request, since the user's settings may change. */
  constructor(
    private readonly platform: Platform,
    options: EngineOptions,
    endpoint: () => Promise<EndpointChoice | null>,
    observer: EngineObserver = {},
  ) {
    this.languages = new Languages(platform.builtGrammar);
    this.engines = new Engines(platform, options, {
      ...observer,
      changed: (state) => {
        // The next engine may have another model or runtime.
        if (state.name === 'stopped') this.forgetAnswers();
        observer.changed?.(state);
      },
    });
    this.engine = this.engines.completing;
    this.router = new JobRouter(platform, this.engines, this.languages, endpoint);
    this.analyzer = analyzerClient(platform);
    this.embedded = new EmbeddedCode(this.languages);
    this.completer = new Completer(this.engine, this.analyzer);
    this.versions = new ProjectVersions(platform);
  }

  dispose(): void {
    this.engines.stop();
    this.analyzer.stop();
  }

  // Languages and models

  /** Whether code is generated and explained in a language, and not only completed. */
  isRich(id: string): boolean {
    return this.languages.has(id) && isRich(this.languages.get(id));
  }

  loadGrammar(path: string): Promise<UserGrammar> {
    return loadGrammar(this.platform, path);
  }

  /** Gives an id a user's grammar, a built-in language's, or with null its own again. True if that changed it. */
  useGrammar(id: string, grammar: UserGrammar | string | null): boolean {
    const current = (): Language | null => (this.languages.has(id) ? this.languages.get(id) : null);
    const former = current();
    if (grammar === null || typeof grammar === 'string') this.languages.assign(id, grammar);
    else if (grammar.source !== former?.source) this.languages.define(id, grammar.source, grammar.tables);
    return current() !== former;
  }

  /** Gives the second level to a language that has none. False if it is no programming language. */
  async useConfiguration(id: string, configuration: LanguageConfiguration, extensions: string[]): Promise<boolean> {
    const lexicon = lexiconFrom(id, configuration, extensions);
    const grammar = lexicon && (await compile(this.platform, bracketGrammar(lexicon)));
    if (grammar) this.languages.configure(id, grammar.source, grammar.tables);
    return grammar !== null;
  }

  listModels(): Promise<ListedManifest[]> {
    return this.platform.listModels();
  }

  endpointCompletes(): Promise<boolean> {
    return this.router.endpointCompletes();
  }

  endpointModels(signal: AbortSignal): Promise<string[] | null> {
    return this.router.endpointModels(signal);
  }

  /** Downloads those that are missing. The models in use are put away meanwhile. */
  compareModels(request: ComparisonRequest): Promise<Compared[]> {
    const { platform, engine } = this;
    this.engines.stop();
    const serviceFor = (model: string): Service =>
      new Service(platform, { ...engine.options, model, generationModel: undefined }, () => Promise.resolve(null));
    return compareModels(platform, serviceFor, request);
  }

  // Documents and their files

  /** The host passes each edit on to the result. */
  open(id: string, text: string, preamble?: () => string[]): OpenDocument {
    return new OpenDocument(this.languages.get(id), text, preamble);
  }

  projectVersion(language: Language, path: string, misencoded?: (error: Error) => void): Promise<string | null> {
    return this.versions.find(language, path, misencoded);
  }

  /** A private file is never sent to an endpoint. */
  isPrivate(origin: Origin): Promise<boolean> {
    return this.router.isPrivate(origin);
  }

  // The automaton

  check(id: string, text: string): Verdict & { level: Level } {
    const language = this.languages.get(id);
    return { ...this.embedded.check(language, withinLimit(text)), level: language.level };
  }

  next(id: string, before: string): Next {
    const language = this.languages.get(id);
    withinLimit(before);
    return nextAfter(language.automaton, language.preprocess?.(before, before.length) ?? before);
  }

  readonly nextAt = nextAt;

  async replay(id: string, text: string): Promise<Replay> {
    const language = this.languages.get(id);
    withinLimit(text);
    this.tokenizer ??= await this.platform.loadTokenizer(this.engine.options);
    return replay(language.automaton, this.tokenizer, language.preprocess?.(text) ?? text);
  }

  // Completion

  /** With an `origin`, an endpoint may answer, and nothing is prefetched. */
  async complete(
    open: OpenDocument,
    cursor: Cursor,
    options: Omit<CompletionOptions, 'engine' | 'pauseMs'>,
    signal: AbortSignal,
    origin?: () => Origin,
  ): Promise<Outcome> {
    const engine = origin && (() => this.router.for('completions', origin()));
    const tooLarge = sizeRefusal(open.document, cursor);
    if (tooLarge) return { reason: tooLarge };
    const code = this.embedded.at(open, cursor);
    if (!code) return { reason: 'outside-code' };
    const version = open.language.regionsIn ? code.open.language.defaultVersion : options.version;
    const pauseMs = origin && options.interactive && options.trigger === 'automatic' ? PAUSE_MS : 0;
    const outcome = await this.completer.complete(
      code.open,
      code.cursor,
      { ...options, version, engine, pauseMs },
      signal,
    );
    if ('reason' in outcome) return outcome;
    const edits = outcome.edits.flatMap((edit) => code.outward(edit) ?? []);
    return edits.length ? { ...outcome, edits } : { reason: 'no-valid-end' };
  }

  async warm(open: OpenDocument, cursor: Cursor, file?: WorkspaceFile): Promise<void> {
    const code = this.embedded.at(open, cursor);
    if (code) await this.completer.warm(code.open, code.cursor, file);
  }

  /** The files of a language around one of them. `unsaved` are texts by path. */
  filesAround(id: string, { root, path }: WorkspaceFile, excluded: string[] = [], unsaved = {}): IndexRequest {
    return { root, near: path, extensions: this.languages.relatedExtensions(id), excluded, unsaved };
  }

  /** Indexes files for completion, unless an endpoint does that. */
  async index(files: IndexRequest, signal: AbortSignal): Promise<void> {
    if ((await this.router.for('completions', { path: files.near, excluded: files.excluded })) !== this.engine) return;
    if (await this.engine.run('index', files, signal)) this.completer.workspaceChanged();
  }

  forgetAnswers(): void {
    this.completer.forget();
  }

  // Generation

  readonly hasRequirement = hasRequirement;
  readonly requirementIn = requirementIn;
  readonly withPartialCode = withPartialCode;
  readonly withProposal = withProposal;

  beginGeneration(open: RichDocument, options: GenerationOptions): Generation {
    return new Generation(open, options, this.analyzer);
  }

  /** Adds one try to `generation`. */
  async generate(
    generation: Generation,
    origin: Origin,
    signal: AbortSignal,
    options?: TryOptions,
  ): Promise<Try | Reason> {
    return generation.tryOnce(await this.router.for('writing', origin), signal, options);
  }

  // Explanation

  analyse(open: RichDocument, at: Target | Pin, options?: AnalysisOptions): Promise<Analysed | 'missing' | null> {
    return analyse(this.analyzer, open, at, options);
  }

  draw(analysed: Analysed, view?: View): Promise<Diagrams> {
    return draw(this.analyzer, analysed, view);
  }

  relate(analysed: Analysed, files?: IndexRequest): Promise<Relations> {
    return relate(this.analyzer, analysed, files);
  }

  async describe(analysed: Analysed, origin: Origin, signal: AbortSignal): Promise<Description> {
    return describe(await this.router.forDescription(origin), analysed, signal);
  }

  /** For a host that shows descriptions as they are written, and keeps them. `describeInto` fills it. */
  descriptionStore(changed: () => void): DescriptionStore {
    return new DescriptionStore(changed);
  }

  async describeInto(store: DescriptionStore, subject: Subject, file: string, origin: Origin): Promise<void> {
    return store.write(await this.router.forDescription(origin), subject, file);
  }

  /** Follows explained code through edits. */
  pin(open: RichDocument, code: Explanation | SavedPin): Pin {
    return 'anchors' in code ? new Pin(open, code) : Pin.on(open, code);
  }

  readonly summaryEdit = summaryEdit;
}
