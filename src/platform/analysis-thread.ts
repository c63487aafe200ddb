/** The thread in which files are parsed and diagrams laid out, so that the extension host never waits for either. */
import { parentPort, workerData } from 'node:worker_threads';
import {
  ErrorCodes,
  PortMessageReader,
  PortMessageWriter,
  ResponseError,
  createMessageConnection,
} from 'vscode-jsonrpc/node';
import { TooLarge } from '../analysis/paths';
import { ANALYSE } from '../service/analyzer-client';
import { TreeSitterAnalyzer } from './tree-sitter-analyzer';

const analyzer = new TreeSitterAnalyzer(workerData as string);
const connection = createMessageConnection(new PortMessageReader(parentPort!), new PortMessageWriter(parentPort!));

connection.onRequest(ANALYSE, async ({ name, args }) => {
  try {
    return await (analyzer[name] as (...args: unknown[]) => Promise<unknown>)(...args);
  } catch (error) {
    const message =
      error instanceof TooLarge ? error.message : 'This code is not explained, because it could not be read.';
    throw new ResponseError(ErrorCodes.InternalError, message);
  }
});
connection.listen();
