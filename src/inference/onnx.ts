/** Collects ONNX nodes and encodes them. A value is known by its name. */
import { onnx } from 'onnx-proto';

const { DataType } = onnx.TensorProto;
const { AttributeType } = onnx.AttributeProto;

export const FLOAT = DataType.FLOAT;
export const INT32 = DataType.INT32;

type Attributes = Record<string, number | number[] | { float: number }>;
/** A string names a length that varies. */
type Shape = (number | string)[];

const DATA_TYPES = {
  Float32Array: FLOAT,
  Uint8Array: DataType.UINT8,
  Int8Array: DataType.INT8,
  BigInt64Array: DataType.INT64,
};
const CONTRIBUTED = new Set(['MatMulIntegerToFloat', 'FusedMatMul', 'QuickGelu', 'RotaryEmbedding']);

export class GraphBuilder {
  private readonly nodes: onnx.INodeProto[] = [];
  private readonly constants: onnx.ITensorProto[] = [];
  private readonly inputs: onnx.IValueInfoProto[] = [];
  private readonly outputs: onnx.IValueInfoProto[] = [];

  input(name: string, type: number, shape: Shape): string {
    this.inputs.push(describe(name, type, shape));
    return name;
  }

  output(name: string, value: string, shape: Shape): void {
    addOutput(this.nodes, this.outputs, name, value, shape);
  }

  constant(values: Float32Array | Uint8Array | Int8Array | BigInt64Array, dims = [values.length]): string {
    const name = `constant${this.constants.length}`;
    this.constants.push({
      name,
      dims,
      dataType: DATA_TYPES[values[Symbol.toStringTag]],
      rawData: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    });
    return name;
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.applyMany(operator, inputs, attributes, 1)[0];
  }

  applyMany(operator: string, inputs: string[], attributes: Attributes, outputCount: number): readonly string[] {
    const output = Array.from({ length: outputCount }, (_, index) => `${operator}${this.nodes.length}.${index}`);
    const attribute = Object.entries(attributes).map(([name, value]) => {
      if (typeof value === 'number') return { name, type: AttributeType.INT, i: value };
      return Array.isArray(value)
        ? { name, type: AttributeType.INTS, ints: value }
        : { name, type: AttributeType.FLOAT, f: value.float };
    });
    this.nodes.push({
      opType: operator,
      domain: CONTRIBUTED.has(operator) ? 'com.microsoft' : '',
      input: inputs,
      output,
      attribute,
    });
    return output;
  }

  reshape(value: string, ...shape: number[]): string {
    return this.apply('Reshape', [value, this.integers(...shape)]);
  }

  split(value: string, axis: number, ...lengths: number[]): readonly string[] {
    return this.applyMany('Split', [value, this.integers(...lengths)], { axis }, lengths.length);
  }

  encode(): Uint8Array {
    return onnx.ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: '', version: 17 },
        { domain: 'com.microsoft', version: 1 },
      ],
      graph: {
        name: 'pushdown',
        node: this.nodes,
        initializer: this.constants,
        input: this.inputs,
        output: this.outputs,
      },
    }).finish();
  }
}

export function addOutput(
  nodes: onnx.INodeProto[],
  outputs: onnx.IValueInfoProto[],
  name: string,
  value: string,
  shape: Shape,
): void {
  nodes.push({ opType: 'Identity', input: [value], output: [name] });
  outputs.push(describe(name, FLOAT, shape));
}

function describe(name: string, elemType: number, shape: Shape): onnx.IValueInfoProto {
  const dim = shape.map((length) => (typeof length === 'number' ? { dimValue: length } : { dimParam: length }));
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}
