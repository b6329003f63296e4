import type { Question } from '../../oap/question.js';
import type { OapSettings } from '../cli/settings.js';
import { queryOap, readWhole, type WholeReply } from '../upstream/request.js';
import { editAnswer } from './transforms.js';

const MAX_AGE_MS = 5000;
/** A long alias is repeated in every row, so a small query can get a huge reply. The widgets use none in rows. */
const MAX_ALIASED_BYTES = 8_000_000;

export interface Answers extends WholeReply {
  /** The reply, parsed and edited, if it is JSON. `bytes` is then not to be used. Callers share its parts. */
  json?: { data?: Record<string, unknown> | null; errors?: unknown[] };
}

/** One request to OAP. Its answers were all read at the same moment, so they agree with each other. */
interface Batch {
  aliasesByKey: Map<string, string>;
  request: string;
  answers: Promise<Answers>;
  controller: AbortController;
  askers: number;
  /** Set once it has come without errors. */
  kept?: { data: Record<string, unknown>; bytes: number; atMs: number };
}

const keyOf = ({ field, args, selection }: Question) => JSON.stringify([field, args, selection]);
const aliasIn = ({ alias, field }: Question) => alias ?? field;
const isClock = (key: string) => key.startsWith('["getTimeInfo"');
const hasFailed = (answer: unknown) => {
  const { error, errorReason } = (answer ?? {}) as Record<string, unknown>;
  return !!(error || errorReason);
};

/** Two questions under one alias get a merged answer, and a renamed clock field could not be moved on. */
const isPlain = (questions: Question[]) =>
  new Set(questions.map(aliasIn)).size === questions.length &&
  !questions.some(({ field, selection }) => field === 'getTimeInfo' && selection?.includes(':'));

function clockAfter(answer: unknown, elapsedMs: number): unknown {
  const time = answer as { currentTimestamp?: number } | null;
  return time?.currentTimestamp ? { ...time, currentTimestamp: time.currentTimestamp + Math.round(elapsedMs) } : time;
}

/**
 * Shares GraphQL answers for a few seconds, by question, whatever their aliases and order. A page asks for all its
 * widgets in one request, and each request is answered from one batch alone, so two widgets never disagree.
 */
export class SharedAnswers {
  /** Oldest first. */
  readonly #batches = new Set<Batch>();

  constructor(
    readonly settings: OapSettings,
    readonly cacheBytes: number,
  ) {}

  /** @param questions Already checked against the flags. */
  async ask(questions: Question[], signal: AbortSignal, isReload = false): Promise<Answers> {
    signal.throwIfAborted();
    if (!isPlain(questions)) return this.#askOap(questions, signal);
    const keys = questions.map(keyOf);
    // Asking for the version alone is how a health check asks whether OAP is up now.
    const takesKept = !isReload && questions.some(({ field }) => field !== 'version');
    this.#evict();
    const batch =
      [...this.#batches].findLast(
        ({ aliasesByKey, kept }) => (takesKept || !kept) && keys.every((key) => aliasesByKey.has(key)),
      ) ?? this.#start(questions);

    const answers = await this.#waitFor(batch, signal);
    const { kept, aliasesByKey, request } = batch;
    // Errors name the aliases of the request that got them.
    if (!kept) return request === JSON.stringify(questions) ? answers : this.#askOap(questions, signal);
    const answerTo = (key: string) => {
      const answer = kept.data[aliasesByKey.get(key)!];
      return isClock(key) ? clockAfter(answer, performance.now() - kept.atMs) : answer;
    };
    const data = Object.fromEntries(questions.map((question, index) => [aliasIn(question), answerTo(keys[index])]));
    return { ...answers, json: { data } };
  }

  #start(questions: Question[]): Batch {
    const controller = new AbortController();
    const batch: Batch = {
      aliasesByKey: new Map(questions.map((question) => [keyOf(question), aliasIn(question)])),
      request: JSON.stringify(questions),
      answers: this.#askOap(questions, controller.signal)
        .then((answers) => this.#keep(batch, answers))
        .finally(() => batch.kept || this.#batches.delete(batch)),
      controller,
      askers: 0,
    };
    this.#batches.add(batch);
    return batch;
  }

  async #waitFor(batch: Batch, signal: AbortSignal): Promise<Answers> {
    const leave = () => {
      if (--batch.askers > 0 || batch.kept) return;
      this.#batches.delete(batch);
      batch.controller.abort();
    };
    batch.askers++;
    signal.addEventListener('abort', leave);
    return batch.answers.finally(() => signal.removeEventListener('abort', leave));
  }

  async #askOap(questions: Question[], signal: AbortSignal): Promise<Answers> {
    const maxBytes = questions.some(({ selection }) => selection?.includes(':')) ? MAX_ALIASED_BYTES : undefined;
    const answers: Answers = await readWhole(await queryOap(this.settings, questions, signal), maxBytes);
    try {
      answers.json = { ...(JSON.parse(String(answers.bytes)) as object) };
    } catch {
      // A proxy's error page, which is passed on as it is.
    }
    const data = answers.json?.data;
    for (const question of questions) {
      const alias = aliasIn(question);
      if (data?.[alias]) data[alias] = editAnswer(question, data[alias], this.settings);
    }
    return answers;
  }

  #keep(batch: Batch, answers: Answers): Answers {
    const { data, errors } = answers.json ?? {};
    if (answers.status !== 200 || !data || errors?.length || Object.values(data).some(hasFailed)) return answers;
    batch.kept = { data, bytes: answers.bytes.length + 2 * batch.request.length, atMs: performance.now() };
    for (const other of this.#batches) if (other !== batch && disagree(other, batch)) this.#batches.delete(other);
    this.#evict();
    return { ...answers, bytes: Buffer.alloc(0) };
  }

  #evict(): void {
    let bytes = 0;
    for (const batch of [...this.#batches].reverse()) {
      if (!batch.kept) continue;
      if (performance.now() - batch.kept.atMs > MAX_AGE_MS || bytes + batch.kept.bytes > this.cacheBytes)
        this.#batches.delete(batch);
      else bytes += batch.kept.bytes;
    }
  }
}

/** Once a newer answer has been served, an older one that differs must not follow it. */
function disagree(older: Batch, newer: Batch): boolean {
  const textIn = ({ kept, aliasesByKey }: Batch, key: string) => JSON.stringify(kept?.data[aliasesByKey.get(key)!]);
  const differs = (key: string) =>
    newer.aliasesByKey.has(key) && !isClock(key) && textIn(older, key) !== textIn(newer, key);
  return !!older.kept && [...older.aliasesByKey.keys()].some(differs);
}
