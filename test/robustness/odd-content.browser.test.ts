import { expect } from '@open-wc/testing';
import { sampleOap } from '../support/sample-oap.js';
import { documentOf, step, stream, talk } from '../support/small-documents.js';
import { deepAll, deepText, widgetsIn } from '../support/dom.js';
import { pause } from '../support/wait.js';
import { frame, settled } from '../support/widgets.js';
import { addScope, CONVERSATION_TAGS, create, TAGS, VIEW_TAGS } from './support/elements.js';
import { explore, visitSteps } from './support/explore.js';
import { catchDownloads, guardHost } from './support/host.js';
import { conversationOf, inputsOf, mapLeaves, STEPS, withDocument, worldOf } from './support/world.js';

const stored = conversationOf();
const whole = stored.document();
const TIMES = /^(at|from|to|from_time|through_time)$/;
const changed = (change) => mapLeaves(whole, change);
const without = (keys: RegExp) =>
  JSON.parse(JSON.stringify(whole, (key, value) => (keys.test(key) ? undefined : value)));
const isTime = (leaf, key) => typeof leaf === 'number' && TIMES.test(key);
const SKELETON = /^(format|version|id|kind)$/;
const opens = (name: string, step: string) => ({
  parent: name,
  opened_by: [{ step, stream: name, talk: `talk/${name}` }],
});

/** Each case has a document, the number of steps in it, and the steps to visit. */
const sameSteps = (document, ids = [STEPS.call, STEPS.edit, STEPS.mcp]) => ({
  document,
  steps: stored.facts.steps,
  ids,
});
const CASES = {
  'no times at all': () => sameSteps(changed((leaf, key) => (isTime(leaf, key) ? 0 : leaf))),
  'time running backwards': () => sameSteps(changed((leaf, key) => (isTime(leaf, key) ? 4e12 - leaf : leaf))),
  'no usage': () => sameSteps(without(/^usage$/), [STEPS.call]),
  'bare nodes from expired files': () =>
    sameSteps(without(/^(at|text|result|name|usage|state|bytes|label|reply|files)$/)),
  'numbers for strings, and strings for numbers': () =>
    sameSteps(changed((leaf, key) => (SKELETON.test(key) ? leaf : typeof leaf === 'string' ? 7 : 'seven'))),
  'objects for every other value': () =>
    sameSteps(changed((leaf, key) => (SKELETON.test(key) ? leaf : { toString: 1 }))),
  'numbers out of all range': () =>
    sameSteps(changed((leaf, key) => (typeof leaf === 'number' ? (key.length % 2 ? 1e308 : -1.5) : leaf))),
  'one id for every step': () =>
    sameSteps(
      changed((leaf, key) => (key === 'id' ? 'same' : leaf)),
      ['same'],
    ),
  '__proto__ and constructor as ids and names': () =>
    sameSteps(
      changed((leaf, key) => {
        if (leaf === STEPS.mcp || leaf === 'main' || key === 'name') return '__proto__';
        return /^(state|result_state|quality|type|outcome|operation|diff|role|basis)$/.test(key) ? 'constructor' : leaf;
      }),
      ['__proto__', STEPS.edit],
    ),
  'streams that started each other': () => ({
    document: documentOf({
      streams: [stream('a', opens('b', 'in-b')), stream('b', opens('a', 'in-a')), stream('c', opens('c', 'in-c'))],
      talks: ['a', 'b', 'c'].map((name, row) =>
        talk(`talk/${name}`, [step('agent.call', `in-${name}`, row + 1, { stream: name })], {
          stream: name,
          child: true,
        }),
      ),
    }),
    steps: 3,
    ids: ['in-a', 'in-c'],
  }),
  'a 5 MB line of right-to-left text': () => {
    const line = `\u202e${'שלום عالم '.repeat(280_000)}`;
    const tool = step('tool', 'long', 1, { text: line, result: line, name: line, attrs: { mcp_server: line } });
    const summary = { ...whole.summary, title: line };
    return { document: documentOf({ summary, talks: [talk('t', [tool], { label: line })] }), steps: 1, ids: ['long'] };
  },
};

guardHost();
catchDownloads();

/** No error, and nothing that shows a value went astray. */
function expectSound(root: Element): void {
  expect(widgetsIn(root).flatMap(({ localName, error }) => (error ? `${localName}: ${error.code}` : []))).to.deep.equal(
    [],
  );
  const labels = deepAll(root, '[title], [aria-label]').map(
    (each) => `${each.getAttribute('title') ?? ''} ${each.ariaLabel ?? ''}`,
  );
  // The browser lays out the later blocks of a long text only when they come near the screen.
  const text = `${deepText(root, '[hidden], .lazy-block')} ${labels.join(' ')}`;
  expect(
    /.{0,60}(NaN|undefined|Infinity|∞|Invalid Date|\[object |native code|\b19(69|70)\b).{0,30}/.exec(text)?.[0],
  ).to.equal(undefined);
  expect(text.length, 'characters laid out').to.be.below(200_000);
}

function showViews(document: object | string, tags = VIEW_TAGS) {
  const backend = sampleOap({ conversations: [withDocument(stored, document)] });
  const scope = addScope(backend, { ...inputsOf(), instance: stored.instance });
  // Small enough for all to be on screen, where they draw.
  scope.parentElement.style.cssText = 'display:grid;grid:auto-flow 420px/620px 620px';
  return { scope, views: tags.map((tag) => scope.appendChild(create(tag))) };
}

describe('every conversation view, and every tab', function () {
  this.timeout(120_000);

  for (const [name, make] of Object.entries(CASES)) {
    it(`shows a document with ${name}`, async () => {
      const { document, steps, ids } = make();
      const { scope, views } = showViews(document);
      await settled(scope);
      expectSound(scope);
      for (const view of views)
        expect([view.status, view.data.steps ?? steps], view.localName).to.deep.equal(['ready', steps]);
      const panel = views.find((view) => 'tab' in view);
      await visitSteps(panel, ids, () => expectSound(scope));
      for (const view of views) await explore(view, () => expectSound(view), 4);
      expect(Object.keys(Object.prototype)).to.deep.equal([]);
    });
  }

  it('is empty for a document with no steps', async () => {
    const { scope, views } = showViews(documentOf());
    await settled(scope);
    for (const view of views) expect([view.status, deepText(view)].join()).to.match(/^empty,.*no steps/);
  });

  const text = JSON.stringify(whole);
  const middle = text.indexOf(`"id":"${STEPS.clipped}"`);
  for (const [code, document] of [
    ['cut-off', text.slice(0, middle)],
    ['damaged', `${text.slice(0, middle)}}${text.slice(middle)}`],
  ]) {
    it(`stays in error for a document that is ${code} right after its first steps`, async () => {
      const { scope, views } = showViews(document, CONVERSATION_TAGS);
      await settled(scope);
      // Past the last progress report, which comes a tenth of a second after the one before.
      await pause(250);
      await frame();
      expect(views.map(({ status, error }) => `${status} ${error?.code}`)).to.deep.equal(
        views.map(() => `error ${code}`),
      );
    });
  }
});

describe('every element', function () {
  this.timeout(120_000);

  for (const [what, fields] of [
    ['every value', ['value']],
    ['every label', ['labels']],
    [
      "a conversation's title and counts",
      'title changes linesAdded linesRemoved llmCalls subagents bashRuns'.split(' '),
    ],
  ] as const) {
    it(`stays sound when OAP sends null for ${what}`, async () => {
      const backend = sampleOap(worldOf());
      const blank = (key, value) => (key === 'labels' ? value.map((label) => ({ ...label, value: null })) : null);
      const fetch = async (url, init) => {
        const response = await backend.fetch(url, init);
        if (!url.endsWith('/graphql')) return response;
        return Response.json(
          JSON.parse(await response.text(), (key, value) => (fields.includes(key) ? blank(key, value) : value)),
        );
      };
      const scope = addScope({ ...backend, fetch }, inputsOf());
      scope.parentElement.style.cssText = 'display:grid;grid:auto-flow 220px/repeat(3,400px)';
      scope.append(...TAGS.filter((tag) => !CONVERSATION_TAGS.includes(tag)).map((tag) => create(tag)));
      await settled(scope);
      expectSound(scope);
    });
  }
});
