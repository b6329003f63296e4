/* eslint-disable no-control-regex -- Terminal codes are control characters. */
// Progress bars and spinners write over what they wrote before. This works out what was left on the screen.
import { TimeSlice } from '../../async/scheduler.js';
import { OTHER_CODES, OVERWRITES } from './plain-line.js';

const PIECE = /\x1b\[([0-?]*)[ -/]*([@-~])|[\r\n\x08]|[^\r\n\x08\x1b]+/g;
/** A cursor moves no further right than on a wide screen, so that one code cannot make a huge line. */
const MAX_MOVE = 500;
/** Runs are bounded, since a back reference keeps a place on the stack for each letter. */
const SAME_LOOK = /([^])\1{0,999}/g;
const MAX_CODES_IN_FORCE = 6;
const MAX_LOOKS = 10_000;
/** How many pieces or lines are taken before the time is checked. */
const BATCH_LENGTH = 256;

/** `looks` has a character for each of `text`, whose code is an index into the screen's list of looks. */
interface Line {
  text: string;
  looks: string;
}

const overwrite = (old: string, column: number, text: string, blank: string) =>
  column >= old.length
    ? old.padEnd(column, blank) + text
    : old.slice(0, column) + text + old.slice(column + text.length);

class Screen {
  readonly #lines: Line[] = [{ text: '', looks: '' }];
  /** Each look is the colour codes that make it. */
  readonly #looks = new Map([['', 0]]);
  #codes: string[] = [];
  #look = '\0';
  #row = 0;
  #column = 0;

  take([piece, parameter, command]: string[]): void {
    if (command === 'm') this.#setLook(piece, parameter);
    else if (command) this.#obey(command, parseInt(parameter) || 0);
    else if (piece === '\r') this.#column = 0;
    else if (piece === '\b') this.#column = Math.max(0, this.#column - 1);
    else if (piece === '\n') {
      this.#lines[++this.#row] ??= { text: '', looks: '' };
      this.#column = 0;
    } else {
      this.#write(this.#column, piece, this.#look);
      this.#column += piece.length;
    }
  }

  /** Each line with its colour codes. */
  *lines(): Generator<string> {
    const codes = [...this.#looks.keys()];
    const colored = ({ text, looks }: Line) =>
      looks.replace(SAME_LOOK, (run: string, look: string, at: number) => {
        const letters = text.slice(at, at + run.length);
        return look === '\0' ? letters : `${codes[look.charCodeAt(0)]}${letters}\x1b[0m`;
      });
    for (const line of this.#lines) yield codes.length > 1 ? colored(line) : line.text;
  }

  #write(column: number, text: string, look: string): void {
    const line = this.#lines[this.#row];
    line.text = overwrite(line.text, column, text, ' ');
    line.looks = overwrite(line.looks, column, look.repeat(text.length), '\0');
  }

  #setLook(code: string, parameter: string): void {
    this.#codes = /^0*$/.test(parameter) ? [] : [...this.#codes, code].slice(-MAX_CODES_IN_FORCE);
    const look = this.#codes.join('');
    if (!this.#looks.has(look) && this.#looks.size < MAX_LOOKS) this.#looks.set(look, this.#looks.size);
    this.#look = String.fromCharCode(this.#looks.get(look) ?? 0);
  }

  /** Codes that clear the whole screen are passed over, since a terminal keeps those lines in its history. */
  #obey(command: string, number: number): void {
    const count = Math.min(number || 1, MAX_MOVE);
    if ('AF'.includes(command)) this.#row = Math.max(0, this.#row - count);
    if ('BE'.includes(command)) this.#row = Math.min(this.#lines.length - 1, this.#row + count);
    if ('EF'.includes(command)) this.#column = 0;
    if (command === 'C') this.#column += count;
    if (command === 'D') this.#column = Math.max(0, this.#column - count);
    if (command === 'G') this.#column = count - 1;
    const erasesBelow = command === 'J' && number === 0;
    if (erasesBelow) this.#lines.length = this.#row + 1;
    if (command === 'K' && number === 1) this.#write(0, ' '.repeat(this.#column + 1), '\0');
    else if (command === 'K' || erasesBelow) {
      const { text, looks } = this.#lines[this.#row];
      const end = number === 0 ? this.#column : 0;
      this.#lines[this.#row] = { text: text.slice(0, end), looks: looks.slice(0, end) };
    }
  }
}

const piecesOf = (output: string) => output.replace(OTHER_CODES, '').matchAll(PIECE);

/** Output as a terminal would have left it, with its colour codes. Output that overwrites nothing is unchanged. */
export function asTerminalLeft(output: string): string {
  if (!OVERWRITES.test(output)) return output;
  const screen = new Screen();
  for (const piece of piecesOf(output)) screen.take(piece);
  return [...screen.lines()].join('\n');
}

/** The same for megabytes of output that overwrites itself. */
export async function asTerminalLeftInSlices(output: string): Promise<string> {
  const [screen, slice] = [new Screen(), new TimeSlice()];
  const lines: string[] = [];
  let count = 0;
  await slice.next();
  for (const piece of piecesOf(output)) {
    screen.take(piece);
    if (++count % BATCH_LENGTH === 0 && slice.over) await slice.next();
  }
  for (const line of screen.lines()) if (lines.push(line) % BATCH_LENGTH === 0 && slice.over) await slice.next();
  return lines.join('\n');
}
