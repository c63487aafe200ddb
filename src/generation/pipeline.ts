/**
 * Generation from top to bottom: comment -> place -> SeCoT's prompt -> candidates -> proposal -> ranking -> changes.
 * The folders have the steps' names. reply/ finds the candidates in an endpoint's reply, which has no constraint.
 * The document may be edited meanwhile, so the place and the proposal are worked out again whenever they are needed.
 */
import type { RichDocument } from '../documents/open-document';
import type { Reason } from '../documents/reasons';
import type { Strategy } from '../prompts/secot';
import { versionNumber } from '../syntax/grammar/tables';
import { generationRequest } from './candidates/prompt';
import type { Place, PlaceOptions } from './place/place';
import { PlaceTracker } from './place/tracker';
import type { FindingsAnalyzer } from './proposal/findings';
import { propose, type Proposal, type ProposalOptions, type Try } from './proposal/proposal';
import { duplicateKey, isBetter } from './ranking';
import type { GenerationRunner } from './request';

export interface GenerationOptions extends ProposalOptions, Omit<PlaceOptions, 'version'> {
  /** The project's version of the language, such as `3.10`. */
  version: string;
  strategy?: Strategy;
  /** With a seed, even the first candidate is sampled. */
  seed?: number;
  candidates?: number;
}

/** `withProposal` gives the document with the proposal's changes. */
export interface Offered {
  place: Place;
  proposal: Proposal;
  /** Of the document that both were made for. */
  revision: number;
}

const CANDIDATES = 4;
/** How often the model is asked for one try, while it writes nothing new or nothing that fits. */
const ROUNDS = 3;

export class Generation {
  /** The best candidate of each `tryOnce`. */
  readonly tries: Try[] = [];
  private readonly tracker: PlaceTracker;
  private rounds = 0;

  constructor(
    private readonly open: RichDocument,
    private readonly options: GenerationOptions,
    private readonly analyzer: FindingsAnalyzer,
  ) {
    this.tracker = new PlaceTracker(open, { ...options, version: versionNumber(options.version) });
  }

  /** Reads the requirement from the comment, and finds where its code goes. */
  place(): Promise<Place | Reason> {
    return this.tracker.place();
  }

  /** Adds the best of some new candidates to `tries`. `watch` sees the first of them grow. */
  async tryOnce(runner: GenerationRunner, signal: AbortSignal, watch?: (code: string) => void): Promise<Try | Reason> {
    const { language, document } = this.open;
    const { lineComment } = language.automaton.tables.surface;
    const seen = new Set(this.tries.map((one) => duplicateKey(one, lineComment)));
    let best: { attempt: Try; proposal: Proposal } | undefined;
    for (let round = 0; round < ROUNDS; round++) {
      const place = await this.place();
      if (typeof place === 'string') return place;
      const { strategy = 'secot' } = this.options;
      const request = { ...generationRequest(language, document, place), strategy, seeds: this.nextSeeds() };
      // The runner calls `generate`, which builds the prompt and decodes the candidates.
      for (const candidate of await runner.run('generate', request, signal, watch)) {
        const key = duplicateKey(candidate, lineComment);
        if (seen.has(key)) continue;
        seen.add(key);
        const attempt = { ...candidate, margin: place.margin };
        const offered = await this.offer(attempt);
        if (typeof offered === 'string') return offered;
        if (!best || isBetter(offered.proposal, best.proposal)) best = { attempt, proposal: offered.proposal };
      }
      if (this.options.candidates === 1 || (best && best.proposal.unfinished !== 'it does not fit this place')) break;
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
        return { place, proposal: await propose(this.open, place, attempt, this.analyzer, this.options), revision };
      } catch (error) {
        if (this.open.revision === revision) throw error;
      }
    }
  }

  dispose(): void {
    this.tracker.dispose();
  }

  private nextSeeds(): (number | null)[] {
    const { seed, candidates = CANDIDATES } = this.options;
    const start = ((seed ?? 0) * 1000 + this.rounds++ * candidates) % 2 ** 31;
    return Array.from({ length: candidates }, (_, index) =>
      seed === undefined && start + index === 0 ? null : start + index,
    );
  }
}
