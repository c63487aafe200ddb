/** What the local model gets beside a request: retrieved text for its prompt, and matches for its probabilities. An endpoint gets neither. */
import type { IndexedText } from '../context/indexed-text';
import { Names } from '../context/names';
import { NO_FILES, type OtherFiles, type WorkspaceIndex } from '../context/workspace-index';
import type { Language } from '../languages/registry';
import fitted from './fitted/mixing.json';
import { MatchMixer } from './mixing';
import type { Weights } from './perceptron';
import type { PromptRequest } from './request';
import { Retrieval } from './retrieval';
import { TUNING, type Tuning } from './tuning';

export interface LocalContext {
  retrieved: string;
  mixer: MatchMixer;
  /** Whether the document or the workspace has a word. */
  hasWord(word: string): boolean;
}

export class LocalContexts {
  private readonly retrieval: Retrieval;
  /** Typing within a line changes nothing of what these were made from. */
  private last:
    | {
        surroundings: string[];
        texts: IndexedText[];
        members: string;
        others: OtherFiles;
        names: Names;
        mixer: MatchMixer;
      }
    | undefined;

  constructor(
    readonly index: WorkspaceIndex,
    private readonly tuning: Tuning = TUNING,
    private readonly mixing: Weights = fitted,
  ) {
    this.retrieval = new Retrieval(index.indexer);
  }

  at(language: Language, request: PromptRequest): LocalContext {
    const { index, last } = this;
    const { file, members = [] } = request;
    const surroundings = [request.surroundings.above, request.surroundings.below];
    const texts = surroundings.map((text, side) =>
      last?.surroundings[side] === text ? last.texts[side] : index.indexer.index(text),
    );
    const others = file ? index.besides(file.root, file.path) : NO_FILES;
    if (
      last?.others !== others ||
      last.members !== members.join() ||
      texts.some((text, side) => text !== last.texts[side])
    ) {
      const names = new Names([...texts, { words: new Map(members.map((name) => [name, 1])) }]);
      const mixer = new MatchMixer(index.indexer, [{ files: texts, names }, others], this.mixing);
      this.last = { surroundings, texts, members: members.join(), others, names, mixer };
    }
    const { names, mixer } = this.last!;
    return {
      retrieved: this.retrieval.textFor(
        language,
        request,
        { above: texts[0], below: texts[1], files: others.files },
        this.tuning,
      ),
      mixer,
      hasWord: (word) => names.count(word) + others.names.count(word) > 0,
    };
  }
}
