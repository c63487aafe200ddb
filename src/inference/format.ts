/** The prompt format of a checkpoint that has no manifest, from its own files. */
import { Template } from '@huggingface/jinja';
import type { ModelConfig } from './architecture';
import type { PromptFormat } from './manifest';
import type { TokenizerFile } from './tokenizer';

type NamedToken = string | { content: string } | null;

export interface TokenizerConfig {
  chat_template?: string | { name: string; template: string }[];
  bos_token?: NamedToken;
  eos_token?: NamedToken;
}

const FILL_IN = { prefix: '<|fim_prefix|>', suffix: '<|fim_suffix|>', middle: '<|fim_middle|>' };
/** Stands for a message while the chat template is run. */
const MESSAGE = '\uE000';

export function formatOf(
  name: string,
  config: ModelConfig,
  tokenizer: TokenizerFile,
  own: TokenizerConfig,
): PromptFormat {
  const controls = tokenizer.added_tokens.map(({ content }) => content);
  const named = (id: number | number[] | null | undefined, token: NamedToken | undefined): string[] => [
    ...tokenizer.added_tokens.filter((added) => [id].flat().includes(added.id)).map(({ content }) => content),
    ...controls.filter((content) => content === (typeof token === 'string' ? token : token?.content)),
  ];
  const starts = named(config.bos_token_id, own.bos_token);
  const stops = named(config.eos_token_id, own.eos_token);
  const chat = chatMarks(own, starts.at(-1), stops.at(-1));
  const endsOfTurn = controls.filter((content) => chat?.next.trimStart().startsWith(content));
  // Models that have it were trained on documents that it divides, whatever their first token in a chat.
  const endOfText = controls.filter((content) => content === '<|endoftext|>');
  const stopTokens = [...new Set([...stops, ...endsOfTurn, ...endOfText])];
  if (stopTokens.length === 0) throw new Error('the checkpoint names no token that ends a text');
  // Every Qwen2 tokenizer has the marks for filling in, but only the Coder models are trained on them.
  const fillsIn = /coder/i.test(name) && Object.values(FILL_IN).every((mark) => controls.includes(mark));
  return {
    documentStart: [[...endOfText, ...starts, ...stopTokens][0]],
    stopTokens,
    chat,
    fillIn: fillsIn ? FILL_IN : undefined,
  };
}

function chatMarks({ chat_template }: TokenizerConfig, bos?: string, eos?: string): PromptFormat['chat'] {
  const template = Array.isArray(chat_template)
    ? chat_template.find(({ name }) => name === 'default')?.template
    : chat_template;
  if (!template) return undefined;
  const [start, answer, next] = new Template(template)
    .render({
      messages: ['user', 'assistant', 'user'].map((role) => ({ role, content: MESSAGE })),
      add_generation_prompt: true,
      bos_token: bos ?? '',
      eos_token: eos ?? '',
    })
    .split(MESSAGE);
  if (next === undefined) throw new Error('its chat template leaves messages out');
  return { start, answer, next };
}
