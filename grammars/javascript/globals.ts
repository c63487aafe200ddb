import { words } from '../tree';

/** The names that need no import, in browsers, in Node and in TypeScript. */
const GLOBALS = words(
  `AbortController AbortSignal Array ArrayBuffer Atomics BigInt Blob Boolean Buffer CustomEvent DataView Date Element Error
  Event EventTarget File Float32Array Float64Array FormData Function Headers Infinity Int16Array Int32Array Int8Array Intl
  JSON Map Math NaN Node Number Object Promise Proxy RangeError Reflect RegExp Request Response Set String Symbol
  SyntaxError TextDecoder TextEncoder TypeError URL URLSearchParams Uint16Array Uint32Array Uint8Array WeakMap WeakRef
  WeakSet WebSocket Worker XMLHttpRequest __dirname __filename alert arguments atob btoa cancelAnimationFrame
  clearInterval clearTimeout console decodeURI decodeURIComponent document encodeURI encodeURIComponent eval exports fetch
  global globalThis history isFinite isNaN localStorage location module navigator parseFloat parseInt performance process
  queueMicrotask requestAnimationFrame require self sessionStorage setImmediate setInterval setTimeout structuredClone
  this undefined window
  ArrayLike AsyncGenerator AsyncIterable Awaited Exclude Extract Generator InstanceType Iterable IterableIterator Iterator
  JSX NodeJS NonNullable Omit Parameters Partial Pick PromiseLike PropertyKey Readonly ReadonlyArray ReadonlyMap ReadonlySet
  Record Required ReturnType const`,
);

export function isBuiltIn(name: string): boolean {
  return GLOBALS.has(name) || /^((HTML|SVG)\w*Element|[A-Z]\w+Event)$/.test(name);
}
