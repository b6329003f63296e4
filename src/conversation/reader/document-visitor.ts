import { withoutTags } from '../content/command-tags.js';
import type { Conversation } from '../model/conversation.js';
import type { Head, Stream, Summary } from '../model/document-types.js';
import { type ByteStore, parseBytes } from './byte-store.js';
import { notAConversation, ROWS_PER_OBJECT, unsupportedVersion } from './errors.js';
import type { IndexWriter } from './index-writer.js';
import type { Key, Visitor } from './json-scanner.js';
import { NodeVisitor } from './node-visitor.js';
import { conform, HEAD, type Shape, STORED_FILE, STREAM, SUMMARY, UNRESOLVED } from './shapes.js';
import { hashToken } from './tokens.js';

const PARSED_LISTS = { files: STORED_FILE, unresolved: UNRESOLVED };
const RECORD_LISTS = { relations: 'relations', workspace_changes: 'changes', tool_executions: 'executions' } as const;

// How deep in the document the visitor is.
const IN_DOCUMENT = 1;
const IN_SECTION = 2;
const IN_ENTRY = 3;

/** Reads the document's top level. Lists are taken entry by entry, so that none is parsed in one go. */
export class DocumentVisitor implements Visitor {
  /**
   * The byte ranges of `talks` and `loose` where they came before what their steps depend on, as in a file with sorted
   * keys. They are indexed at the end, so that key order never changes the result.
   */
  readonly postponed = new Map<Key, [start: number, end: number]>();
  readonly #writer: IndexWriter;
  readonly #conversation: Conversation;
  readonly #bytes: ByteStore;
  readonly #sectionsRead = new Set<Key>();
  readonly #idHashes = new Set<number>();
  #level = 0;
  #section: Key = '';
  #sectionStart = 0;
  #entryStart = 0;
  #isReplay = false;
  #wrongVersion?: string;
  /** The visitor for the roots of the current section's trees, if they are being indexed. */
  #roots?: NodeVisitor;

  constructor(writer: IndexWriter, bytes: ByteStore) {
    this.#bytes = bytes;
    this.#writer = writer;
    this.#conversation = writer.conversation;
  }

  /** Throws unless this was a conversation. Call it once the whole document has been scanned. */
  checkFormat(): void {
    if (!this.#sectionsRead.has('format') || !this.#conversation.summary) throw notAConversation();
  }

  /** Call it before scanning a `postponed` section again, which then arrives without its key. */
  replay(section: Key): void {
    this.#level = IN_DOCUMENT;
    this.#section = section;
    this.#isReplay = true;
  }

  enter(key: Key, isArray: boolean, offset: number): Visitor | undefined {
    if (this.#level === IN_ENTRY) return;
    if (this.#level === IN_SECTION) {
      if (isArray || this.#section === 'summary' || this.#section === 'head') return;
      if (this.#roots) return this.#roots.begin(offset);
      this.#entryStart = offset;
      this.#idHashes.clear();
    } else if (this.#level === IN_DOCUMENT) {
      if (this.#isReplay) key = this.#section;
      if (key === '' || isArray === (key === 'summary' || key === 'head')) return;
      this.#section = key;
      this.#sectionStart = offset;
      this.#roots = this.#canIndex(key) ? new NodeVisitor(this.#writer, key === 'talks') : undefined;
    }
    this.#level++;
    return this;
  }

  leave(offset: number): void {
    const level = this.#level--;
    if (level === IN_ENTRY) this.#endEntry(offset);
    else if (level === IN_SECTION) this.#endSection(offset);
  }

  string(key: Key, bytes: Uint8Array, start: number, end: number): void {
    if (this.#level === IN_DOCUMENT && key !== '') this.atom(key, parseBytes(bytes.subarray(start, end)));
    else if (this.#level === IN_ENTRY && (key === 'step' || key === 'from' || key === 'to')) {
      this.#idHashes.add(hashToken(bytes, start, end));
    }
  }

  atom(key: Key, value: unknown): void {
    if (this.#level !== IN_DOCUMENT) return;
    const { outlet } = this.#conversation;
    if (key === 'conversation' && typeof value === 'string') this.#conversation.id = outlet.text(value, key);
    else if (key === 'format') {
      if (value !== 'asz.view') throw notAConversation();
      this.#sectionsRead.add(key);
    } else if (key === 'version' && !/^1(\.|$)/.test(String(value))) {
      // Other JSON files have versions too, so this waits until the format is known.
      this.#wrongVersion = outlet.text(String(value), key);
    }
    if (this.#wrongVersion !== undefined && this.#sectionsRead.has('format'))
      throw unsupportedVersion(this.#wrongVersion);
  }

  #canIndex(section: Key): boolean {
    const needs: Key[] = section === 'talks' ? ['summary', 'sessions', 'streams'] : ['talks'];
    return (
      (section === 'talks' || section === 'loose') &&
      (this.#isReplay || needs.every((key) => this.#sectionsRead.has(key)))
    );
  }

  #parse(start: number, end: number, shape: Shape): unknown {
    return conform(this.#conversation.outlet.parse(this.#bytes.clippedText(start, end)), shape);
  }

  #endEntry(end: number): void {
    const conversation = this.#conversation;
    const section = this.#section;
    const start = this.#entryStart;
    if (section === 'streams') conversation.addStream(this.#parse(start, end, STREAM) as Stream);
    else if (section in PARSED_LISTS) {
      const list = section as keyof typeof PARSED_LISTS;
      (conversation[list] as unknown[]).push(this.#parse(start, end, PARSED_LISTS[list]));
    } else if (section in RECORD_LISTS) {
      conversation[RECORD_LISTS[section as keyof typeof RECORD_LISTS]].add(start, end, this.#idHashes);
    } else return;
    this.#writer.countRows(section in RECORD_LISTS ? 1 : ROWS_PER_OBJECT);
  }

  #endSection(end: number): void {
    const conversation = this.#conversation;
    const section = this.#section;
    const start = this.#sectionStart;
    if (section === 'summary') {
      const summary = this.#parse(start, end, SUMMARY) as Summary;
      conversation.summary = { ...summary, title: withoutTags(summary.title) };
    } else if (section === 'head') conversation.head = this.#parse(start, end, HEAD) as Head;
    else if (section === 'sessions') conversation.sessions = this.#parse(start, end, ['']) as string[];
    else if ((section === 'talks' || section === 'loose') && !this.#roots) {
      this.postponed.set(section, [start, end]);
      return;
    }
    if (section !== 'format') this.#sectionsRead.add(section);
  }
}
