import { InputError } from '../core/errors.ts';
import { category } from './columns/category.ts';
import { IGNORED, NO_VALUES } from './columns/ignored.ts';
import { number } from './columns/number.ts';
import { typeOf } from './columns/registry.ts';
import { commonestFirst } from './counting.ts';
import type {
  DataDescription,
  TrainingColumns,
  Preview,
  PreviewColumn,
  Purpose,
  ReadOptions,
} from './dataset.ts';
import { LibsvmReader, openLibsvm } from './formats/libsvm.ts';
import { MAX_CLASSES } from './limits.ts';
import { type Input, openInput } from './open-input.ts';
import { storedCells } from './row-cells.ts';
import type { ReadChunk } from './row-reader.ts';
import { checkFeatures, checkSameKind, type DataSource, notesFor, withFileName } from './source.ts';
import { findShape, readHead, type Shape } from './table/shape.ts';
import { TableReader } from './table/table-reader.ts';
import { withPauses } from './text/streams.ts';
import { parseDecimal } from './text/decimal.ts';

const SHOWN_ROWS = 50;
const SHOWN_COLUMNS = 200;
const SHOWN_CHARACTERS = 300;

/** Shows how the head of a file would be read. Bad content is reported in `problem`, and never thrown. */
export async function previewData(
  source: DataSource,
  options: ReadOptions,
  like?: TrainingColumns,
  labels?: Purpose['labels'],
): Promise<Preview> {
  const notes = notesFor(options, like);
  const bytes = withPauses(source.bytes);
  // Each stage keeps what it found, which is shown even if a later one fails.
  let input: Input | undefined;
  let shape: Shape | undefined;
  let reader: LibsvmReader | TableReader | undefined;
  let problem: InputError | undefined;
  let [complete, rawRows] = [false, [] as string[][]];
  try {
    input = await openInput(bytes, options, like, notes);
    checkSameKind(input.format, like?.columns.length);
    if ('blocks' in input) {
      const start = await openLibsvm(input.blocks, options.target, { like, labels, keepCells: true }, notes);
      [complete, reader] = [start.ended, start.reader];
      for (const block of start.head) reader.read(block);
    } else {
      const head = await readHead(input, like);
      [complete, rawRows] = [head.complete, head.rows.map(({ cells }) => cells)];
      shape = findShape(input, head, like);
      reader = new TableReader(input, shape, { like, labels }, notes);
      reader.read(head.rows);
    }
    if (complete) reader.finish();
    else reader.classes.check();
    // A column that is empty so far may have values further down.
    const description = reader.describe();
    if (!like && (complete || !description.columns.some(({ reason }) => reason === NO_VALUES)))
      checkFeatures(description);
  } catch (error) {
    const named = withFileName(error, source);
    if (!(named instanceof InputError)) throw error;
    problem = named;
  } finally {
    await bytes.return(undefined);
  }

  const table = input && 'batches' in input ? input : undefined;
  const [found, chunks] = [reader?.describe(), reader?.take(true) ?? []];
  const {
    columns = [],
    readAs = [],
    cells = [...rawRows, ...chunks.flatMap((chunk) => chunk.cells ?? [])],
  } = shape ? shownColumns(shape, found, chunks, reader?.unlabelled.count ?? 0) : {};
  return {
    format: input?.format ?? 'csv',
    conventions: notes.conventions,
    sheets: table?.sheets ?? [],
    options: {
      ...(table?.options ?? options),
      ...(shape && !table?.declared && { headerRow: shape.header?.line ?? 0 }),
      ...(typeof found?.label === 'string' && { label: found.label }),
      ...(found?.target && { target: found.target }),
      ...(found?.sequence !== undefined && { sequence: found.sequence }),
    },
    names: shape?.names ?? [],
    columnCount: shape?.names.length ?? 0,
    columns,
    cells: cells
      .slice(0, SHOWN_ROWS)
      .map((row) => row.slice(0, SHOWN_COLUMNS).map((cell) => cell.slice(0, SHOWN_CHARACTERS))),
    readAs: problem ? [] : readAs,
    rows: found?.rows ?? 0,
    complete,
    classes: found?.classes.slice(0, MAX_CLASSES) ?? [],
    ...(found?.labelSpread && { labelSpread: found.labelSpread }),
    warnings: found?.warnings ?? (input ? notes.warnings : []),
    problem: problem?.parts ?? problem?.message ?? null,
  };
}

/** The label of a very wide table takes the last place on show. */
function shownColumns(
  shape: Shape,
  found: DataDescription | undefined,
  chunks: ReadChunk[],
  missing: number,
) {
  const { columns = [], classes = [], labelPosition = Infinity } = found ?? {};
  const positions = [...shape.names.slice(0, SHOWN_COLUMNS).keys()];
  if (labelPosition in shape.names) positions[Math.min(labelPosition, SHOWN_COLUMNS - 1)] = labelPosition;
  const rows = chunks.flatMap((chunk) =>
    Array.from(chunk.lines, (line, row) => ({
      line,
      label: (chunk.numbers ?? chunk.labels)[row],
      values: storedCells(chunk, row),
    })),
  );
  const byLine = new Map(rows.slice(0, 2 * SHOWN_ROWS).map((row) => [row.line, row]));
  const indexOf = (position: number) => position - Number(position > labelPosition);

  /** Empty for a missing value, and undefined in an ignored column. */
  function textOf({ label, values }: (typeof rows)[number], position: number): string | undefined {
    if (position === labelPosition) {
      if (!found?.target) return classes[label]?.name ?? '';
      return Number.isNaN(label) ? '' : String(label);
    }
    const [value, column] = [values.get(indexOf(position)) ?? 0, columns[indexOf(position)]];
    const type = typeOf(column);
    return type && (Number.isNaN(value) ? '' : type.text(value, column));
  }
  const shown = shape.body.slice(0, SHOWN_ROWS).map(({ cells, line }) => ({
    cells: positions.map((at) => cells[shape.offset + at] ?? ''),
    stored: byLine.get(line),
  }));
  return {
    cells: shown.map(({ cells }) => cells),
    readAs: shown.map(({ cells, stored }) =>
      stored ? cells.map((cell, place) => differing(cell.trim(), textOf(stored, positions[place]))) : null,
    ),
    columns: positions.map((position): PreviewColumn => {
      const name = shape.names[position];
      if (position === labelPosition)
        return {
          ...{ name, type: found?.target ? number.name : category.name, missing, isLabel: true },
          histogram: found?.labelSpread?.histogram ?? commonestFirst(classes),
        };
      const at = indexOf(position);
      const column = columns.at(at) ?? { name, type: IGNORED, missing: 0 };
      const values = rows.map((row) => row.values.get(at) ?? 0).filter((value) => !Number.isNaN(value));
      return { ...column, isLabel: false, histogram: typeOf(column)?.histogram(values, column) ?? [] };
    }),
  };
}

/** What a cell was read as, or null if that is what it says. */
function differing(text: string, read = text): string | null {
  return text === read || parseDecimal(text) === parseDecimal(read) ? null : read.slice(0, SHOWN_CHARACTERS);
}
