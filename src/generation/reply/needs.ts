/** Which other statements of a reply its code needs. */
import type { Entry } from '../../documents/outline';
import type { StatementNode } from '../../languages/code-tree';
import { mentions, normalized } from './existing-code';
import type { ReplyCode, ReplyStatement } from './statements';

/** Those of `available`, in the block of `parent`, that `nodes` need. Null if the file has another thing of such a name. */
export function neededBy(
  reply: ReplyCode,
  nodes: ReplyStatement[],
  available: ReplyStatement[],
  parent: Entry | null,
  isTop: boolean,
  isBefore = (one: ReplyStatement): boolean => nodes.some((node) => node.source === one.source && one.from < node.from),
): ReplyStatement[] | null {
  const { existing } = reply;
  const { writing } = reply.language;
  const initializes = (one: ReplyStatement, by: ReplyStatement): boolean =>
    (writing.initializedBy?.(one.text) ?? []).some(
      (name) => (by.names.includes(name) || mentions(by.text, name, '.')) && !existing.mentions(name),
    );
  const wanted = (one: ReplyStatement, by: ReplyStatement): boolean => {
    const type = writing.receiverTypeOf?.(one.text);
    const isMember = type !== undefined || (!isTop && parent?.symbol?.kind === 'class');
    const isUsed = (name: string): boolean =>
      (isMember && writing.memberSigns.some((sign) => mentions(by.text, name, sign))) ||
      ((!isMember || !!writing.hasBareMembers) && by.reads().includes(name));
    if (writing.otherNamesOf?.(one.text).some((name) => mentions(by.text, name)) || initializes(one, by)) return true;
    // A new type needs all of its methods, since an interface may call them.
    if (namesOf(one).some(isUsed) || (by.kind === 'class' && by.names.includes(type!))) return true;
    return (
      isTop && one.kind === 'other' && one.source === by.source && by.names.some((name) => changes(one, name, by.kind))
    );
  };
  const isSetup = (one: ReplyStatement): boolean =>
    isTop && one.kind === 'other' && isBefore(one) && !existing.hasTopLevel(one.text);
  const found = available.filter(isSetup);
  const all = [...nodes, ...found];
  for (const by of all) {
    for (const one of available.filter((other) => !all.includes(other) && wanted(other, by))) {
      const status = existing.statusOfName(one, parent);
      // The user's own constructor stays, and would leave a new field unset.
      if (status === 'clash' || (status === 'repeated' && initializes(one, by))) return null;
      // A later code block may show the same definition in another way.
      const isAgain = all.some(
        (other) => other.source !== one.source && other.names.some((name) => one.names.includes(name)),
      );
      if (status === 'repeated' || isAgain) continue;
      found.push(one);
      all.push(one);
    }
  }
  return available.filter((one) => found.includes(one));
}

/** With those that it sets under a condition, as a `try` around an import does. */
function namesOf({ kind, names, blocks }: StatementNode): string[] {
  const inner = kind === 'other' ? blocks.flatMap(({ statements }) => statements) : [];
  return [...names, ...inner.filter((one) => one.kind === 'import').flatMap(namesOf)];
}

/** Whether a statement goes on to fill a variable, or gives a function or a class a member. */
function changes({ text }: ReplyStatement, name: string, kind: StatementNode['kind']): boolean {
  const rest = normalized(text).startsWith(name) ? normalized(text).slice(name.length) : '';
  return (kind === 'variable' ? /^[.[]/ : /^\.[\w.$]+=(?!=)/).test(rest);
}
