/** What passes between the extension host and the panel's page. */
import type { Explanation } from '../../analysis/explanation';
import type { Span } from '../../analysis/program';
import type { Diagrams } from '../../explanation/diagrams/layout';
import type { ShownDescription } from '../../explanation/topics';

export type ToPage =
  | { type: 'show'; explanation: Explanation; diagrams: Diagrams; file: string; writable: boolean }
  | ({ type: 'description' } & ShownDescription)
  | { type: 'cursor'; line: number }
  | { type: 'pinned'; pinned: boolean }
  | { type: 'notice'; text: string };

export type FromPage =
  | { type: 'ready' | 'pin' | 'describe' | 'stop' | 'copy' | 'docstring' }
  | { type: 'select'; span: Span }
  | { type: 'pick'; value: number | null }
  | { type: 'save'; diagram: keyof Diagrams };
