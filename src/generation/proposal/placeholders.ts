/** Tells generated code that only stands in for the code that was asked for. */
import type { StatementNode, TextRange } from '../../languages/code-tree';
import type { RichLanguage } from '../../languages/registry';
import type { ParsedCode } from '../reindent';
import type { Form } from '../request';

/** A comment that says that it stands where code should. */
const STANDS_FOR_CODE =
  /^\W*(todo\W*)?((\w+ )?your (\w+ )?(code|logic|implementation)\b|(\w+ ){0,3}(code|logic|implementation) goes here|implement (this|me|here)\W*(function|method)?\W*$|to be implemented|placeholder( (for|code|logic|implementation)\b|\W*$))/i;
/** One that says that something is still to do, which may be all of the work or a remark on it. */
const STILL_TO_DO = /^(TODO|FIXME)\b|^todo:/;
/** A statement that computes nothing: it has no call, and no operator. */
const TRIVIAL = /^[\w\s]*=?\s*([\w.]*|\[\]|\{\}|""|'');?$/;

export function isPlaceholder({ writing }: RichLanguage, form: Form, { text, tree }: ParsedCode): boolean {
  const textOf = ({ from, to }: TextRange): string => text.slice(from, to);
  const innerOf = ({ blocks }: StatementNode): StatementNode[] => blocks.flatMap(({ statements }) => statements);
  const mayBeEmpty = ({ from, to, blocks }: StatementNode): boolean =>
    writing.mayBeEmpty(text.slice(from, blocks[0]?.from ?? to));
  const doesNothing = (statement: StatementNode, isNested = false): boolean => {
    const { kind } = statement;
    // Amid other statements, a jump is work enough.
    if (form === 'statements' && writing.leaves(textOf(statement))) return kind === 'placeholder' && !isNested;
    if (kind === 'placeholder' || kind === 'prologue') return true;
    if (kind === 'import') return form !== 'statements';
    const isFrame =
      kind === 'function' || (kind === 'class' ? !mayBeEmpty(statement) : writing.isIdle(textOf(statement)));
    return isFrame && innerOf(statement).every((inner) => doesNothing(inner, true));
  };
  const withInner = (statement: StatementNode): StatementNode[] =>
    mayBeEmpty(statement) ? [] : [statement, ...innerOf(statement).flatMap(withInner)];
  const all = tree.statements.flatMap(withInner);
  // A method that another class overrides may have nothing to do.
  const isStub = (statement: StatementNode): boolean =>
    statement.kind === 'function' &&
    innerOf(statement).some(({ kind }) => kind === 'placeholder') &&
    doesNothing(statement) &&
    !all.some((other) => other !== statement && other.kind === 'function' && other.names[0] === statement.names[0]);
  const standsForCode = (comment: TextRange): boolean => {
    const words = writing.commentText(textOf(comment));
    const computes = all.some(
      (one) => one.blocks.length === 0 && one.kind !== 'prologue' && !doesNothing(one) && !TRIVIAL.test(textOf(one)),
    );
    return STANDS_FOR_CODE.test(words) || (STILL_TO_DO.test(words) && !computes);
  };
  return tree.comments.some(standsForCode) || all.some(isStub) || tree.statements.every((one) => doesNothing(one));
}
