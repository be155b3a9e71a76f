export const MAX_LINE_BYTES = 16 * 2 ** 20;
export const MAX_COLUMNS = 100_000;
export const MAX_CLASSES = 1000;
export const MAX_CATEGORIES = 100_000;
export const MAX_INDEX = 2 ** 31 - 1;
export const MAX_WORKBOOK_BYTES = 2 ** 30;
