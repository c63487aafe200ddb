/** The tries at one comment. The document may be edited meanwhile: each try is put to it afresh whenever it is looked at. */
import { isTooLarge, refusalAt } from '../documents/limits';
import type { RichDocument } from '../documents/open-document';
import type { Reason } from '../documents/reasons';
import type { Strategy } from '../prompts/secot';
import { versionNumber } from '../syntax/grammar/tables';
import { isBlank } from '../syntax/text';
import { generationRequest } from './context';
import { placeAt, type Place } from './place';
import { propose, type FindingsAnalyzer, type Proposal, type ProposalOptions, type Try } from './proposal';
import type { Candidate, GenerationRunner } from './request';
import { MAX_REQUIREMENT_LENGTH } from './requirement';

export interface GenerationOptions extends ProposalOptions {
  line: number;
  requirement?: string;
  indent?: string;
  /** The project's version of the language, such as `3.10`. */
  version: string;
  strategy?: Strategy;
  /** With a seed, even the first try is sampled. */
  seed?: number;
  candidates?: number;
}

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
  readonly tries: Try[] = [];
  private readonly mark: { line: number };
  private readonly markedText: string;
  private first: Place | undefined;
  private rounds = 0;

  constructor(
    private readonly open: RichDocument,
    private readonly options: GenerationOptions,
    private readonly analyzer: FindingsAnalyzer,
  ) {
    open.marks.add((this.mark = { line: options.line }));
    this.markedText = open.document.text(options.line).trim();
  }

  dispose(): void {
    this.open.marks.delete(this.mark);
  }

  /** Where the code goes in the document as it is now. */
  async place(): Promise<Place | Reason> {
    const { open, options } = this;
    if (isTooLarge(open.document)) return 'document-too-large';
    await open.settle();
    const line = this.markedLine();
    const refused = refusalAt(open.document, { line, linePrefix: open.document.text(line), lineSuffix: '' });
    if (refused) return refused;
    const place = placeAt(open.language, open.document, {
      ...options,
      line,
      version: versionNumber(options.version),
    });
    if (typeof place === 'string') return this.first ? 'place-changed' : place;
    if (place.requirement.length > MAX_REQUIREMENT_LENGTH) return 'requirement-too-long';
    const { form, requirement } = (this.first ??= place);
    return place.requirement === requirement && place.form === form ? place : 'place-changed';
  }

  /** Adds the best of some new candidates to `tries`. `watch` sees the first of them grow. */
  async tryOnce(runner: GenerationRunner, signal: AbortSignal, watch?: (code: string) => void): Promise<Try | Reason> {
    const { lineComment } = this.open.language.automaton.tables.surface;
    const known = new Set(this.tries.map((one) => essence(one, lineComment)));
    let best: { attempt: Try; proposal: Proposal } | undefined;
    for (
      let round = 0;
      round < ROUNDS && (!best || best.proposal.unfinished === 'it does not fit this place');
      round++
    ) {
      const place = await this.place();
      if (typeof place === 'string') return place;
      const request = {
        ...generationRequest(this.open.language, this.open.document, place),
        strategy: this.options.strategy ?? 'secot',
        seeds: this.nextSeeds(),
      };
      for (const draft of await runner.run('generate', request, signal, watch)) {
        const attempt = { ...draft, margin: place.margin };
        const key = essence(attempt, lineComment);
        if (known.has(key)) continue;
        known.add(key);
        const offered = await this.offer(attempt);
        if (typeof offered === 'string') return offered;
        if (!best || isBetter(offered.proposal, best.proposal)) best = { attempt, proposal: offered.proposal };
      }
      if (this.options.candidates === 1) break;
    }
    signal.throwIfAborted();
    if (best) this.tries.push(best.attempt);
    return best?.attempt ?? 'nothing-new';
  }

  /** A try, checked against the document as it is now. */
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

  private nextSeeds(): (number | null)[] {
    const { seed, candidates = CANDIDATES } = this.options;
    const start = ((seed ?? 0) * 1000 + this.rounds++ * candidates) % 2 ** 31;
    return Array.from({ length: candidates }, (_, index) =>
      seed === undefined && start + index === 0 ? null : start + index,
    );
  }

  /** An edit that rewrites the whole file, as a formatter's may, loses the mark. Its text then finds the line again. */
  private markedLine(): number {
    const lines = this.open.lines();
    if (isBlank(this.markedText)) return this.mark.line;
    const same = [...lines.keys()].filter((line) => lines[line].trim() === this.markedText);
    return same.includes(this.mark.line) || same.length !== 1 ? this.mark.line : same[0];
  }
}

function isBetter(a: Proposal, b: Proposal): boolean {
  return !a.unfinished === !b.unfinished ? a.score > b.score : !a.unfinished;
}

/** Two tries that differ only in spacing and comments are the same. */
function essence({ code, whole }: Candidate, lineComment: string): string {
  return String(whole) + code.replace(new RegExp(`(^|\\s)${lineComment} .*`, 'gm'), '').replace(/\s+/g, '');
}
