import { structuredPatch } from 'diff';
import { byteLength, digestOf } from './text.js';

/** The fields of a `changes/1` record that differ from a complete scan which found `changes`. */
export interface Scan {
  changes: FileChange[] | null;
  basis?: string;
  coverage?: 'complete' | 'partial';
  gaps?: string[];
  changed_files?: number | null;
}

export type FileChange = ReturnType<typeof fileChange>;

/** One use of a tool, for `Stream.call` and `Stream.use`. */
export interface ToolUse {
  name: string;
  input: object;
  /** Left out, no result ever arrives. */
  result?: string;
  failed?: boolean;
  tookMs?: number;
  /** The step's id, where something links to it. It starts with `tool/`. */
  id?: string;
  /** What the runtime itself says it changed. */
  patch?: FileChange[];
  /** What the plugin saw in the workspace around the call. */
  scan?: Scan;
  /** For MCP tools; follows `failed` by default. */
  outcome?: 'returned' | 'failed' | 'interrupted';
}

type Extra = Partial<ToolUse>;

const side = (text: string | undefined) =>
  text === undefined
    ? { present: false, bytes: null }
    : { present: true, bytes: byteLength(text), sha256: digestOf(text) };

/** A file's change, with its diff. A side on which the file does not exist is undefined. */
export function fileChange(path: string, before: string | undefined, after: string | undefined) {
  const { hunks } = structuredPatch(path, path, before ?? '', after ?? '', '', '', { context: 3 });
  const count = (sign: string) => hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
  return {
    path,
    operation: before === undefined ? 'create' : after === undefined ? 'delete' : 'modify',
    before: side(before),
    after: side(after),
    diff: 'available',
    additions: count('+') as number | null,
    deletions: count('-') as number | null,
    hunks: hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => ({
      old_start: oldLines ? oldStart : oldStart - 1,
      old_lines: oldLines,
      new_start: newLines ? newStart : newStart - 1,
      new_lines: newLines,
      lines,
    })) as object[] | undefined,
  };
}

export const bash = (command: string, description: string, result: string | undefined, extra?: Extra): ToolUse => ({
  name: 'Bash',
  input: { command, description },
  result,
  ...extra,
});

/** `tool` is `server/tool`. */
export const mcp = (tool: string, input: object, result: string, extra?: Extra): ToolUse => ({
  name: `mcp__${tool.replace('/', '__')}`,
  input,
  result,
  ...extra,
});

export const numbered = (text: string): string =>
  text
    .trimEnd()
    .split('\n')
    .map((line, index) => `${String(index + 1).padStart(6)}\t${line}`)
    .join('\n');

export const ROOT = '/srv/shop';

/** Files that a scripted agent works on, so that what it reads, finds and changes stays consistent. */
export class Workspace {
  readonly #files: Map<string, string>;

  constructor(files: Record<string, string> = {}) {
    this.#files = new Map(Object.entries(files));
  }

  read(path: string, extra?: Extra): ToolUse {
    const text = this.#files.get(path);
    const outcome = text === undefined ? { result: 'File does not exist.', failed: true } : { result: numbered(text) };
    return { name: 'Read', input: { file_path: `${ROOT}/${path}` }, tookMs: 45, ...outcome, ...extra };
  }

  grep(pattern: string): ToolUse {
    const expression = new RegExp(pattern);
    const hits = [...this.#files].flatMap(([path, text]) =>
      text.split('\n').flatMap((line, index) => (expression.test(line) ? `${path}:${index + 1}:${line}` : [])),
    );
    const input = { pattern, path: ROOT, output_mode: 'content', '-n': true };
    return { name: 'Grep', input, result: hits.join('\n') || 'No matches found', tookMs: 120 };
  }

  /** Fails, as the real tool does, when `from` is not in the file. */
  edit(path: string, from: string, to: string, extra?: Extra): ToolUse {
    const use = { name: 'Edit', input: { file_path: `${ROOT}/${path}`, old_string: from, new_string: to }, tookMs: 90 };
    if (!this.#files.get(path)?.includes(from)) {
      return { ...use, result: `String to replace not found in file.\nString: ${from}`, failed: true, ...extra };
    }
    const patch = [this.replace(path, from, to)];
    return { ...use, result: `The file ${ROOT}/${path} has been updated.`, patch, ...extra };
  }

  write(path: string, content: string, extra?: Extra): ToolUse {
    const result = `File created successfully at: ${ROOT}/${path}`;
    const input = { file_path: `${ROOT}/${path}`, content };
    return { name: 'Write', input, result, tookMs: 70, patch: [this.put(path, content)], ...extra };
  }

  /** Changes a file with no tool call, for a command's `scan`. Undefined deletes it. */
  put(path: string, content: string | undefined): FileChange {
    const change = fileChange(path, this.#files.get(path), content);
    if (content === undefined) this.#files.delete(path);
    else this.#files.set(path, content);
    return change;
  }

  replace(path: string, from: string, to: string): FileChange {
    return this.put(
      path,
      this.#files.get(path)?.replace(from, () => to),
    );
  }
}
