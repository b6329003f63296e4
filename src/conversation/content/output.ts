import { indentJson } from './json-indent.js';
import { asTerminalLeft } from './terminal.js';

/** A JSON string as it reads, with each further line indented below the first. */
const asItReads = (value: string, indent: string) => asTerminalLeft(value).replace(/\n(?!$)/g, `\n${indent}  `);

/** A program's output as it is shown: JSON indented, with its strings as they read, and other text as on a terminal. */
export const shownOutput = (text: string): string => indentJson(text, asItReads) ?? asTerminalLeft(text);
