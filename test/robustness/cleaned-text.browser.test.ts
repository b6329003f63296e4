// Every text of a conversation starts with a token here. Wherever that still shows, text has left the model without
// passing `TextOutlet`.
import { expect } from '@open-wc/testing';
import { sampleOap } from '../support/sample-oap.js';
import { random } from '../support/secrets.js';
import { deepAll, deepText } from '../support/dom.js';
import { until } from '../support/wait.js';
import { addWidget, CONVERSATION_TAGS } from './support/elements.js';
import { explore, pressAll, visitSteps } from './support/explore.js';
import { catchDownloads, guardHost, wrap } from './support/host.js';
import { inputsOf, PLAIN_NAMES, STEPS, worldOf } from './support/world.js';

guardHost();
const downloads = catchDownloads();
const TOKEN = `ghp_DIRTY${random(31)}`;
const backend = () => sampleOap(worldOf(PLAIN_NAMES, (word) => `${TOKEN} ${word}`));

/** All the text that has got out, by the way that it took. */
let seen: Record<string, Set<string>>;
const record = (way: string, text: string) => (seen[way] ??= new Set()).add(text);
const waysWith = (mark: RegExp) => Object.keys(seen).filter((way) => [...seen[way]].some((text) => mark.test(text)));

wrap(CanvasRenderingContext2D.prototype, 'fillText', (original, args) => {
  record('canvas', args[0]);
  return original(...args);
});
wrap(navigator.clipboard, 'writeText', async (_, [text]) => record('copy', text));

function look(widget: any): void {
  record('text', deepText(widget, 'style'));
  record('data', JSON.stringify(widget.data ?? null));
  for (const { attributes } of deepAll(widget)) for (const { value } of attributes) record('attribute', value);
}

async function readDownloads(): Promise<void> {
  for (const { name, blob } of downloads.splice(0)) {
    record('file name', name);
    record(
      name.endsWith('.asz.view.json') ? 'saved conversation' : `saved ${name.split('.').at(-1)}`,
      await blob.text(),
    );
  }
}

async function useEverything(tag: string): Promise<void> {
  const widget = addWidget(tag, backend(), inputsOf());
  widget.addEventListener('oap-select', ({ detail }) => record('event', JSON.stringify(detail)));
  // Each of the insights has a CSV of its own, behind the same button.
  let csvCount = 0;
  await explore(widget, () => {
    look(widget);
    for (const button of deepAll(widget, 'button.csv')) {
      button.click();
      csvCount++;
    }
  });
  await until(() => downloads.length >= csvCount, 'the CSV files');
  if (tag === 'evidence-panel' || tag === 'conversation-transcript') {
    await visitSteps(widget, Object.values(STEPS), () => {
      look(widget);
      return pressAll(widget, () => look(widget), { done: new Set() });
    });
  }
  if (tag === 'conversation-timeline') await until(() => downloads.length > 0, 'the saved conversation');
  await readDownloads();
}

/** The ways that a test must have seen text take, or it would prove nothing about them. */
const EXPECTED_WAYS = {
  'conversation-list': ['text', 'data', 'saved csv'],
  'conversation-timeline': ['text', 'canvas', 'file name', 'saved conversation'],
  'conversation-transcript': ['text', 'copy'],
  'conversation-insights': ['text', 'saved csv'],
  'evidence-panel': ['text', 'copy', 'saved json'],
};

describe('the one way out for text', function () {
  this.timeout(120_000);
  beforeEach(() => {
    seen = {};
  });

  for (const tag of new Set(['conversation-list', ...CONVERSATION_TAGS])) {
    it(`is taken by all that ${tag} shows, copies and saves`, async () => {
      await useEverything(tag);
      expect(waysWith(/dirty/i)).to.deep.equal([]);
      expect(waysWith(/ghp_.+masked/)).to.include.members(EXPECTED_WAYS[tag] ?? ['text']);
    });
  }
});
