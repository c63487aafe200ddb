/** What passes between the extension host and the panel's page. */
import type { Explanation } from '../flow/explanation';
import type { Span } from '../flow/program';
import type { Words } from '../secot/topics';
import type { Diagrams } from './layout';

/** Words are `stale` if the code has changed since they were written. */
export type Narration = { words: Words; state: 'none' | 'writing' | 'written' | 'stale' };

export type ToPage =
  | { type: 'show'; explanation: Explanation; diagrams: Diagrams; file: string; writable: boolean }
  | ({ type: 'words' } & Narration)
  | { type: 'cursor'; line: number }
  | { type: 'pinned'; pinned: boolean }
  | { type: 'notice'; text: string };

export type FromPage =
  | { type: 'ready' | 'pin' | 'describe' | 'stop' | 'copy' | 'docstring' }
  | { type: 'select'; span: Span }
  | { type: 'pick'; value: number | null }
  | { type: 'save'; diagram: keyof Diagrams };
