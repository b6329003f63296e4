import { TimeSlice } from '../../async/scheduler.js';
import { WidgetError } from '../../widget-error.js';
import type { StoredFile } from '../model/document-types.js';
import { TextOutlet } from '../model/text-outlet.js';
import type { ConversationDocument, FetchFiles } from '../loading/conversation-document.js';
import { DataFile } from './data-file.js';
import { fileMissing, needsOap } from './failures.js';
import { FileStore } from './file-store.js';
import { readFramedFiles } from './framing.js';

/** Where a conversation's stored files come from. */
export interface FileSource {
  /** The document's lists. */
  files: readonly StoredFile[];
  sessions: readonly string[];
  /** Absent for a saved document. */
  fetchFiles?: FetchFiles;
  /** Sources with the same owner share their downloaded files. The default is `fetchFiles`. */
  owner?: object;
  /** The conversation's own, so that its files are cleaned as its previews are. */
  outlet?: TextOutlet;
}

/** The address owns the downloaded files, since it stays the same when the document is refreshed. */
export function fileSourceOf({ conversation, origin }: ConversationDocument): FileSource {
  const { files, sessions, outlet } = conversation;
  return { files, sessions, outlet, fetchFiles: origin.fetchFiles, owner: origin.address };
}

export interface LoadOptions {
  signal: AbortSignal;
  onProgress?: (loadedBytes: number, totalBytes: number) => void;
  /** Asked before the downloads pass `UNASKED_BYTES`, with the most that is still needed. Resolve to go on. */
  confirm?: (maxBytes: number) => Promise<void>;
}

export const UNASKED_BYTES = 4 * 2 ** 20;
export const MAX_SEQS_PER_REQUEST = 32;

const stores = new WeakMap<object, FileStore>();

export const totalBytes = (entries: readonly StoredFile[]) => entries.reduce((total, { bytes }) => total + bytes, 0);

/** Loads the files for one thing that a reader asked for, and holds them while it is worked on. */
export class FileLoader {
  readonly slice: TimeSlice;
  readonly source: FileSource;
  /** Text from these files passes it before a view gets it. */
  readonly outlet: TextOutlet;
  readonly #options: LoadOptions;
  readonly #fetchFiles: FetchFiles;
  readonly #store: FileStore;
  readonly #outcomes = new Map<StoredFile, DataFile | WidgetError>();
  #allowedBytes = UNASKED_BYTES - 1;
  #requestedBytes = 0;
  #loadedBytes = 0;

  constructor(source: FileSource, options: LoadOptions) {
    if (!source.fetchFiles) throw needsOap();
    this.source = source;
    this.outlet = source.outlet ?? new TextOutlet();
    this.slice = new TimeSlice(options.signal);
    this.#options = options;
    this.#fetchFiles = source.fetchFiles;
    const owner = source.owner ?? source.fetchFiles;
    this.#store = stores.get(owner) ?? new FileStore();
    stores.set(owner, this.#store);
  }

  /** The document's entry for a file number. Without one the file is missing, and OAP is not asked. */
  entry(seq: number): StoredFile {
    const entry = this.source.files.find((file) => file.seq === seq);
    if (!entry) throw fileMissing(seq);
    return entry;
  }

  /** A session id may hold a slash, so the listed sessions are tried before the path is split. */
  sessionOf({ file }: StoredFile): string {
    const listed = this.source.sessions.filter((session) => file.startsWith(`${session}/`));
    return listed.sort((a, b) => b.length - a.length)[0] ?? file.split('/')[0];
  }

  /** The file, or why it cannot be used, or undefined if it has not been fetched. */
  outcome(entry: StoredFile): DataFile | WidgetError | undefined {
    const outcome = this.#outcomes.get(entry) ?? this.#store.get(entry);
    if (outcome) this.#outcomes.set(entry, outcome);
    return outcome;
  }

  async file(seq: number): Promise<DataFile> {
    const entry = this.entry(seq);
    await this.load([entry]);
    const outcome = this.outcome(entry)!;
    if (outcome instanceof WidgetError) throw outcome;
    return outcome;
  }

  /**
   * Fetches these files, all of one session, so that `outcome` has each. Rejects only if the download itself fails.
   * @param mayNeed Every file that the work could come to need, for the size that the reader is asked about.
   */
  async load(entries: StoredFile[], mayNeed = entries): Promise<void> {
    const lacking = (list: StoredFile[]) => list.filter((entry) => !this.outcome(entry));
    const bytes = totalBytes(lacking(entries));
    if (this.#requestedBytes + bytes > this.#allowedBytes) {
      const maxBytes = totalBytes(lacking(mayNeed));
      await this.#options.confirm?.(maxBytes);
      this.#allowedBytes = this.#requestedBytes + maxBytes;
    }
    this.#requestedBytes += bytes;
    for (let wanted = lacking(entries); wanted.length > 0; wanted = lacking(entries)) {
      this.#options.signal.throwIfAborted();
      this.#addProgress(0);
      await (this.#store.downloadOf(wanted) ?? this.#startDownload(wanted.slice(0, MAX_SEQS_PER_REQUEST)));
    }
  }

  #startDownload(entries: StoredFile[]): Promise<void> {
    const download = this.#download(entries);
    this.#store.shareDownload(entries, download);
    return download;
  }

  async #download(entries: StoredFile[]): Promise<void> {
    const unseen = new Map(entries.map((entry) => [entry.seq!, entry]));
    const stream = await this.#fetchFiles(this.sessionOf(entries[0]), [...unseen.keys()], this.#options.signal);
    for await (const framed of readFramedFiles(stream, this.slice, (count) => this.#addProgress(count))) {
      const entry = unseen.get(framed.naming.seq);
      if (!entry) continue;
      unseen.delete(framed.naming.seq);
      try {
        const file = await DataFile.open(framed, entry.digest, this.slice);
        this.#outcomes.set(entry, file);
        this.#store.add(entry, file);
      } catch (error) {
        if (!(error instanceof WidgetError)) throw error;
        this.#outcomes.set(entry, error);
      }
    }
    // OAP leaves out a file that it does not have. The reply has ended normally, so the rest are missing.
    for (const entry of entries) if (!this.#outcomes.has(entry)) this.#outcomes.set(entry, fileMissing(entry.seq!));
  }

  #addProgress(bytes: number): void {
    this.#loadedBytes += bytes;
    // A masked file can be larger than the document says.
    this.#options.onProgress?.(this.#loadedBytes, Math.max(this.#loadedBytes, this.#requestedBytes));
  }
}
