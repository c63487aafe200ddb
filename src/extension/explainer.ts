/** "Explain Code": keeps the panel on the code at the cursor, or on the code that it is pinned to. */
import * as vscode from 'vscode';
import type { Analyst } from '../analyst/analysis';
import type { Target } from '../flow/unit';
import type { Diagrams } from '../panel/layout';
import type { FromPage } from '../panel/messages';
import { NO_WORDS } from '../panel/prose';
import type { Engines } from '../workspace/engines';
import { subjectOf, type Subject } from '../workspace/narrator';
import type { RichDocument } from '../workspace/open-document';
import { REASONS } from '../workspace/reasons';
import { sourceOf } from '../workspace/source';
import { WordStore } from '../workspace/word-store';
import { lastLineOf, type Documents } from './documents';
import { originOf } from './endpoint';
import { Highlights, rangeOf, select } from './highlights';
import { Panel } from './panel';
import { PREVIEW_SCHEME } from './preview';
import { copyMarkdown, insertDocstring, isWritable, saveSvg } from './sharing';
import { offerRemedy, plain } from './trouble';

/** The code that the panel is to be on. Its marks follow the edits: one line, or the two ends of a selection. */
interface Focus {
  document: vscode.TextDocument;
  open: RichDocument | null;
  marks: { line: number }[];
  requirement?: string;
}

interface Shown {
  document: vscode.TextDocument;
  open: RichDocument;
  revision: number;
  subject: Subject;
  diagrams: Diagrams;
}

const FOLLOW_MS = 200;

export class Explainer implements vscode.Disposable {
  private panel: Panel | null = null;
  private focus: Focus | null = null;
  private shown: Shown | null = null;
  private pinned = false;
  /** The selection that the panel itself has made, and does not follow. */
  private selected: vscode.Range | null = null;
  private timer: NodeJS.Timeout | undefined;
  private refreshing = Promise.resolve();
  private readonly words = new WordStore(() => this.tellWords());
  private readonly highlights = new Highlights();
  private readonly subscriptions = vscode.Disposable.from(
    this.highlights,
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
    vscode.workspace.onDidCloseTextDocument((document) => document === this.focus?.document && this.letGo()),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor)),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) =>
        document === this.focus?.document && document.uri.scheme !== PREVIEW_SCHEME && this.refreshSoon(),
    ),
  );

  constructor(
    private readonly root: vscode.Uri,
    private readonly documents: Documents,
    private readonly engines: Engines,
    private readonly analyst: Analyst,
  ) {}

  explain({ document, selection }: vscode.TextEditor): Promise<void> {
    const endLine = selection.isEmpty ? undefined : lastLineOf(selection) + 1;
    return this.open(document, { line: selection.start.line + 1, endLine });
  }

  /** The words follow unasked, as they belong to the answer. */
  async explainGenerated(document: vscode.TextDocument, target: Target, requirement: string): Promise<void> {
    await this.open(document, target, requirement);
    if (this.shown?.document === document && this.narration()!.state !== 'written') void this.describe();
  }

  stopWords(): void {
    this.words.stop();
  }

  dispose(): void {
    this.panel?.dispose();
    this.subscriptions.dispose();
  }

  private open(document: vscode.TextDocument, { line, endLine }: Target, requirement?: string): Promise<void> {
    this.panel?.reveal();
    this.panel ??= new Panel(
      this.root,
      (message) =>
        void this.heard(message).catch((error: Error) =>
          vscode.window.showErrorMessage(`Pushdown: ${plain(error.message)}`),
        ),
      () => this.closed(),
    );
    this.pin(false);
    this.focusOn(document, endLine === undefined ? [line - 1] : [line - 1, endLine - 1], requirement);
    return this.refresh();
  }

  private closed(): void {
    clearTimeout(this.timer);
    this.words.stop();
    this.panel = null;
    this.letGo();
  }

  /** A closed document is no longer kept in step, so nothing may be done with what was shown of it. */
  letGo(): void {
    this.highlights.show(undefined, [], null);
    this.focus?.marks.forEach((mark) => this.focus!.open?.marks.delete(mark));
    this.focus = this.shown = null;
    this.pin(false);
    this.panel?.tell({ type: 'notice', text: 'Put the cursor in a function to have it explained.' });
  }

  private focusOn(document: vscode.TextDocument, lines: number[], requirement?: string): void {
    this.focus?.marks.forEach((mark) => this.focus!.open?.marks.delete(mark));
    const open = this.documents.rich(document);
    this.focus = { document, open, marks: lines.map((line) => ({ line })), requirement };
    for (const mark of this.focus.marks) open?.marks.add(mark);
  }

  private follow({ document, selection }: vscode.TextEditor): void {
    if (!this.panel || !this.documents.isRich(document)) return;
    const { line } = selection.start;
    const here = document === this.focus?.document;
    if (here) this.panel.tell({ type: 'cursor', line: line + 1 });
    const [first, last] = this.focus?.marks ?? [];
    const stays = here && ((last && first.line <= line && line <= last.line) || this.selected?.isEqual(selection));
    if (this.pinned || stays || document.uri.scheme === PREVIEW_SCHEME) return;
    this.focusOn(document, [line]);
    this.refreshSoon();
  }

  private pin(pinned: boolean): void {
    const { shown, focus } = this;
    this.panel?.tell({ type: 'pinned', pinned: (this.pinned = pinned) });
    // The line of a function's name outlasts the edits in its body.
    if (pinned && shown?.subject.explanation.kind === 'function' && shown.revision === shown.open.revision) {
      this.focusOn(shown.document, [shown.subject.explanation.line - 1], focus?.requirement);
    }
  }

  private refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.panel?.visible && void this.refresh(), FOLLOW_MS);
  }

  /** One at a time, so that typing queues no more than one analysis behind a slow one. */
  private refresh(): Promise<void> {
    const next: Promise<void> = this.refreshing.then(async () => {
      if (next !== this.refreshing || !this.focus) return;
      try {
        await this.show(this.focus);
      } catch (error) {
        this.shown = null;
        this.panel?.tell({ type: 'notice', text: (error as Error).message });
      }
    });
    return (this.refreshing = next);
  }

  private async show({ document, open, marks, requirement }: Focus): Promise<void> {
    if (!open) throw new Error(`This code is not explained, because ${REASONS['document-too-large']}.`);
    if (!(await open.catchUp())) return;
    const { revision } = open;
    const [line, endLine] = marks.map((mark) => mark.line + 1);
    const explanation = await this.analyst.explain(open.language.id, sourceOf(open), { line, endLine });
    const isShown =
      this.shown?.document === document &&
      JSON.stringify(this.shown.subject.explanation) === JSON.stringify(explanation);
    const diagrams = isShown ? this.shown!.diagrams : await this.analyst.draw(explanation);
    if (open.revision !== revision || !this.panel) return;
    this.shown = { document, open, revision, diagrams, subject: subjectOf(open, explanation, requirement) };
    if (isShown) this.tellWords();
    else this.tellAll();
  }

  private tellAll(): void {
    if (!this.shown) return;
    const { document, subject, diagrams } = this.shown;
    const file = document.uri.path.split('/').at(-1)!;
    this.panel?.tell({
      type: 'show',
      explanation: subject.explanation,
      diagrams,
      file,
      writable: isWritable(document),
    });
    this.tellWords();
    const editor = vscode.window.visibleTextEditors.find((one) => one.document === document);
    if (editor) this.panel?.tell({ type: 'cursor', line: editor.selection.start.line + 1 });
  }

  private narration(): ReturnType<WordStore['find']> | null {
    return this.shown && this.words.find(this.shown.subject, this.shown.document.uri.toString());
  }

  private tellWords(): void {
    const narration = this.narration();
    if (narration) this.panel?.tell({ type: 'words', ...narration });
  }

  private async describe(): Promise<void> {
    const { document, subject } = this.shown!;
    try {
      await this.words.write(await this.engines.for('writing', originOf(document)), subject, document.uri.toString());
    } catch (error) {
      void offerRemedy(error as Error);
    }
  }

  private async heard(message: FromPage): Promise<void> {
    if (message.type === 'pin') return this.pin(!this.pinned);
    if (message.type === 'ready') {
      this.pin(this.pinned);
      this.tellAll();
      return this.refresh();
    }
    if (!this.shown) return;
    const { document, open, revision, subject, diagrams } = this.shown;
    const { explanation } = subject;
    const { words, state } = this.narration()!;
    switch (message.type) {
      case 'describe':
        return this.describe();
      case 'stop':
        return this.words.stop();
      case 'select':
        return select(document, (this.selected = rangeOf(message.span)));
      case 'pick':
        return this.highlights.show(document, explanation.values, message.value);
      case 'copy':
        return copyMarkdown(explanation, state === 'stale' ? NO_WORDS : words);
      case 'save': {
        const diagram = diagrams[message.diagram];
        return diagram ? saveSvg(this.root, diagram, `${explanation.title} ${message.diagram} flow`) : undefined;
      }
      case 'docstring':
        return open.revision === revision && state !== 'stale'
          ? insertDocstring(document, open, explanation, words)
          : undefined;
    }
  }
}
