// Builds an ONNX file. The field numbers are those of onnx.proto.
import { PbfWriter } from 'pbf';
import { checkSize } from '../exportable.ts';

/** Fields by number. A list repeats its field. */
interface Message {
  [field: number]: Field | Field[];
}
type Field = number | string | Uint8Array | Message;

/** The name of a tensor in the graph. */
export type Tensor = string;
type Attributes = Record<string, number | number[] | string | string[]>;
/** A name stands for a length that the caller chooses. */
type Shape = (number | string)[];

const ELEMENT_TYPES = { int64: 7, string: 8, double: 11 };
type ElementType = keyof typeof ELEMENT_TYPES;

export const OUTPUT_NAMES = ['label', 'scores', 'probabilities'];
export const NUMBER_OUTPUT_NAMES = ['value', 'interval'];

const ATTRIBUTE_TYPES = { int: 2, string: 3, ints: 7, strings: 8 };
const IR_VERSION = 8;
const OPSET_VERSIONS: Record<string, number> = { '': 17, 'ai.onnx.ml': 2 };

function writeFields(message: Message, writer: PbfWriter): void {
  for (const field of Object.keys(message).map(Number)) {
    for (const value of [message[field]].flat()) {
      if (typeof value === 'number') writer.writeVarintField(field, value);
      else if (typeof value === 'string') writer.writeStringField(field, value);
      else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
      else writer.writeMessage(field, writeFields, value);
    }
  }
}

const proto = {
  attribute: ([name, value]: [string, Attributes[string]]): Message => {
    if (typeof value === 'number') return { 1: name, 3: value, 20: ATTRIBUTE_TYPES.int };
    if (typeof value === 'string') return { 1: name, 4: value, 20: ATTRIBUTE_TYPES.string };
    if (typeof value[0] === 'string') return { 1: name, 9: value, 20: ATTRIBUTE_TYPES.strings };
    return { 1: name, 8: value, 20: ATTRIBUTE_TYPES.ints };
  },
  node(domain: string, operator: string, inputs: Tensor[], output: Tensor, named: Attributes): Message {
    return { 1: inputs, 2: output, 4: operator, 5: Object.entries(named).map(proto.attribute), 7: domain };
  },
  tensor(name: Tensor, type: ElementType, shape: number[], data: string[] | Uint8Array): Message {
    return { 1: shape, 2: ELEMENT_TYPES[type], 8: name, [type === 'string' ? 6 : 9]: data };
  },
  dimension: (length: number | string): Message =>
    typeof length === 'number' ? { 1: length } : { 2: length },
  valueInfo: (name: Tensor, type: ElementType, shape: Shape): Message => ({
    1: name,
    2: { 1: { 1: ELEMENT_TYPES[type], 2: { 1: shape.map(proto.dimension) } } },
  }),
  opset: (domain: string): Message => ({ 1: domain, 2: OPSET_VERSIONS[domain] }),
};

export class Graph {
  readonly outputNames: string[] = [];
  private readonly nodes: Message[] = [];
  private readonly constants: Message[] = [];
  private readonly inputs: Message[] = [];
  private readonly outputs: Message[] = [];
  private readonly domains = new Set<string>();
  private readonly inputNames = new Set<string>();
  private bytes = 0;
  private refused: Tensor | undefined;

  /** Inputs come before all else, so that no other tensor takes one of their names. */
  input(name: string, type: ElementType, shape: Shape): Tensor {
    this.inputNames.add(name);
    this.inputs.push(proto.valueInfo(name, type, shape));
    return name;
  }

  /** A graph cannot raise an error, so the outputs that follow have no text and NaN in the rows where this is true. */
  refuseRows(where: Tensor): void {
    this.refused = where;
  }

  /** The shape is [rows] or [rows, columns]. */
  output(name: string, type: ElementType, shape: Shape, value: Tensor): void {
    if (this.refused) {
      const where =
        shape.length > 1 ? this.apply('Unsqueeze', [this.refused, this.integers([1])]) : this.refused;
      value = this.apply('Where', [where, type === 'string' ? this.strings(['']) : NaN, value]);
    }
    this.nodes.push(proto.node('', 'Identity', [value], name, {}));
    this.outputNames.push(name);
    this.outputs.push(proto.valueInfo(name, type, shape));
  }

  doubles(values: ArrayLike<number>, shape = [values.length]): Tensor {
    return this.constant('double', shape, new Uint8Array(Float64Array.from(values).buffer));
  }

  integers(values: ArrayLike<number>, shape = [values.length]): Tensor {
    return this.constant('int64', shape, new Uint8Array(BigInt64Array.from(values, BigInt).buffer));
  }

  strings(values: string[]): Tensor {
    return this.constant('string', [values.length], values);
  }

  /** A number among the inputs stands for a constant double. */
  apply(operator: string, inputs: (Tensor | number)[], attributes: Attributes = {}, domain = ''): Tensor {
    const tensors = inputs.map((input) => (typeof input === 'number' ? this.doubles([input], []) : input));
    const output = this.unused(`${operator.toLowerCase()}_${this.nodes.length}`);
    this.nodes.push(proto.node(domain, operator, tensors, output, attributes));
    this.domains.add(domain);
    return output;
  }

  /** Those columns of a tensor that has a row for each example. */
  columns(x: Tensor, positions: number[], shape?: number[]): Tensor {
    return this.apply('Gather', [x, this.integers(positions, shape)], { axis: 1 });
  }

  /** 1 or 0 for each truth value. */
  indicator(truth: Tensor): Tensor {
    return this.apply('Cast', [truth], { to: ELEMENT_TYPES.double });
  }

  toBytes(description: string): Uint8Array {
    const graph = { 1: this.nodes, 2: 'classifier', 5: this.constants, 11: this.inputs, 12: this.outputs };
    const writer = new PbfWriter();
    const opsets = [...this.domains].map(proto.opset);
    writeFields({ 1: IR_VERSION, 2: 'Budgetron', 6: description, 7: graph, 8: opsets }, writer);
    return writer.finish().slice();
  }

  private unused(name: string): Tensor {
    return this.inputNames.has(name) ? this.unused(`${name}_`) : name;
  }

  private constant(type: ElementType, shape: number[], data: string[] | Uint8Array): Tensor {
    checkSize((this.bytes += data.length));
    const name = this.unused(`constant_${this.constants.length}`);
    this.constants.push(proto.tensor(name, type, shape, data));
    return name;
  }
}
