import { AGENTS, SENDERS } from '../names.js';
import { rowOf, type StoredConversation } from '../stored.js';
import type { ViewDocument } from '../wire.js';
import { assemble, outline } from './assemble.js';
import { Draft, type Activity, type Facts, type ScriptOptions } from './draft.js';
import { Stream } from './stream.js';
import { once, utf8 } from './text.js';

export interface ScriptedConversation extends StoredConversation {
  facts: Facts;
  activity: Activity;
  /** The document as an object. It is put together on each call, so that a large one is not held twice. */
  document(): ViewDocument;
}

/** Kiro's sender reports none of these. */
const UNREPORTED = {
  changes: null,
  linesAdded: null,
  linesRemoved: null,
  llmCalls: null,
  subagents: null,
  bashRuns: null,
};

/**
 * Scripts a conversation, and gives its document, stored files and totals.
 *
 * ```ts
 * const script = new Script({ title: 'Build' });
 * script.main.talk('Run the build').use(bash('make', 'Build', 'ok')).reply('It passes.');
 * const { view, file, facts } = script.build();
 * ```
 */
export class Script extends Draft {
  readonly main: Stream;

  constructor(options: ScriptOptions = {}) {
    super(options);
    this.main = new Stream(this, 'main', this.options.startMs);
  }

  /** Scripts whole talks whose files have since expired, which leaves their steps as bare nodes. */
  expired(write: () => void): void {
    this.log.endRound();
    this.log.expiring = true;
    write();
    this.log.endRound();
    this.log.expiring = false;
  }

  /** Ends the script. Only the row is worked out now; files are written and hashed when something asks for them. */
  build(instance: string = SENDERS.laptop): ScriptedConversation {
    const { id, dialect, withholds } = this.options;
    const sealed = once(() => this.log.seal(withholds));
    const document = () =>
      assemble(
        this,
        sealed().map(({ entry }) => entry),
      );
    return {
      service: AGENTS[dialect],
      instance,
      row: { ...rowOf(outline(this)), ...(dialect === 'kiro' && UNREPORTED) },
      facts: this.facts,
      activity: this.activity,
      document,
      view: once(() => utf8(JSON.stringify(document()))),
      file: (session, seq) => (session === id ? sealed().find(({ entry }) => entry.seq === seq)?.served : undefined),
    };
  }
}
