import papa from 'papaparse';
import { TimeSlice } from '../async/scheduler.js';

/** Null means "not reported", and is written as an empty cell. */
export type Cell = string | number | null;

/** Without it Excel reads the file in the system's legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Spreadsheets skip leading spaces, and some take the full-width signs too. */
const FORMULA_START = /^(\s*[-=+@－＝＋＠]|[\t\r\n])/;

/** A CSV file's text. Text that a spreadsheet would run gets a leading apostrophe; numbers stay numbers. */
export async function toCsv(rows: Iterable<Cell[]>): Promise<string> {
  // Quoting all text also keeps it whole where the list separator is a semicolon.
  const quotes = (cell: unknown) => typeof cell === 'string';
  const slice = new TimeSlice();
  let text = BYTE_ORDER_MARK;
  for (const row of rows) {
    text += `${papa.unparse([row], { quotes, escapeFormulae: FORMULA_START })}\r\n`;
    if (slice.over) await slice.next();
  }
  return text;
}
