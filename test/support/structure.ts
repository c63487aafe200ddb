/** What each language's own parser makes of a text: whether it is valid, and where its statements and strings are. */
import { parse } from '@babel/parser';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { COMPILED, compiledJudge } from './compiled-languages';
import { luaParses, python2Compiles } from './compilers';
import { goJudge } from './go';
import { PYTHON } from './python';
import { parsesAs } from './script';

export type Span = [start: number, end: number];

/** The lists are absent where the parser gives only a verdict. */
export interface Structure {
  /** Whether whole lines are missing, which the promise allows. */
  unfinished?: boolean;
  /** Where a statement starts. */
  starts?: number[];
  /** The statements that nothing can be added to, without their semicolons. */
  statements?: Span[];
  /** Strings, comments, regular expressions and JSX text. */
  texts?: Span[];
}

const STATEMENT_LISTS =
  /^(Program|BlockStatement|StaticBlock|ClassBody|TSModuleBlock|TSInterfaceBody|TSTypeLiteral|SwitchCase)$/;
const CLOSED =
  /^(Expression|Return|Throw|Break|Continue)Statement$|^(Variable|Import|TSTypeAlias)Declaration$|Property/;
const TEXT = /^(StringLiteral|DirectiveLiteral|TemplateElement|RegExpLiteral|JSXText)$/;

function scriptStructure(language: string, text: string): Structure | null {
  if (!parsesAs(language, text)) return null;
  const plugins = [
    ...(language.startsWith('typescript') ? (['typescript', 'decorators-legacy'] as const) : []),
    ...(language === 'typescript' ? [] : (['jsx'] as const)),
  ];
  let file;
  try {
    file = parse(text, { sourceType: 'unambiguous', errorRecovery: true, attachComment: false, plugins });
  } catch {
    return {};
  }
  const found = {
    starts: [] as number[],
    statements: [] as Span[],
    texts: file.comments!.map(({ start, end }): Span => [start!, end!]),
  };
  const commentStarts = new Map(found.texts.map(([start, end]) => [end, start]));
  const visit = (node, isStatement: boolean) => {
    if (TEXT.test(node.type)) found.texts.push([node.start, node.end]);
    if (isStatement) found.starts.push(node.start);
    if (isStatement && CLOSED.test(node.type) && !node.decorators?.length) {
      let end = node.end - Number(/[;,]/.test(text[node.end - 1]));
      for (let comment; (comment = commentStarts.get(end)) !== undefined || /\s/.test(text[end - 1]);)
        end = comment ?? end - 1;
      found.statements.push([node.start, end]);
    }
    for (const [field, value] of Object.entries(node)) {
      const holdsStatements = STATEMENT_LISTS.test(node.type) && /^(body|consequent|directives|members)$/.test(field);
      if (field !== 'loc') for (const child of [value].flat()) if (child?.type) visit(child, holdsStatements);
    }
  };
  visit(file.program, false);
  return found;
}

function isJson(text: string) {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Null stands for a text that is not valid. Call `close` at the end. */
export function structureJudge(language: string) {
  if (COMPILED.includes(language)) return compiledJudge(language);
  if (language === 'go') return goJudge('structure');
  const verdicts = { lua: luaParses, python2: python2Compiles, json: (texts: string[]) => texts.map(isJson) }[language];
  const python =
    language === 'python'
      ? spawn(PYTHON, [join(__dirname, 'structure.py')], { stdio: ['pipe', 'pipe', 'inherit'] })
      : null;
  const answers = python && createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  return {
    async judge(texts: string[]): Promise<(Structure | null)[]> {
      if (verdicts) return verdicts(texts).map((valid) => (valid ? {} : null));
      if (!python) return texts.map((text) => scriptStructure(language, text));
      python.stdin.write(`${JSON.stringify(texts)}\n`);
      return JSON.parse((await answers!.next()).value);
    },
    close: () => python?.stdin.end(),
  };
}
