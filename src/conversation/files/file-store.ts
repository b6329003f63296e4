import type { StoredFile } from '../model/document-types.js';
import type { DataFile } from './data-file.js';

const DEFAULT_BUDGET_BYTES = 48 * 2 ** 20;

const keyOf = ({ file, digest }: StoredFile) => `${digest} ${file}`;

/** The checked files of one conversation. Files never change once stored; the least recently used are dropped. */
export class FileStore {
  readonly #budgetBytes: number;
  readonly #files = new Map<string, DataFile>();
  readonly #downloads = new Map<string, Promise<unknown>>();
  #heldBytes = 0;

  constructor(budgetBytes = DEFAULT_BUDGET_BYTES) {
    this.#budgetBytes = budgetBytes;
  }

  get(entry: StoredFile): DataFile | undefined {
    const key = keyOf(entry);
    const file = this.#files.get(key);
    if (file && this.#files.delete(key)) this.#files.set(key, file);
    return file;
  }

  add(entry: StoredFile, file: DataFile): void {
    if (this.get(entry)) return;
    this.#files.set(keyOf(entry), file);
    this.#heldBytes += file.bytes.length;
    for (const [key, oldest] of this.#files) {
      if (this.#heldBytes <= this.#budgetBytes || oldest === file) break;
      this.#files.delete(key);
      this.#heldBytes -= oldest.bytes.length;
    }
  }

  /** Resolves when a download under way for one of these files has ended, however it ends. */
  downloadOf(entries: StoredFile[]): Promise<unknown> | undefined {
    return entries.map((entry) => this.#downloads.get(keyOf(entry))).find((download) => download !== undefined);
  }

  /** Lets other widgets wait for this download instead of repeating it. */
  shareDownload(entries: StoredFile[], download: Promise<void>): void {
    const keys = entries.map(keyOf);
    const forget = () => keys.forEach((key) => this.#downloads.delete(key));
    const ended = download.then(forget, forget);
    for (const key of keys) this.#downloads.set(key, ended);
  }
}
