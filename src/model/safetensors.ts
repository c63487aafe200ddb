/** Reads tensors from safetensors files, one at a time. */
import { open } from 'node:fs/promises';

export interface Tensor {
  shape: number[];
  values: Float32Array;
}

export interface Tensors {
  has(name: string): boolean;
  get(name: string): Promise<Tensor>;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;

export async function readSafetensors(paths: string[]): Promise<Tensors> {
  const entries = new Map<string, Entry & { path: string; dataStart: number }>();
  for (const path of paths) {
    const dataStart = LENGTH_BYTES + Number(new DataView(await read(path, 0, LENGTH_BYTES)).getBigUint64(0, true));
    const header = new TextDecoder().decode(await read(path, LENGTH_BYTES, dataStart));
    for (const [name, entry] of Object.entries(JSON.parse(header) as Record<string, Entry>)) {
      entries.set(name, { ...entry, path, dataStart });
    }
  }
  return {
    has: (name) => entries.has(name),
    async get(name) {
      const entry = entries.get(name);
      if (!entry) throw new Error(`the checkpoint has no tensor ${name}`);
      const [from, to] = entry.data_offsets;
      const values = toFloats(entry.dtype, await read(entry.path, entry.dataStart + from, entry.dataStart + to));
      if (values.length !== entry.shape.reduce((product, length) => product * length, 1)) {
        throw new Error(`the tensor ${name} does not have the size of its shape`);
      }
      return { shape: entry.shape, values };
    },
  };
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
  if (type !== 'BF16' && type !== 'F16') throw new Error(`tensors of type ${type} are not supported`);
  const bits = new Uint32Array(new Uint16Array(bytes));
  const floats = new Float32Array(bits.buffer);
  for (let index = 0; index < bits.length; index++) {
    // A bfloat16 is the upper half of a float32. A float16 has a shorter exponent, whose bias is 112 less.
    bits[index] = type === 'BF16' ? bits[index] << 16 : ((bits[index] & 0x8000) << 16) | ((bits[index] & 0x7fff) << 13);
    if (type === 'F16') floats[index] *= 2 ** 112;
  }
  return floats;
}
