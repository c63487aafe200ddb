/** Reads tensors from safetensors files, one at a time. */
import { open } from 'node:fs/promises';
import type { Tensors } from '../../inference/model';

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const NOT_SAFETENSORS = 'its weights are not in the safetensors format';

export async function readSafetensors(paths: string[]): Promise<Tensors> {
  const entries = new Map<string, Entry & { path: string; dataStart: number }>();
  let metadata = {};
  for (const path of paths) {
    const dataStart = LENGTH_BYTES + Number(new DataView(await read(path, 0, LENGTH_BYTES)).getBigUint64(0, true));
    if (dataStart > MAX_HEADER_BYTES) throw new Error(NOT_SAFETENSORS);
    const header = parseHeader(new TextDecoder().decode(await read(path, LENGTH_BYTES, dataStart)));
    for (const [name, entry] of header.entries) {
      entries.set(name, { ...entry, path, dataStart });
    }
    metadata = header.metadata;
  }
  return {
    metadata,
    has: (name) => entries.has(name),
    async get(name) {
      const entry = entries.get(name);
      if (!entry) throw new Error(`the checkpoint has no tensor ${name}`);
      const [from, to] = entry.data_offsets;
      if (!['F32', 'BF16', 'F16'].includes(entry.dtype))
        throw new Error(`tensors of type ${entry.dtype} are not supported`);
      if (to - from !== entry.shape.reduce((product, length) => product * length, entry.dtype === 'F32' ? 4 : 2)) {
        throw new Error(`the tensor ${name} does not have the size of its shape`);
      }
      const values = toFloats(entry.dtype, await read(entry.path, entry.dataStart + from, entry.dataStart + to));
      return { shape: entry.shape, values };
    },
  };
}

function parseHeader(header: string): { entries: [string, Entry][]; metadata: object } {
  const areCounts = (list: number[]): boolean => list.every((count) => Number.isSafeInteger(count) && count >= 0);
  try {
    const { __metadata__: metadata, ...tensors } = JSON.parse(header) as Record<string, Entry>;
    const entries = Object.entries(tensors);
    if (entries.every(([, { shape, data_offsets: ends }]) => areCounts(shape) && areCounts(ends) && ends.length === 2))
      return { entries, metadata: metadata ?? {} };
  } catch {
    // Whatever is amiss in a header, the remedy is the same.
  }
  throw new Error(NOT_SAFETENSORS);
}

async function read(path: string, from: number, to: number): Promise<ArrayBuffer> {
  const file = await open(path);
  try {
    if (!(from >= 0 && from <= to && to <= (await file.stat()).size)) throw new Error('its weights are cut short');
    const bytes = new Uint8Array(to - from);
    await file.read(bytes, 0, bytes.length, from);
    return bytes.buffer;
  } finally {
    await file.close();
  }
}

function toFloats(type: string, bytes: ArrayBuffer): Float32Array {
  if (type === 'F32') return new Float32Array(bytes);
  const bits = new Uint32Array(new Uint16Array(bytes));
  const floats = new Float32Array(bits.buffer);
  for (let index = 0; index < bits.length; index++) {
    // A bfloat16 is the upper half of a float32. A float16 has a shorter exponent, whose bias is 112 less.
    bits[index] = type === 'BF16' ? bits[index] << 16 : ((bits[index] & 0x8000) << 16) | ((bits[index] & 0x7fff) << 13);
    if (type === 'F16') floats[index] *= 2 ** 112;
  }
  return floats;
}
