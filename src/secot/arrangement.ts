/**
 * Divides the code of a whole answer into what goes at the place, its imports, and the helpers that it needs beside
 * the place. What the answer repeats of the file is left out, and so are its examples of use.
 */
import type { Document } from '../automaton/document';
import { isBlank } from '../automaton/text';
import type { Block, StatementNode } from '../language/code-tree';
import type { RichLanguage } from '../language/registry';
import type { Import } from '../language/writing';
import { Echoes, mentions, squeezed } from './echoes';
import { isDefinition, lineage, namesIn, parametersOf, type Entry } from './outline';
import type { Place } from './place';
import { reindented, type ParsedCode } from './reindent';
import type { CodeBlock } from './request';

/** Definitions that go next to the statement which `anchor` starts, at its margin. */
export interface Helper {
  code: string;
  anchor: Entry;
  side: 'above' | 'below';
}

export interface Parts {
  code: string;
  helpers: Helper[];
  imports: Import[];
}

/** A statement of the answer. `after` is the offset at which the one before it ends. */
interface Item extends StatementNode {
  source: ParsedCode;
  after: number;
  text: string;
}

/** The answer repeats `header` as `item`, which is one of `siblings`. */
interface Repeat {
  header: Entry;
  item: Item;
  block: Block;
  siblings: Item[];
}

/** Null if the answer cannot be put there with the meaning that it has. */
export function arrange(language: RichLanguage, document: Document, place: Place, blocks: CodeBlock[]): Parts | null {
  return new Arrangement(language, document, place, blocks).parts();
}

class Arrangement {
  private readonly headers: Entry[];
  private readonly echoes: Echoes;
  /** The top-level statements of each code block, without its imports. */
  private readonly lists: Item[][];
  private readonly importItems: Item[];

  constructor(
    private readonly language: RichLanguage,
    document: Document,
    private readonly place: Place,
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

  parts(): Parts | null {
    const { form, parent, margin } = this.place;
    const top = this.lists.flat();
    if (top.length === 0) return { code: this.textOf(this.importItems, margin), helpers: [], imports: [] };

    const repeats = this.repeats();
    const last = repeats.at(-1);
    if (last && last.header !== parent) return null;
    const inner = last && itemsOf(last.item.source, last.block);
    const own =
      form === 'definition'
        ? this.definitions(inner)
        : form === 'body'
          ? this.body(inner ?? this.firstList(), last)
          : this.statements(inner ?? this.firstList(), last !== undefined);
    if (!own) return null;
    const helpers = this.helpers(own, repeats);
    if (!helpers) return null;
    const [before, after] = last?.block.around ?? ['', ''];
    const code = this.textOf(own, margin).replace(margin, margin + before) + after;
    const imports = this.importItems.flatMap(({ text }) => this.language.writing.importsIn(text)!);
    return { code, helpers, imports };
  }

  /** The place's headers that the answer has too, outermost first. Of several code blocks, the one with the most. */
  private repeats(): Repeat[] {
    const found = this.lists.map((siblings) => {
      const repeats: Repeat[] = [];
      for (const header of this.headers) {
        const repeat = this.repeatOf(header, siblings, repeats.length > 0);
        if (repeat) repeats.push(repeat);
        if (repeat) siblings = itemsOf(repeat.item.source, repeat.block);
      }
      return repeats;
    });
    const worth = (repeats: Repeat[]): number => 2 * repeats.length - Number(isStub(repeats.at(-1)?.block));
    const [best] = found.sort((a, b) => worth(b) - worth(a));
    return best.length ? best : this.renamed();
  }

  private repeatOf(header: Entry, siblings: Item[], isWithinRepeat: boolean): Repeat | undefined {
    const all = siblings.flatMap((item) => item.blocks.map((block) => ({ header, item, block, siblings })));
    const lastLineOf = (text: string): string => this.echoes.keyOf(text.slice(text.lastIndexOf('\n') + 1));
    const hasHeader = ({ item, block }: Repeat): boolean =>
      lastLineOf(item.source.text.slice(0, block.from)) === lastLineOf(header.text);
    const hasComment = ({ item, block }: Repeat): boolean =>
      this.echoes.requirementEnd(item.source, block) > block.from;
    const [name] = isDefinition(header) ? header.offer!.names : [];
    // New statements may well start with a `try` of their own.
    const isTelling = isWithinRepeat || /\w\W+\w/.test(header.text);
    const found = name
      ? all.filter(({ item }) => item.kind === header.offer!.kind && item.names[0] === name)
      : all.filter((one) => hasHeader(one) && (isTelling || hasComment(one)));
    const worth = (one: Repeat): number =>
      4 * Number(hasComment(one)) + Number(hasHeader(one)) - 2 * Number(isStub(one.block));
    return found.sort((a, b) => worth(b) - worth(a))[0];
  }

  /** The function or class that was asked for, under a name of the model's own. */
  private renamed(): Repeat[] {
    const { form, parent: header } = this.place;
    const siblings = this.firstList();
    if (!header || form === 'statements' || siblings.some(({ text }) => this.language.writing.leaves(text))) return [];
    const parameters = parametersOf(this.language, header)?.join();
    const item = siblings.findLast(
      ({ kind, blocks, parameters: own }) =>
        kind === header.offer!.kind && blocks.length > 0 && (kind === 'class' || own.join() === parameters),
    );
    const isUsed = siblings.some(
      (other) => /function|class/.test(other.kind) && other.reads().includes(item?.names[0] ?? ''),
    );
    return item && !isUsed ? [{ header, item, block: item.blocks[0], siblings }] : [];
  }

  private firstList(): Item[] {
    return this.lists.find((items, index) => items.length > 0 && !this.blocks[index].isPreamble) ?? this.lists.flat();
  }

  private body(items: Item[], repeat: Repeat | undefined): Item[] | null {
    const { writing } = this.language;
    const own = items.slice(
      Number(this.place.stub!.docstring !== '' && writing.docstringIn(items[0]?.text ?? '') !== null),
    );
    if (!repeat) return own.every(({ kind }) => kind === 'function' || kind === 'class') ? null : own;
    // The header stays the user's, so the body must do with its parameters.
    const known = parametersOf(this.language, repeat.header) ?? repeat.item.parameters;
    const read = own.flatMap((item) => item.reads());
    return repeat.item.parameters.some((name) => !known.includes(name) && read.includes(name)) ? null : own;
  }

  private statements(items: Item[], isInRepeat: boolean): Item[] | null {
    const { echoes, language, place } = this;
    const fresh = items.filter(
      (item) =>
        item.kind !== 'prologue' && !(/function|class/.test(item.kind) && echoes.ofName(item, place.parent) === 'echo'),
    );
    if (fresh.length === 0) return null;
    const { source } = fresh[0];
    const marked = echoes.requirementEnd(source, { from: items[0].after, to: items.at(-1)!.from });
    const start =
      marked > items[0].after ? fresh.findIndex(({ from }) => from >= marked) : echoes.ofLead(fresh, isInRepeat);
    const own = fresh.slice(Math.max(0, start));
    // What comes next in the file is not written again, nor cut off by a `return` that no one asked for.
    const cutsOff = ({ text }: Item): boolean =>
      echoes.following.length > 0 &&
      language.writing.leaves(text) &&
      !mentions(place.requirement.toLowerCase(), /\w+/.exec(text)![0]);
    while (own.length > 1 && (echoes.following.includes(echoes.keyOf(own.at(-1)!.text)) || cutsOff(own.at(-1)!)))
      own.pop();
    return own;
  }

  /** `members` are those of the place's class, if the answer repeats it. */
  private definitions(members: Item[] | undefined): Item[] | null {
    const { parent } = this.place;
    const isCode = ({ kind }: Item): boolean => kind === 'function' || kind === 'class';
    const isNew = (item: Item): boolean => this.echoes.ofName(item, parent) === 'new';
    if (members) return orNull(members.filter((item) => item.names.length > 0 && isNew(item)));

    const top = this.lists.flat();
    const first = this.lists.find((items) =>
      items.some((item) => isCode(item) && isNew(item) && !isStub(item.blocks[0])),
    );
    if (!first) return top.some((item) => isCode(item) && !isNew(item)) ? null : this.firstList();
    const uses = (item: Item, others: Item[]): boolean =>
      others.some((other) => other !== item && other.names.some((name) => item.reads().includes(name)));
    const fresh = first.filter((item) => isCode(item) && isNew(item));
    // In a class, what is read by its bare name is no member.
    if (parent) return orNull(fresh.filter((item) => !top.some((other) => uses(other, [item]))));
    // Then the function that was asked for has a name that is taken, and only its helpers are new.
    if (first.some((item) => isCode(item) && !isNew(item) && uses(item, fresh))) return null;
    for (const items of this.lists.slice(this.lists.indexOf(first) + 1).filter((list) => list.every(isCode))) {
      const isTaken = ({ names }: Item): boolean => fresh.some((other) => other.names[0] === names[0]);
      fresh.push(...items.filter((item) => isNew(item) && !isTaken(item) && uses(item, fresh)));
    }
    const needed = this.needed(fresh, top, null, true);
    return needed && top.filter((item) => fresh.includes(item) || needed.includes(item));
  }

  private helpers(own: Item[], repeats: Repeat[]): Helper[] | null {
    if (this.headers.length === 0) return [];
    const top = this.lists.flat();
    const [outermost] = repeats;
    const levels = [
      ...repeats
        .slice(1)
        .reverse()
        .map(({ header, item, siblings }) => ({ anchor: header, item, candidates: siblings })),
      ...(outermost?.header.parent ? [{ anchor: outermost.header, item: outermost.item, candidates: top }] : []),
      { anchor: this.headers[0], item: outermost?.item ?? own[0], candidates: top },
    ];
    const functions = this.headers.filter(({ offer }) => offer?.kind === 'function');
    const locals = [
      ...functions.flatMap((header) => parametersOf(this.language, header) ?? []),
      ...functions.flatMap((header) => namesIn(this.place.outline, header)).flatMap(({ offer }) => offer!.names),
      ...(functions.length ? own.flatMap(({ names }) => names) : []),
    ];
    const isFree = (name: string): boolean =>
      !locals.includes(name) && repeats.every(({ item }) => item.reads().includes(name));
    const kept = own.map((item) => ({ ...item, reads: () => item.reads().filter(isFree) }));
    const helpers: Helper[] = [];
    for (const { anchor, item, candidates } of levels) {
      const others = candidates.filter((one) => one !== item && !own.includes(one) && !kept.includes(one));
      const isTop = anchor.parent === null;
      const isMember = anchor.parent?.offer?.kind === 'class';
      if (!isTop && !isMember && candidates === top) continue;
      const isAbove = (one: Item): boolean => candidates.indexOf(one) < candidates.indexOf(item);
      const needed = this.needed(
        kept,
        others,
        anchor.parent,
        isTop,
        (one) => one.source === item?.source && isAbove(one),
      );
      if (!needed) return null;
      kept.push(...needed);
      // Functions run nothing where they are defined, so they can follow the code, as our own model's do.
      const above = needed.some((one) => isAbove(one) && one.kind !== 'function') ? needed.filter(isAbove) : [];
      const sides = { above, below: needed.filter((one) => !above.includes(one)) };
      const isEager =
        this.place.form === 'statements' ? !this.headers.some(isDefinition) : this.place.form === 'definition';
      for (const side of ['above', 'below'] as const) {
        const items = isEager && isTop ? needed.filter((one) => isAbove(one) === (side === 'above')) : sides[side];
        const next = (isTop && side === 'above' && this.earlierCall(anchor, items)) || anchor;
        if (items.length) helpers.push({ code: this.textOf(items, next.margin, next.parent), anchor: next, side });
      }
    }
    return helpers;
  }

  /** A function that is hoisted may be called above its definition, and its constants must be set by then. */
  private earlierCall({ line, offer }: Entry, items: Item[]): Entry | undefined {
    const above = this.place.outline.filter((entry) => entry.line < line && !lineage(entry).some(isDefinition));
    const call = above.find(({ text }) => offer?.names.some((name) => mentions(text, name)));
    const read = items.flatMap((item) => item.reads());
    const later = namesIn(above, null).filter((entry) => call && entry.line >= lineage(call)[0].line);
    return later.some((entry) => entry.offer!.names.some((name) => read.includes(name))) ? undefined : lineage(call)[0];
  }

  /** Those of `candidates`, in the block of `parent`, that `items` need. Null if the file has another thing of such a name. */
  private needed(
    items: Item[],
    candidates: Item[],
    parent: Entry | null,
    isTop: boolean,
    isBefore = (one: Item): boolean => items.some((item) => item.source === one.source && one.from < item.from),
  ): Item[] | null {
    const { echoes } = this;
    const isMember = parent?.offer?.kind === 'class';
    const wanted = (one: Item, by: Item): boolean =>
      namesOf(one).some((name) => (isMember ? mentions(by.text, name, '.') : by.reads().includes(name))) ||
      (isTop &&
        one.kind === 'other' &&
        one.source === by.source &&
        by.names.some((name) => changes(one, name, by.kind)));
    const isSetup = (one: Item): boolean => isTop && one.kind === 'other' && isBefore(one) && !echoes.isAtTop(one.text);
    const found = candidates.filter(isSetup);
    const all = [...items, ...found];
    for (const by of all) {
      for (const one of candidates.filter((other) => !all.includes(other) && wanted(other, by))) {
        const standing = echoes.ofName(one, parent);
        if (standing === 'clash') return null;
        // A later code block may show the same definition in another way.
        const isAgain = all.some(
          (other) => other.source !== one.source && other.names.some((name) => one.names.includes(name)),
        );
        if (standing === 'echo' || isAgain) continue;
        found.push(one);
        all.push(one);
      }
    }
    return candidates.filter((one) => found.includes(one));
  }

  /** With their comments. Statements that stand next to each other keep what is between them. */
  private textOf(items: Item[], margin: string, parent = this.place.parent): string {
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

function itemsOf(source: ParsedCode, { from, statements }: Pick<Block, 'from' | 'statements'>): Item[] {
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

function isStub(block: Block | undefined): boolean {
  return block?.statements.every(({ kind }) => kind === 'placeholder' || kind === 'prologue') ?? false;
}

/** With those that it sets under a condition, as a `try` around an import does. */
function namesOf({ kind, names, blocks }: StatementNode): string[] {
  const inner = kind === 'other' ? blocks.flatMap(({ statements }) => statements) : [];
  return [...names, ...inner.filter((one) => one.kind === 'import').flatMap(namesOf)];
}

/** Whether a statement goes on to fill a variable, or gives a function or a class a member. */
function changes({ text }: Item, name: string, kind: StatementNode['kind']): boolean {
  const rest = squeezed(text).startsWith(name) ? squeezed(text).slice(name.length) : '';
  return (kind === 'variable' ? /^[.[]/ : /^\.[\w.$]+=(?!=)/).test(rest);
}

function orNull(items: Item[]): Item[] | null {
  return items.length ? items : null;
}
