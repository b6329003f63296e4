import { markdownPieces, readMarkdown } from '../transcript/markdown.js';
import { diffRows } from './diff.js';
import { shownOutput } from './output.js';
import { withoutCodes } from './plain-line.js';
import type { TextFormat } from './text-format.js';
import { type Field, readToolInput } from './tool-input.js';

function markdownText(text: string): string {
  const tokens = readMarkdown(text);
  return tokens
    ? markdownPieces(tokens)
        .map((piece) => piece.text)
        .join('')
    : text;
}

const fieldTexts = ({ name, text, isMarkdown }: Field) => [name, isMarkdown ? markdownText(text) : text];

function drawnTexts(text: string, format: TextFormat, toolName?: string): string[] {
  if (format === 'prose') return [text];
  if (format === 'markdown') return [markdownText(text)];
  const input = format === 'input' && readToolInput(toolName, text);
  if (!input) return [shownOutput(text)];
  const diffLines = input.hunks.flatMap(diffRows).map((row) => row.text);
  return [...input.fields.flatMap(fieldTexts), ...input.checklist.map((item) => item.text), diffLines.join('\n')];
}

/** What the transcript shows of an unwrapped text: one text, or for a tool's input each name and value, and the diff. */
export const shownTexts = (text: string, format: TextFormat, toolName?: string): string[] =>
  drawnTexts(text, format, toolName).map(withoutCodes);
