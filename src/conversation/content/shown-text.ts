import { markdownPieces, readMarkdown } from '../transcript/markdown.js';
import { diffRows } from './diff.js';
import { indentJson } from './json-tokens.js';
import { withoutCodes } from './plain-line.js';
import type { TextFormat } from './text-format.js';
import { readToolInput } from './tool-input.js';

function drawnTexts(text: string, format: TextFormat, toolName?: string): string[] {
  if (format === 'prose') return [text];
  if (format === 'markdown') {
    const tokens = readMarkdown(text);
    return [
      tokens
        ? markdownPieces(tokens)
            .map((piece) => piece.text)
            .join('')
        : text,
    ];
  }
  const input = format === 'input' && readToolInput(toolName, text);
  if (!input) return [indentJson(text) ?? text];
  const diffLines = input.hunks.flatMap(diffRows).map((row) => row.text);
  return [...input.fields.flatMap((field) => [field.name, field.text]), diffLines.join('\n')];
}

/** What the transcript shows of a stored text: one text, or for a tool's input each name and value, and the diff. */
export const shownTexts = (text: string, format: TextFormat, toolName?: string): string[] =>
  drawnTexts(text, format, toolName).map(withoutCodes);
