import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { ClassList } from '../classes.ts';
import { NO_LABEL, type ClassCount, type DataDescription, type Purpose } from '../dataset.ts';
import { columnKey, tidy } from '../names.ts';
import { RowReader } from '../row-reader.ts';
import { quote, quoteSome, typeSetting, warned, type Warning } from '../wording.ts';

import { LABEL_NAMES } from './label-column.ts';
import { isMissingName } from './missing.ts';
import { anyNumber } from './numbers.ts';
import { planColumns, type Plan } from './plan.ts';
import { RowFilter } from './row-filter.ts';
import type { Shape } from './shape.ts';
import type { Row, RawTable } from './table.ts';

const MOST_COLUMN_WARNINGS = 30;

export class TableReader extends RowReader<Row[]> {
  readonly header: string[];
  readonly classes: ClassList;
  private readonly table: RawTable;
  private readonly shape: Shape;
  private readonly plan: Plan;
  private readonly filter: RowFilter;
  private readonly notes: Warning[];

  constructor(table: RawTable, shape: Shape, purpose: Purpose, notes: Warning[]) {
    super(purpose);
    this.table = table;
    this.shape = shape;
    this.notes = notes;
    this.header = shape.names;
    this.plan = planColumns(table, shape, purpose);
    this.filter = new RowFilter(table, shape, (row) => this.addRow(row));
    const label = shape.names[this.plan.label] ?? '';
    const others = this.plan.readers
      .map((reader) => reader.describe())
      .filter(({ type }) => type === 'category');
    const hint =
      others.length > 0
        ? ` (perhaps ${quoteSome(
            others.map(({ name }) => name),
            3,
          )})`
        : '';
    this.classes = new ClassList({
      subject: `the label column ${quote(label)}`,
      advice: message`Name the column of classes with ${{ setting: 'label' }}${hint}, or insist on this one with ${typeSetting(label, 'category')}.`,
      guessed: table.options.label === undefined && !LABEL_NAMES.includes(columnKey(label)),
      trusted: this.plan.labelTrusted || purpose.labels === 'optional',
      numberOf: anyNumber,
    });
  }

  describe(): DataDescription {
    const { label, readers } = this.plan;
    const classes = this.classes.values();
    const columns = readers.map((reader) => reader.describe());
    const aboutColumns = [...this.plan.warnings, ...readers.flatMap((reader) => reader.warnings())];
    const unshown = aboutColumns.splice(MOST_COLUMN_WARNINGS).length;
    if (unshown > 0) aboutColumns.push(`There are ${unshown} more warnings about columns.`);
    return {
      format: this.table.format,
      rows: this.rows,
      label: label < 0 ? null : this.header[label],
      ...(label >= 0 && { labelPosition: label }),
      classes,
      columns,
      features: columns.filter(({ type }) => type !== 'ignored').length,
      hasHeader: (this.shape.header ?? this.table.declared) !== undefined,
      ...warned([
        ...this.notes,
        ...this.shape.warnings,
        ...this.filter.warnings(),
        ...this.labelWarnings(),
        ...this.naWarnings(classes),
        ...aboutColumns,
      ]),
    };
  }

  read(rows: Row[]): { paused: boolean } {
    for (const row of rows) this.filter.add(row);
    return { paused: rows.length === 0 };
  }

  override finish(): void {
    this.filter.finish();
    if (this.rows === 0 && this.unlabelled.count > 0) {
      const label = quote(this.header[this.plan.label]);
      throw new InputError(
        message`no rows have a label in column ${label}. Name the column of classes with ${{ setting: 'label' }}.`,
        'label',
      );
    }
    super.finish();
  }

  private naWarnings(classes: ClassCount[]): string[] {
    const guessed = !this.table.declared && classes.some(({ name }) => name === 'NA');
    return guessed ? ['The label NA is read as a class, since the other labels are codes like it.'] : [];
  }

  private addRow({ cells, line }: Row): void {
    const { label: labelPosition, readers } = this.plan;
    const label = labelPosition < 0 ? NO_LABEL : this.labelOf(cells[labelPosition], line);
    if (label === NO_LABEL && this.purpose.labels !== 'optional') return this.unlabelled.add(line);
    for (let position = 0, column = 0; position < cells.length; position++) {
      if (position !== labelPosition) this.builder.add(column, readers[column++].read(cells[position], line));
    }
    this.endRow(label, line, cells);
  }

  private labelOf(cell: string, line: number): number {
    const known = this.classes.recount(cell);
    if (known !== undefined) return known;
    return isMissingName(tidy(cell), this.plan.naIsClass) ? NO_LABEL : this.classes.add(cell, line);
  }
}
