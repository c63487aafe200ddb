/** The model and the index in this process, taken from one passage's workspace to the next. */
import { join, resolve } from 'node:path';
import { TextIndexer } from '../../src/context/indexed-text';
import { WorkspaceIndex } from '../../src/context/workspace-index';
import { Languages } from '../../src/languages/registry';
import { loadModel, type LoadedModel } from '../../src/platform/models/load';
import { findManifest } from '../../src/platform/models/manifest';
import { nodePlatform } from '../../src/platform/node';
import type { Passage } from './passages';
import { inWorkspace } from './workspace';

const ROOT = resolve(__dirname, '../..');

export class InProcessEngine {
  readonly languages = new Languages(nodePlatform(ROOT).builtGrammar);
  readonly index: WorkspaceIndex;

  private constructor(readonly model: LoadedModel) {
    this.index = new WorkspaceIndex(nodePlatform(ROOT), new TextIndexer(model.tokenizer));
  }

  static async start(): Promise<InProcessEngine> {
    return new InProcessEngine(await loadModel([join(ROOT, 'models')], await findManifest(ROOT), 'auto'));
  }

  /** Runs `work` with the passage's workspace indexed. */
  at<Result>(passage: Passage, work: (root: string) => Promise<Result>): Promise<Result> {
    return inWorkspace(passage, async (root) => {
      const extensions = this.languages.relatedExtensions(passage.language);
      const scope = { root, near: join(root, passage.path), extensions, excluded: [], unsaved: {} };
      await this.index.refresh(scope, new AbortController().signal);
      return work(root);
    });
  }
}
