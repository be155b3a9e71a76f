// The model file, whose layout docs/models.md gives: a preamble, JSON, the arrays that the JSON refers to, a checksum.
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { classCount, ruleOf } from '../core/hypothesis.ts';
import { expectState, readNumber, readRecord, type State } from '../core/state.ts';
import { isNumeric, targetIn } from '../core/target.ts';
import { encodingSchema } from '../data/encoding/schema.ts';
import { kernelSchema } from '../engine/kernel-schema.ts';
import { headSchema } from './head.ts';
import { historySchema } from './history.ts';
import type { Model, TrainingState } from './model.ts';
import { type Contents, upgrade } from './older-formats.ts';
import type { Predictor } from './predictor.ts';
import { readHypothesis, saveHypothesis } from './saved-hypothesis.ts';

export const MODEL_VERSION = 4;
/** As in PNG, the first and last bytes show whether the file was passed on as text. */
const MAGIC = Uint8Array.from('\x89BGTRN\r\n', (char) => char.charCodeAt(0));
export const PREAMBLE_BYTES = MAGIC.length + 8;
const CHECKSUM_BYTES = 32;

const padded = (bytes: number) => Math.ceil(bytes / 8) * 8;
const checksumOf = async (bytes: Uint8Array<ArrayBuffer>) =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));

export function isModelFile(head: Uint8Array): boolean {
  return MAGIC.every((byte, i) => head[i] === byte);
}

/** Refuses a foreign or newer file by its first bytes alone. */
export function checkPreamble(head: Uint8Array, name: string): void {
  if (!isModelFile(head)) throw new InputError(`${name} is not a Budgetron model file.`);
  if (head.length < PREAMBLE_BYTES) throw new InputError(`${name} is damaged: it is cut short.`);
  const version = new DataView(head.buffer, head.byteOffset).getUint32(MAGIC.length, true);
  if (version > MODEL_VERSION) {
    throw new InputError(
      `${name} comes from a newer Budgetron (model format ${version}). Update Budgetron to open it.`,
    );
  }
}

export async function encodeModel({ predictor, training, history }: Model): Promise<Uint8Array<ArrayBuffer>> {
  const { encoding, kernel, hypothesis, head } = predictor;
  const header = { ...history, kernel, encoding, ...head };
  const arrays: (Float64Array | Int32Array)[] = [];
  const pack = (value: State | undefined): unknown => {
    if (value === undefined) return undefined;
    if (typeof value === 'number') {
      if (Object.is(value, -0)) return '-0';
      return Number.isFinite(value) ? value : String(value);
    }
    if (Array.isArray(value)) return value.map(pack);
    if (!ArrayBuffer.isView(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, pack(item)]));
    arrays.push(value);
    return `${value instanceof Float64Array ? 'f64' : 'i32'}[${value.length}]`;
  };
  const { embedding, body } = saveHypothesis(hypothesis);
  const packed = pack({ ...body, ...training } as State);
  const json = new TextEncoder().encode(JSON.stringify({ header, embedding, body: packed }));

  let end = PREAMBLE_BYTES + padded(json.length);
  const bytes = new Uint8Array(
    arrays.reduce((sum, array) => sum + padded(array.byteLength), end + CHECKSUM_BYTES),
  );
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint32(MAGIC.length, MODEL_VERSION, true);
  view.setUint32(MAGIC.length + 4, json.length, true);
  bytes.set(json, PREAMBLE_BYTES);
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), end);
    end += padded(array.byteLength);
  }
  bytes.set(await checksumOf(bytes.subarray(0, end)), end);
  return bytes;
}

/** Arrays are views of the file, one after the other, so no size in it can claim more memory than the file has. */
function unpack(body: unknown, buffer: ArrayBuffer, start: number, end: number): State {
  let offset = start;
  const read = (value: unknown): State => {
    if (typeof value === 'number') return value;
    if (Array.isArray(value)) return value.map(read);
    if (value && typeof value === 'object') {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, read(item)]));
    }
    expectState(typeof value === 'string');
    if (/^(-0|-?Infinity|NaN)$/.test(value)) return Number(value);
    const [, type, digits] = /^(f64|i32)\[(\d+)]$/.exec(value) ?? [];
    const [length, at] = [Number(digits), offset];
    offset += padded(length * (type === 'f64' ? 8 : 4));
    expectState(offset <= end);
    return type === 'f64' ? new Float64Array(buffer, at, length) : new Int32Array(buffer, at, length);
  };
  return read(body);
}

function readPredictor({ header, body }: Contents, embedding: string | undefined): Predictor {
  const { encoding, kernel } = z.object({ encoding: encodingSchema, kernel: kernelSchema }).parse(header);
  const [hypothesis, head] = [readHypothesis(body, embedding), headSchema.parse(header)];
  expectState(head.target === targetIn(encoding));
  expectState(!head.decision || encoding.classes.length === 2);
  expectState(
    [hypothesis.last, ruleOf(hypothesis)].every(
      (rule) => classCount(rule) <= (isNumeric(head) ? 2 : encoding.classes.length),
    ),
  );
  for (const { transitions } of [hypothesis.last, ruleOf(hypothesis)])
    expectState(transitions?.length === (encoding.sequence ? encoding.classes.length : undefined));
  return { encoding, kernel, hypothesis, head };
}

function readTraining(body: Partial<Contents['body']>): TrainingState | null {
  const { state, tallies = [], calibrator, memory, descent, size } = body;
  if (state === undefined) return null;
  const limit = size === undefined ? undefined : readNumber(size);
  return { state, tallies: readRecord(tallies), calibrator, memory, descent, size: limit };
}

export async function decodeModel(file: Uint8Array, name: string): Promise<Model> {
  checkPreamble(file, name);
  const isAligned = file.byteOffset === 0 && file.buffer instanceof ArrayBuffer;
  const bytes = isAligned ? new Uint8Array(file.buffer, 0, file.length) : new Uint8Array(file);
  const end = Math.max(0, bytes.length - CHECKSUM_BYTES);
  const checksum = await checksumOf(bytes.subarray(0, end));
  if (checksum.some((byte, i) => byte !== bytes[end + i])) {
    throw new InputError(`${name} is damaged: it is cut short or changed, and its checksum does not match.`);
  }
  try {
    const [version, jsonBytes] = [0, 4].map((at) =>
      new DataView(bytes.buffer).getUint32(MAGIC.length + at, true),
    );
    const text = new TextDecoder().decode(bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + jsonBytes));
    const json = JSON.parse(text) as { header: object; embedding?: string; body?: unknown };
    const body = readRecord(unpack(json.body, bytes.buffer, PREAMBLE_BYTES + padded(jsonBytes), end));
    const contents = upgrade({ header: json.header, body }, version);
    return {
      predictor: readPredictor(contents, json.embedding),
      training: readTraining(contents.body),
      history: historySchema.parse(contents.header),
    };
  } catch {
    throw new InputError(`${name} is damaged: its contents do not fit the model format.`);
  }
}
