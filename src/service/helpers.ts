/** The constants, error classes and pure functions of the lower folders that hosts may use. */
export { linesOf } from '../analysis/sentences';
export { decodeUtf8 } from '../context/utf8';
export { isTooLarge } from '../documents/limits';
export { positionAfter } from '../documents/open-document';
export { MAX_DOCUMENT_SIZE, REASONS } from '../documents/reasons';
export { cursorAt } from '../documents/site';
export { asMarkdown, asSvg } from '../explanation/exports';
export { lineageOf } from '../explanation/lineage';
export { NO_DESCRIPTION, brokenNote } from '../explanation/prose';
export { DEFAULT_TIMEOUT_SECONDS, EndpointError, addressOf, addressProblem, isKey } from '../inference/endpoint';
export { DEFAULT_MODEL, isHubName } from '../inference/manifest';
export { ModelError, RUNTIME_CHOICES } from '../inference/model';
export { ONLY_COMPLETED } from '../languages/registry';
export { STRATEGIES } from '../prompts/secot';
export { GrammarError } from '../syntax/grammar/syntax';
export { LINE_BREAK, normalize, originalOffset } from '../syntax/text';
export { EAGERNESS } from '../completion/savings';
