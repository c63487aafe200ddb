/** Reads tensors from a safetensors file, one at a time. */
import type { FileHandle } from 'node:fs/promises';

export interface Tensor {
  shape: number[];
  values: Float32Array;
}

export type TensorSource = (name: string) => Promise<Tensor>;

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;

export async function openSafetensors(file: FileHandle): Promise<TensorSource> {
  const { size } = await file.stat();
  const read = async (from: number, to: number): Promise<ArrayBuffer> => {
    if (!(from >= 0 && from <= to && to <= size)) throw new Error('the safetensors file is cut short');
    const bytes = new Uint8Array(to - from);
    await file.read(bytes, 0, bytes.length, from);
    return bytes.buffer;
  };
  const dataStart = LENGTH_BYTES + Number(new DataView(await read(0, LENGTH_BYTES)).getBigUint64(0, true));
  const entries = JSON.parse(new TextDecoder().decode(await read(LENGTH_BYTES, dataStart))) as Record<
    string,
    Entry | undefined
  >;

  return async (name) => {
    const entry = entries[name];
    if (!entry) throw new Error(`the checkpoint has no tensor ${name}`);
    const [from, to] = entry.data_offsets;
    const values = toFloats(entry.dtype, await read(dataStart + from, dataStart + to));
    if (values.length !== entry.shape.reduce((product, length) => product * length, 1)) {
      throw new Error(`the tensor ${name} does not have the size of its shape`);
    }
    return { shape: entry.shape, values };
  };
}

function toFloats(type: string, bytes: ArrayBuffer): Float32Array {
  if (type === 'F32') return new Float32Array(bytes);
  if (type !== 'BF16') throw new Error(`tensors of type ${type} are not supported`);
  // A bfloat16 is the upper half of a float32.
  const widened = new Uint32Array(new Uint16Array(bytes));
  for (let index = 0; index < widened.length; index++) widened[index] <<= 16;
  return new Float32Array(widened.buffer);
}
