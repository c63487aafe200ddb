/** The statements in the code of a whole answer, and their text as it goes into the file. */
import type { Document } from '../documents/document';
import { lineage, type Entry } from '../documents/outline';
import type { Block, StatementNode } from '../languages/code-tree';
import type { RichLanguage } from '../languages/registry';
import { isBlank } from '../syntax/text';
import { Echoes } from './echoes';
import type { Place } from './place';
import { reindented, type ParsedCode } from './reindent';
import type { CodeBlock } from './request';

/** A statement of the answer. `after` is the offset at which the one before it ends. */
export interface Item extends StatementNode {
  source: ParsedCode;
  after: number;
  text: string;
}

export class Answer {
  readonly headers: Entry[];
  readonly echoes: Echoes;
  /** The top-level statements of each code block, without its imports. */
  readonly lists: Item[][];
  readonly importItems: Item[];

  constructor(
    readonly language: RichLanguage,
    document: Document,
    readonly place: Place,
    private readonly blocks: CodeBlock[],
  ) {
    const { writing } = language;
    this.headers = lineage(place.parent);
    this.echoes = new Echoes(language, document, place);
    const lists = blocks.map(({ code: text }) => {
      const tree = (place.parent?.offer?.kind === 'class' && writing.treeOf(text, true)) || writing.treeOf(text)!;
      return itemsOf({ text, tree }, { from: 0, statements: tree.statements });
    });
    const isImport = ({ kind, text }: Item): boolean =>
      /import|prologue/.test(kind) && writing.importsIn(text) !== null;
    this.importItems = lists.flat().filter(isImport);
    this.lists = lists.map((items) => items.filter((item) => !isImport(item) && item.kind !== 'prologue'));
  }

  /** The first that is more than a preamble. */
  firstList(): Item[] {
    return this.lists.find((items, index) => items.length > 0 && !this.blocks[index].isPreamble) ?? this.lists.flat();
  }

  /** With their comments. Statements that stand next to each other keep what is between them. */
  textOf(items: Item[], margin: string, parent = this.place.parent): string {
    const { writing } = this.language;
    const asMethod = (item: Item): boolean =>
      parent?.offer?.kind === 'class' && item.kind === 'function' && writing.asMethod(item.text) !== item.text;
    const runs: Item[][] = [];
    for (const item of items) {
      const previous = runs.at(-1)?.at(-1);
      if (previous?.source === item.source && previous.to === item.after && !asMethod(item)) runs.at(-1)!.push(item);
      else runs.push([item]);
    }
    const texts = runs.map((run) => {
      const [{ source, after, from, text }, { to }] = [run[0], run.at(-1)!];
      const start = this.echoes.requirementEnd(source, { from: after, to: from });
      const startsLine = (offset: number): boolean =>
        isBlank(source.text.slice(source.text.lastIndexOf('\n', offset) + 1, offset));
      const { comments } = source.tree;
      const leading = comments.find((one) => one.from >= start && one.to <= from && startsLine(one.from));
      const trailing = comments.find((one) => one.from >= to && /^[ \t;]*$/.test(source.text.slice(to, one.from)));
      const range = { from: leading?.from ?? from, to: trailing?.to ?? to };
      const code = reindented(source, range, { margin, indent: this.place.indent });
      const [header] = text.split('\n');
      return asMethod(run[0]) ? code.replace(header, () => writing.asMethod(header)) : code;
    });
    return texts.join(runs.some(([{ kind }]) => kind === 'function' || kind === 'class') ? '\n\n' : '\n');
  }
}

export function itemsOf(source: ParsedCode, { from, statements }: Pick<Block, 'from' | 'statements'>): Item[] {
  return statements.map((statement, index) => {
    let read: string[] | undefined;
    const text = source.text.slice(statement.from, statement.to);
    return {
      ...statement,
      source,
      text,
      after: statements[index - 1]?.to ?? from,
      reads: () => (read ??= statement.reads()),
    };
  });
}

export function isStub(block: Block | undefined): boolean {
  return block?.statements.every(({ kind }) => kind === 'placeholder' || kind === 'prologue') ?? false;
}
