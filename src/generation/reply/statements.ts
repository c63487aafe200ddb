/** The statements in the code of a reply, and their text as it goes into the file. */
import type { Document } from '../../documents/document';
import { ancestry, moduleAround, type Entry } from '../../documents/outline';
import type { Block, StatementNode } from '../../languages/code-tree';
import type { RichLanguage } from '../../languages/registry';
import { isBlank } from '../../syntax/text';
import type { Place } from '../place/place';
import { reindented, type ParsedCode } from '../reindent';
import type { CodeBlock } from '../request';
import { withoutDemonstration } from './demonstration';
import { ExistingCode } from './existing-code';

/** A statement of the reply. `after` is the offset at which the one before it ends. */
export interface ReplyStatement extends StatementNode {
  source: ParsedCode;
  after: number;
  text: string;
}

export class ReplyCode {
  readonly headers: Entry[];
  /** The header of the place's top level, if that is not the file's. */
  readonly module: Entry | null;
  readonly existing: ExistingCode;
  /** The top-level statements of each code block, without its imports. */
  readonly lists: ReplyStatement[][];
  readonly importStatements: ReplyStatement[];

  constructor(
    readonly language: RichLanguage,
    document: Document,
    readonly place: Place,
    private readonly blocks: CodeBlock[],
  ) {
    const { writing } = language;
    this.headers = ancestry(place.parent);
    this.module = moduleAround(language, place.parent);
    this.existing = new ExistingCode(language, document, place);
    const lists = blocks.map(({ code: text }) => {
      const tree = (place.parent?.symbol?.kind === 'class' && writing.treeOf(text, true)) || writing.treeOf(text)!;
      const membersOf = (block: Pick<Block, 'from' | 'statements'>): ReplyStatement[] =>
        statementsOf({ text, tree }, block);
      return withoutDemonstration(place, membersOf({ from: 0, statements: tree.statements }), membersOf);
    });
    const isImport = ({ kind, text }: ReplyStatement): boolean =>
      /import|prologue/.test(kind) && writing.importsIn(text) !== null;
    this.importStatements = lists.flat().filter(isImport);
    this.lists = lists.map((nodes) => nodes.filter((node) => !isImport(node) && node.kind !== 'prologue'));
  }

  /** The first that is more than a preamble. */
  firstList(): ReplyStatement[] {
    return this.lists.find((nodes, index) => nodes.length > 0 && !this.blocks[index].isPreamble) ?? this.lists.flat();
  }

  /** With their comments. Statements that stand next to each other keep what is between them. */
  textOf(nodes: ReplyStatement[], margin: string, parent = this.place.parent): string {
    const { writing } = this.language;
    const asMethod = (node: ReplyStatement): boolean =>
      parent?.symbol?.kind === 'class' && node.kind === 'function' && writing.asMethod(node.text) !== node.text;
    const runs: ReplyStatement[][] = [];
    for (const node of nodes) {
      const previous = runs.at(-1)?.at(-1);
      if (previous?.source === node.source && previous.to === node.after && !asMethod(node)) runs.at(-1)!.push(node);
      else runs.push([node]);
    }
    const texts = runs.map((run) => {
      const [{ source, after, from, text }, { to }] = [run[0], run.at(-1)!];
      const start = this.existing.requirementEnd(source, { from: after, to: from });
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

export function statementsOf(
  source: ParsedCode,
  { from, statements }: Pick<Block, 'from' | 'statements'>,
): ReplyStatement[] {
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
