/** The local model as a backend. It puts a prompt into the model's format, and gives the decoder its plug-ins. */
import type { Model } from '../inference/model';
import type { Backend, ChatPrompt, Decoder, DocumentPrompt, Prompt, SearchOptions } from './backend';
import type { Constraint } from './constraint';
import { TreeDecoder } from './decoder';
import { lookupDrafts } from './drafts';
import { Healing } from './healing';
import type { Mixer, Scorer } from './hooks';

const SUFFIX_CHARACTERS = 600;

export class LocalBackend implements Backend {
  readonly steered = true;
  private readonly healings = new WeakMap<Prompt, Healing>();

  constructor(
    private readonly model: Model,
    private readonly scorer: Scorer | null = null,
    private readonly mixer: Mixer | null = null,
  ) {}

  unread(prompt: Prompt): number {
    return this.model.network.unread(this.tokens(prompt));
  }

  begin<State extends Constraint<State>>(
    prompt: Prompt,
    constraint: State,
    options: SearchOptions<State>,
    signal: AbortSignal,
  ): Promise<Decoder<State>> {
    const { model, scorer, mixer } = this;
    const healing = this.healing(prompt);
    const drafts = options.drafts === false ? null : lookupDrafts(model.tokenizer, healing.fixed, mixer);
    return TreeDecoder.begin(model, { mixer, scorer, drafts }, healing, constraint, options, signal);
  }

  /** Those that the model reads before it writes. */
  tokens(prompt: Prompt): number[] {
    return this.healing(prompt).fixed;
  }

  /** The start that all chats with these examples share. */
  exampleTokens(examples: ChatPrompt['examples']): number[] {
    const { start, answer, next } = this.chatMarks();
    const encode = (text: string): number[] => this.model.tokenizer.encode(text);
    return [...start, ...examples.flatMap((turn) => [...encode(turn[0]), ...answer, ...encode(turn[1]), ...next])];
  }

  private healing(prompt: Prompt): Healing {
    if (!this.healings.has(prompt))
      this.healings.set(prompt, 'text' in prompt ? this.document(prompt) : this.chat(prompt));
    return this.healings.get(prompt)!;
  }

  private document({ text, below }: DocumentPrompt): Healing {
    const { tokenizer, documentStart, fillIn } = this.model;
    if (!fillIn) return new Healing(tokenizer, documentStart, text);
    // The gap is the cursor's whole line, so that typing in it changes only the prompt's end.
    const gap = text.lastIndexOf('\n') + 1;
    const suffix = `\n${below.join('\n')}`.slice(0, SUFFIX_CHARACTERS).toWellFormed();
    const above = [fillIn.prefix, ...tokenizer.encode(text.slice(0, gap))];
    return new Healing(
      tokenizer,
      [...above, fillIn.suffix, ...tokenizer.encode(suffix), fillIn.middle],
      text.slice(gap),
    );
  }

  private chat({ examples, question, opening }: ChatPrompt): Healing {
    const { tokenizer } = this.model;
    const asked = [...this.exampleTokens(examples), ...tokenizer.encode(question), ...this.chatMarks().answer];
    return new Healing(tokenizer, asked, opening);
  }

  /** A model that was not taught to chat reads the turns as the paragraphs of a document. */
  private chatMarks(): NonNullable<Model['chat']> {
    const { chat, documentStart, tokenizer } = this.model;
    return chat ?? { start: documentStart, answer: tokenizer.encode('\n\n'), next: tokenizer.encode('\n\n') };
  }
}
