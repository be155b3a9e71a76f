import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { ClassList } from '../classes.ts';
import { isUsed } from '../columns/ignored.ts';
import { isText } from '../columns/text.ts';
import { notationSchema } from '../conventions.ts';
import { countWhere } from '../counting.ts';
import type { DataDescription, Purpose } from '../dataset.ts';
import { AS_CLASSES, MeasuredLabels } from '../measurements.ts';
import { categoryKey, tidy } from '../names.ts';
import { RowReader } from '../row-reader.ts';
import type { Notes } from '../source.ts';
import { quote } from '../wording.ts';
import { planColumns } from './plan.ts';
import { dataRowFilter } from './row-filter.ts';
import type { Shape } from './shape.ts';
import { isFilled, type Row, type RawTable } from './table.ts';

const MOST_COLUMN_WARNINGS = 30;

export class TableReader extends RowReader<Row[]> {
  readonly header: string[];
  readonly classes: ClassList;
  protected readonly measured: MeasuredLabels | undefined;
  private readonly table: RawTable;
  private readonly shape: Shape;
  private readonly plan: ReturnType<typeof planColumns>;
  private readonly filter: ReturnType<typeof dataRowFilter>;
  private readonly startsWithText: boolean;
  private trainedCategories: Set<string> | undefined;

  constructor(table: RawTable, shape: Shape, purpose: Purpose, notes: Notes) {
    super(purpose, notes);
    this.table = table;
    this.shape = shape;
    this.header = shape.names;
    this.plan = planColumns(table, shape, purpose, notes.conventions);
    this.classes = new ClassList(this.plan.label);
    this.measured = this.plan.label.numbers && new MeasuredLabels();
    this.startsWithText = this.plan.labelPosition !== 0 && isText(this.plan.readers[0].describe());
    this.filter = dataRowFilter(table, shape, this.addRow.bind(this), {
      isData: this.isData.bind(this),
      keepsEmpty: purpose.labels === 'optional',
      startsWithText: this.startsWithText,
    });
  }

  describe(): DataDescription {
    const { labelPosition, label, readers, sequences } = this.plan;
    const sheet = this.table.sheets && this.table.options.sheet;
    const columns = readers.map((reader) => reader.describe());
    const aboutColumns = [...this.plan.warnings, ...readers.flatMap((reader) => reader.warnings())];
    const unshown = aboutColumns.splice(MOST_COLUMN_WARNINGS).length;
    if (unshown > 0) aboutColumns.push(`There are ${unshown} more warnings about columns.`);
    return {
      format: this.table.format,
      rows: this.rows,
      label: labelPosition < 0 ? null : this.header[labelPosition],
      ...(labelPosition >= 0 && { labelPosition }),
      ...(this.measured && {
        ...this.measured.describe(),
        labelNotation: notationSchema.parse(label.numbers?.facts()),
      }),
      ...(sequences && { sequence: sequences.name, sequences: sequences.count }),
      classes: this.classes.values(),
      columns,
      features: columns.filter(isUsed).length,
      hasHeader: this.shape.hasNames,
      ...(sheet !== undefined && { sheet }),
      conventions: { ...this.notes.conventions },
      warnings: [
        ...label.warnings,
        ...this.notes.warnings,
        ...this.shape.warnings,
        ...this.filter.warnings(),
        ...this.labelWarnings(),
        ...(label.numbers?.warnings() ?? []),
        ...aboutColumns,
      ],
    };
  }

  read(rows: Row[]): { paused: boolean } {
    for (const row of rows) this.filter.add(row);
    return { paused: rows.length === 0 };
  }

  override finish(): void {
    this.filter.finish();
    if (this.rows === 0 && this.unlabelled.count > 0) {
      const label = quote(this.header[this.plan.labelPosition]);
      throw new InputError(
        this.measured
          ? message`no rows have a number in column ${label}. Use ${AS_CLASSES}, or name another column with ${{ setting: 'label' }}.`
          : message`no rows have a label in column ${label}. Name the column of classes with ${{ setting: 'label' }}.`,
        'label',
      );
    }
    super.finish();
  }

  /** Whether a row that looks like a total or a note is data all the same. */
  private isData(cells: string[]): boolean {
    const { labelPosition, label } = this.plan;
    const cell = cells[labelPosition] ?? '';
    if (label.isClass(cell) || this.classes.has(cell)) return true;
    if (this.purpose.labels !== 'optional') return false;
    // When predicting, a doubtful row is kept: a needless prediction does less harm than a missing one.
    if (this.startsWithText) return true;
    const filled = cells.filter(isFilled);
    const names = () => this.purpose.like?.columns.flatMap(({ categories }) => categories ?? []) ?? [];
    this.trainedCategories ??= new Set(names().map(categoryKey));
    return (
      filled.length > 1 || !isFilled(cells[0]) || this.trainedCategories.has(categoryKey(tidy(cells[0])))
    );
  }

  private addRow(row: Row): void {
    const { cells, line } = row;
    const { labelPosition, readers } = this.plan;
    const cell = cells[labelPosition] ?? '';
    const { numbers, isMissing } = this.plan.label;
    let label = numbers ? numbers.read(cell, line) : (this.classes.recount(cell) ?? NaN);
    if (!numbers && Number.isNaN(label) && !isMissing(cell)) {
      const isNote = !this.table.declared && countWhere(cells, isFilled) === 1 && !this.isData(cells);
      if (isNote) return this.filter.skip(row);
      label = this.classes.add(cell, line);
    }
    if (this.leavesOut(label, cell, line)) return;
    this.plan.sequences?.check(row);
    for (let position = 0, column = 0; position < cells.length; position++) {
      if (position !== labelPosition) readers[column].store(cells[position], line, column++, this.builder);
    }
    this.endRow(label, line, cells);
  }
}
