import type { Random } from '../builder/random.js';
import type { Stream } from '../builder/stream.js';
import { bash, mcp, numbered, ROOT, type ToolUse } from '../builder/tools.js';
import * as phrases from '../phrases/filler.js';
import { TODO_REMINDER } from '../phrases/prompts.js';

const CORPORA = { code: phrases.CODE, log: phrases.LOG, matches: phrases.MATCHES, passes: phrases.PASSES };
type Corpus = keyof typeof CORPORA | 'listing';

export const passed = (tests: number): string =>
  `\x1b[2m      Tests \x1b[0m \x1b[1m\x1b[32m${tests} passed\x1b[0m (${tests})`;

/** Routine work in any amount. Long texts are slices of a few made once, which keeps large conversations quick. */
export class Filler {
  readonly #corpora = new Map<Corpus, string>();

  constructor(
    private readonly random: Random,
    private readonly corpusLength = 90_000,
  ) {}

  fill(template: string): string {
    const { random } = this;
    const words: Record<string, string> = {};
    return template.replace(/\$(noun|other|verb|hex|n)/gi, (_, slot: string) => {
      if (slot === 'n') return String(random.skewed(40) + 1);
      if (slot === 'hex') return random.hex(10);
      const key = slot.toLowerCase();
      const word = (words[key] ??= random.pick(slot === 'verb' ? phrases.VERBS : phrases.NOUNS));
      return slot === key ? word : word[0].toUpperCase() + word.slice(1);
    });
  }

  phrase(templates: readonly string[]): string {
    return this.fill(this.random.pick(templates));
  }

  /** Whole lines, of at least this length. */
  text(kind: Corpus, length: number): string {
    const corpus = this.#corpus(kind);
    if (length * 2 > corpus.length) {
      const half = Math.ceil(length / 2);
      return `${this.text(kind, half)}\n${this.text(kind, half)}`;
    }
    const start = corpus.lastIndexOf('\n', this.random.between(0, corpus.length - length - 200)) + 1;
    return corpus.slice(start, corpus.indexOf('\n', start + length));
  }

  #corpus(kind: Corpus): string {
    let text = this.#corpora.get(kind);
    if (text) return text;
    const lines: string[] = [];
    for (let length = 0; length < this.corpusLength; length += lines.at(-1)!.length) {
      lines.push(this.phrase(CORPORA[kind === 'listing' ? 'code' : kind]));
    }
    text = `${kind === 'listing' ? numbered(lines.join('\n')) : lines.join('\n')}\n`;
    this.#corpora.set(kind, text);
    return text;
  }

  report(): string {
    const findings = Array.from({ length: this.random.between(2, 7) }, () => this.phrase(phrases.FINDINGS));
    return `That part is done.\n\n${findings.join('\n')}`;
  }

  #look(): ToolUse {
    const { random } = this;
    const length = random.skewed(2600);
    const roll = random.next();
    if (roll < 0.42) {
      const result = this.text('listing', length);
      const input = { file_path: this.fill(`${ROOT}/src/$noun/$verb-$noun.ts`), offset: parseInt(result) };
      return { name: 'Read', input, result, tookMs: random.skewed(50) };
    }
    if (roll < 0.54) {
      const input = { pattern: 'await \\w+\\(\\w+Id', path: `${ROOT}/src`, output_mode: 'content' };
      return { name: 'Grep', input, result: this.text('matches', length), tookMs: random.skewed(140) };
    }
    if (roll < 0.58) {
      const sql = this.fill('SELECT count(*) FROM $nouns WHERE $other_id IS NULL');
      const failed = random.chance(0.14);
      const result = failed ? 'canceling statement due to statement timeout' : this.fill('[{"count":$n}]');
      return mcp('postgres/query', { sql }, result, { failed, tookMs: random.skewed(2400) });
    }
    const [command, description, output] = random.pick(phrases.COMMANDS);
    const failed = output === 'passes' && random.chance(0.3);
    const result = failed ? this.phrase(phrases.FAILURES) : this.text(output, length);
    const tookMs = random.skewed(output === 'passes' ? 6000 : 400);
    return bash(this.fill(command), description, result, { failed, tookMs });
  }

  #edit(): ToolUse {
    const file_path = this.fill(`${ROOT}/src/$noun/$verb-$noun.ts`);
    const old_string = this.text('code', this.random.skewed(550));
    const new_string = `${old_string.replace('await db.', 'await tx.')}\n${this.text('code', 80)}`;
    const result = `The file ${file_path} has been updated:\n${this.text('listing', this.random.skewed(1800))}`;
    return { name: 'Edit', input: { file_path, old_string, new_string }, result, tookMs: this.random.skewed(90) };
  }

  /** Makes this many model calls, each with a tool or two. */
  work(stream: Stream, calls: number, { edits = false } = {}): Stream {
    const { random } = this;
    const tool = () => (edits && random.chance(0.25) ? this.#edit() : this.#look());
    for (let done = 0; done < calls; done++) {
      stream.call({
        think: random.chance(0.45) ? this.phrase(phrases.THOUGHTS) : undefined,
        say: random.chance(0.4) ? this.phrase(phrases.REMARKS) : undefined,
        tools: random.chance(0.22) ? [tool(), tool()] : [tool()],
      });
      if (random.chance(0.06)) stream.inject(TODO_REMINDER);
    }
    return stream;
  }
}

/** Enough variety for a short conversation, at a small part of the cost. */
export const smallFiller = (random: Random): Filler => new Filler(random, 12_000);
