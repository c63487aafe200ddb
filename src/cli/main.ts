/** The command line. docs/command-line.md is its manual. */
import { Command, InvalidArgumentError, Option } from 'commander';
import { join, resolve } from 'node:path';
import { RUNTIME_CHOICES, type RuntimeChoice } from '../model/runtime';
import { positionAfter } from '../workspace/open-document';
import { projectVersion } from '../workspace/project';
import { REASONS } from '../workspace/reasons';
import { oneLine, runBatch } from './batch';
import { Operations } from './operations';
import { readPlace } from './place';

interface Options {
  runtime: RuntimeChoice;
  models: string;
  language?: string;
  languageVersion?: string;
}

const root = resolve(__dirname, '..');

function parseVersion(value: string): string {
  if (!/^\d+\.\d+$/.test(value)) throw new InvalidArgumentError('Write it like 3.12.');
  return value;
}

const program = new Command('pushdown')
  .description('Code completion that runs on this machine and never breaks your syntax.')
  .addOption(new Option('--runtime <name>', 'what runs the model').choices(RUNTIME_CHOICES).default('auto'))
  .option('--models <folder>', 'where the converted model is kept', join(root, 'models'))
  .option('--language <id>', "the file's language, if its name does not show it")
  .option('--language-version <version>', "the newest syntax to write, in place of the project's", parseVersion)
  .configureHelp({ showGlobalOptions: true })
  .showSuggestionAfterError(false);

async function perform(work: (operations: Operations, options: Options) => Promise<void>): Promise<void> {
  const options = program.opts<Options>();
  const operations = new Operations({ root, stores: [resolve(options.models)], runtime: options.runtime });
  try {
    await work(operations, options);
  } catch (error) {
    console.error(`error: ${oneLine(error)}`);
    process.exitCode = 2;
  } finally {
    operations.close();
  }
}

program
  .command('check <file>')
  .description('say whether a file is accepted, unfinished or rejected')
  .action((file: string) =>
    perform(async (operations, options) => {
      const { path, language, before } = await readPlace(file, options.language);
      const result = operations.check(language, before);
      const at = result.verdict === 'rejected' && positionAfter(before.slice(0, result.offset));
      console.log(`${path}${at ? `:${at.line + 1}:${at.column + 1}` : ''}: ${result.verdict}`);
      if (result.verdict !== 'accepted') process.exitCode = 1;
    }),
  );

program
  .command('next <file:line:column>')
  .description("list the automaton's state and the terminals that may come next")
  .action((place: string) =>
    perform(async (operations, options) => {
      const { language, before } = await readPlace(place, options.language);
      const { state, terminals } = operations.next(language, before);
      if (state === null) throw new Error('There is a syntax error before this place. "check" shows where.');
      console.log(`state: ${state}\nnext: ${terminals.join(' ')}`);
    }),
  );

program
  .command('complete <file:line:column>')
  .description('print the line at that place with a suggestion in it')
  .option('--no-constrain', 'let the model write without the automaton')
  .action((place: string, { constrain }: { constrain: boolean }) =>
    perform(async (operations, options) => {
      const { path, language, before, after } = await readPlace(place, options.language);
      const version =
        options.languageVersion ??
        (await projectVersion(operations.languages.get(language), resolve(path))) ??
        undefined;
      const answer = await operations.complete({ language, before, after, trigger: 'manual', constrain, version });
      if (answer.text === null) {
        console.error(`No suggestion: ${REASONS[answer.reason]}.`);
        process.exitCode = 1;
      } else {
        console.log(
          before.slice(before.lastIndexOf('\n') + 1) + answer.text + after.split('\n', 1)[0].slice(answer.replace),
        );
      }
    }),
  );

program
  .command('batch')
  .description('answer JSON requests from standard input, one to a line')
  .action(() => perform((operations, options) => runBatch(operations, options.languageVersion)));

program
  .command('setup')
  .description('download and convert the model, or repair a damaged one')
  .action(() => perform((operations) => operations.setUp()));

void program.parseAsync();
