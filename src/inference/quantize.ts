/** Weights as one byte each, with a scale for each output. */
import type { Tensor } from './model';

/** Activations are unsigned bytes around this point, and weights signed: the pairing that x86 has instructions for. */
export const ZERO_POINT = 128;
export const LARGEST_STEP = 127;

/**
 * A few channels are far larger than the rest, and would take all of a byte's range. So weights and activations are
 * both mixed in blocks of this size by a Hadamard matrix, which is its own inverse and leaves their product as it was.
 */
export const MIXING_BLOCK = 64;

/** In place, by the fast Walsh-Hadamard transform. */
export function mixChannels(values: Float32Array): Float32Array {
  for (let stride = 1; stride < MIXING_BLOCK; stride *= 2) {
    for (let start = 0; start < values.length; start += 2 * stride) {
      for (let index = start; index < start + stride; index++) {
        const other = values[index + stride];
        values[index + stride] = (values[index] - other) * Math.SQRT1_2;
        values[index] = (values[index] + other) * Math.SQRT1_2;
      }
    }
  }
  return values;
}

export interface QuantizedMatrix {
  inputs: number;
  outputs: number;
  /** Input-major, as a matrix product wants its right side. */
  bytes: Int8Array;
  scales: Float32Array;
}

/** Joins matrices of shape [outputs, inputs] side by side, so that one product serves them all. */
export function quantize(matrices: Tensor[]): QuantizedMatrix {
  const inputs = matrices[0].shape[1];
  const outputs = matrices.reduce((sum, { shape }) => sum + shape[0], 0);
  const bytes = new Int8Array(inputs * outputs);
  const scales = new Float32Array(outputs);
  let output = 0;
  for (const { values } of matrices) {
    mixChannels(values);
    for (let start = 0; start < values.length; start += inputs, output++) {
      const scale = (scales[output] = reach(values.subarray(start, start + inputs)) / LARGEST_STEP || 1);
      for (let input = 0; input < inputs; input++) {
        bytes[input * outputs + output] = Math.round(values[start + input] / scale);
      }
    }
  }
  return { inputs, outputs, bytes, scales };
}

/** The AVX2 kernel adds two neighbouring products in 16 bits, so a pair's sum must fit a byte as well as each weight. */
function reach(row: Float32Array): number {
  let largest = 0;
  for (let index = 0; index < row.length; index += 2) {
    largest = Math.max(largest, Math.abs(row[index]), Math.abs(row[index + 1]), Math.abs(row[index] + row[index + 1]));
  }
  return largest;
}
