/**
 * Generation from top to bottom: comment -> place -> the project -> SeCoT's prompt -> candidates -> proposal ->
 * the requirement's examples -> ranking -> changes.
 * The folders have the steps' names. reply/ finds the candidates in an endpoint's reply, which has no constraint.
 * The document may be edited meanwhile, so the place and the proposal are worked out again whenever they are needed.
 */
import type { IndexRequest } from '../context/workspace-index';
import type { RichDocument } from '../documents/open-document';
import type { Reason } from '../documents/reasons';
import type { Strategy } from '../prompts/secot';
import { versionNumber } from '../syntax/grammar/tables';
import { generationRequest, shownCode } from './candidates/prompt';
import { withProposal } from './changes/acceptance';
import type { ExampleCall } from './examples/calls';
import { examplesAt } from './examples/signature';
import { tryExamples, type TrialRunner } from './examples/trials';
import type { Place, PlaceOptions } from './place/place';
import { PlaceTracker } from './place/tracker';
import { projectQuery } from './project/own-file';
import { NO_PROJECT, type ProjectSearch, type ProjectView } from './project/search';
import type { FindingsAnalyzer } from './proposal/findings';
import { propose, type Proposal, type ProposalOptions, type Try } from './proposal/proposal';
import { duplicateKey, isBetter, scoreOfTrials, type Ranked } from './ranking';
import type { GenerationRunner } from './request';

export interface GenerationOptions extends ProposalOptions, Omit<PlaceOptions, 'version'> {
  /** The project's version of the language, such as `3.10`. */
  version: string;
  strategy?: Strategy;
  /** With a seed, even the first candidate is sampled. */
  seed?: number;
  candidates?: number;
  /** The files that the code may use. */
  workspace?: IndexRequest;
}

/** `withProposal` gives the document with the proposal's changes. */
export interface Offered {
  place: Place;
  proposal: Proposal;
  /** Of the document that both were made for. */
  revision: number;
}

export interface TryOptions {
  /** Sees the first candidate grow. */
  watch?: (code: string) => void;
  /** An earlier try, and what is to be different in the new one. */
  refine?: { earlier: Try; wish: string };
}

interface Judged extends Ranked {
  attempt: Try;
}

/** How many candidates each round draws. The next follows while none is new, fits, and passes the examples. */
const ROUNDS = [4, 12, 4];
/** Examples that fail earn only this many. */
const ROUNDS_FOR_EXAMPLES = 2;

export class Generation {
  /** The best candidate of each `tryOnce`. */
  readonly tries: Try[] = [];
  private readonly tracker: PlaceTracker;
  private drawn = 0;
  private project = NO_PROJECT;

  constructor(
    private readonly open: RichDocument,
    private readonly options: GenerationOptions,
    private readonly analyzer: FindingsAnalyzer & ProjectSearch & TrialRunner,
  ) {
    this.tracker = new PlaceTracker(open, { ...options, version: versionNumber(options.version) });
  }

  /** Reads the requirement from the comment, and finds where its code goes. */
  place(): Promise<Place | Reason> {
    return this.tracker.place();
  }

  /** Adds the best of some new candidates to `tries`. */
  async tryOnce(
    runner: GenerationRunner,
    signal: AbortSignal,
    { watch, refine }: TryOptions = {},
  ): Promise<Try | Reason> {
    const { language, document } = this.open;
    const { strategy = 'secot', candidates } = this.options;
    const { lineComment } = language.automaton.tables.surface;
    const seen = new Set(this.tries.map((one) => duplicateKey(one, lineComment)));
    const wishes = refine && [...(refine.earlier.wishes ?? []), refine.wish];
    let best: Judged | undefined;
    for (const [round, count] of (candidates ? [candidates] : ROUNDS).entries()) {
      if (round === 0) this.project = await this.projectAt(await this.place());
      const place = await this.place();
      if (typeof place === 'string') return place;
      const examples = examplesAt(
        language,
        place,
        this.project.definitions.map(({ name }) => name),
      );
      const request = {
        ...generationRequest(
          language,
          document,
          place,
          runner.seesOtherFiles === false ? NO_PROJECT : this.project,
          examples,
          wishes,
        ),
        strategy,
        revision: refine ? { code: shownCode(refine.earlier, place), wish: refine.wish } : null,
        seeds: this.nextSeeds(count),
      };
      // The runner calls `generate`, which builds the prompt and decodes the candidates.
      for (const candidate of await runner.run('generate', request, signal, round === 0 ? watch : undefined)) {
        const key = duplicateKey(candidate, lineComment);
        if (seen.has(key)) continue;
        seen.add(key);
        signal.throwIfAborted();
        const judged = await this.judge({ ...candidate, margin: place.margin, wishes }, examples);
        if (typeof judged === 'string') return judged;
        if (!best || isBetter(judged, best)) best = judged;
      }
      const mayPass = best?.attempt.trials?.failure && round + 1 < ROUNDS_FOR_EXAMPLES;
      if (best && best.unfinished !== 'it does not fit this place' && !mayPass) break;
    }
    signal.throwIfAborted();
    if (best) this.tries.push(best.attempt);
    return best?.attempt ?? 'nothing-new';
  }

  /** Makes a candidate into changes to the document as it is now: with its imports, its findings and the final check. */
  async offer(attempt: Try): Promise<Offered | Reason> {
    for (;;) {
      const place = await this.place();
      if (typeof place === 'string') return place;
      const { revision } = this.open;
      try {
        const imports = (names: string[]): Promise<(string | null)[]> => this.importsFor(names);
        return {
          place,
          proposal: await propose(this.open, place, attempt, this.analyzer, imports, this.options),
          revision,
        };
      } catch (error) {
        if (this.open.revision === revision) throw error;
      }
    }
  }

  dispose(): void {
    this.tracker.dispose();
  }

  /** Runs the candidate on the examples. */
  private async judge(untried: Try, examples: ExampleCall[]): Promise<Judged | Reason> {
    const { open } = this;
    const offered = await this.offer(untried);
    if (typeof offered === 'string') return offered;
    const { place, proposal } = offered;
    if (proposal.unfinished || examples.length === 0 || offered.revision !== open.revision)
      return { ...proposal, attempt: untried };
    const defined = open.language.writing.treeOf(proposal.code)?.statements.find(({ kind }) => kind === 'function');
    const [name = ''] = (place.form === 'body' ? place.parent!.symbol : defined)?.names ?? [];
    const { text } = withProposal(open, place, proposal);
    const trials = await tryExamples(open.language, text, name, examples, this.analyzer);
    return { attempt: { ...untried, trials }, unfinished: null, score: proposal.score + scoreOfTrials(trials) };
  }

  private async projectAt(place: Place | Reason): Promise<ProjectView> {
    const { open, options } = this;
    if (!options.workspace || typeof place === 'string') return NO_PROJECT;
    return this.analyzer.projectFor(open.language.id, projectQuery(open, place, options.workspace));
  }

  /** A definition that the model was shown is the one that it means. */
  private async importsFor(names: string[]): Promise<(string | null)[]> {
    const { open, options, project } = this;
    if (!options.workspace || names.length === 0) return [];
    const asking = { index: options.workspace, text: open.lines().join('\n') };
    const found = await this.analyzer.importsFor(open.language.id, asking, names);
    return names.map((name, index) => project.definitions.find((one) => one.name === name)?.statement || found[index]);
  }

  private nextSeeds(count: number): (number | null)[] {
    const { seed } = this.options;
    const start = ((seed ?? 0) * 1000 + (this.drawn += count) - count) % 2 ** 31;
    return Array.from({ length: count }, (_, index) =>
      seed === undefined && start + index === 0 ? null : start + index,
    );
  }
}
