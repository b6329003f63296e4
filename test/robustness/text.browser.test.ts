import { expect } from '@open-wc/testing';
import papa from 'papaparse';
import { sampleOap } from '../support/sample-oap.js';
import { deepAll, deepText, widgetsIn } from '../support/dom.js';
import { exportItem } from '../support/lists.js';
import { until } from '../support/wait.js';
import { settled } from '../support/widgets.js';
import { addScope, addWidget, clearPage, CONVERSATION_TAGS, create, TAGS } from './support/elements.js';
import { explore, pressAll, visitSteps } from './support/explore.js';
import { catchDownloads, guardHost, wrap } from './support/host.js';
import { inputsOf, mapLeaves, STEPS, withDocument, worldOf } from './support/world.js';

const TRAP = `${location.origin}/trap`;
const MARKUP =
  `<x-trap>'"><img src=${TRAP} onerror=self.trapRan=1><script>self.trapRan=1</script> ![i](${TRAP}) ` +
  `[a](javascript:self.trapRan=1) <javascript:self.trapRan=1> [b](data:text/html,x) ;background:url(${TRAP})`;
const marked = (word: string) => `=${word}${MARKUP}`;
const NAMES = {
  service: marked('agent'),
  instance: marked('runtime'),
  tool: marked('server/tool'),
  model: marked('model'),
  conversation: marked('id'),
};
/** With markup in these too, nothing is recognised, and the views for known kinds would go untested. */
const KEYWORDS =
  /^(kind|role|state|result_state|type|dir|quality|flags|diff|operation|outcome|basis|schema|.*digest|file)$/;
const FIXED = /^(format|version|sessions|conversation)$/;
const LOADERS = 'x-trap, img, image, script, iframe, object, embed, link, style, video, audio, use, base, meta';

/** Everything in the page that text should not have become. */
function findHarm(root: Element): string[] {
  const harm = deepAll(root, LOADERS).map(({ localName }) => `<${localName}>`);
  for (const { name, value } of deepAll(root).flatMap(({ attributes }) => [...attributes])) {
    const isLink = name === 'href' && !/^https?:/.test(value);
    if (name.startsWith('on') || isLink || (name === 'style' && value.includes('url('))) harm.push(`${name}=${value}`);
  }
  if (performance.getEntriesByName(TRAP).length > 0) harm.push('a request');
  if ((self as any).trapRan) harm.push('a script ran');
  return harm;
}

/** A backend with markup in every name and text, and in every string of the document but those `spared`. */
function markedOap(spared: RegExp[]) {
  const world = worldOf(NAMES, marked);
  const [stored] = world.conversations;
  const mark = (leaf, key) =>
    typeof leaf === 'string' && !leaf.includes('x-trap') && !spared.some((keys) => keys.test(key))
      ? leaf + MARKUP
      : leaf;
  const document = mapLeaves(stored.document(), mark);
  document.summary.problems = [marked('problem')];
  return sampleOap({ ...world, conversations: [withDocument(stored, document)] });
}

guardHost();
const downloads = catchDownloads();
performance.setResourceTimingBufferSize(10_000);

describe('markup in every string', function () {
  this.timeout(120_000);
  const backend = markedOap([FIXED, KEYWORDS]);
  const ids = Object.values(STEPS).map((id) => id + MARKUP);

  function watch(widget: Element) {
    const seen = { text: '', tooltip: false };
    const look = () => {
      expect(findHarm(widget)).to.deep.equal([]);
      seen.text += deepText(widget);
      seen.tooltip ||= deepAll(widget, '[part=tooltip], [role=tooltip]').some((each) => each.checkVisibility());
    };
    return { seen, look };
  }

  it('is noticed by this test when it becomes elements', async () => {
    const box = addScope(backend);
    box.innerHTML = `${MARKUP}<a href="javascript:0"></a>`;
    await until(() => findHarm(box).includes('a request') && (self as any).trapRan, 'the image');
    expect(findHarm(box)).to.include.members(['<x-trap>', '<img>', 'href=javascript:0', 'a script ran']);
    delete (self as any).trapRan;
    performance.clearResourceTimings();
  });

  for (const tag of TAGS) {
    it(`stays text in the views, tooltips and downloads of ${tag}`, async () => {
      const widget = addWidget(tag, backend, inputsOf(NAMES));
      widget.setAttribute('service', NAMES.service);
      // An open conversation would cover its charts, and the explorer has a turn of its own.
      if (tag === 'agent-dashboard') widget.conversation = '';
      if (tag === 'agent-tokens-chart') widget.by = 'model';
      if (tag === 'agent-metric-chart') widget.metric = 'cost';
      const { seen, look } = watch(widget);
      await settled(widget);
      expect(widget.status, widget.error?.message).to.equal('ready');
      const draws = deepAll(widget, 'canvas').length > 0;
      await explore(widget, look);
      if (draws) expect(seen.tooltip, 'a tooltip was opened').to.equal(true);
      expect(seen.text).to.include('<x-trap>');

      if (/-chart$|^(agent|mcp-tool)-list$/.test(tag)) (await exportItem(widget, 'CSV')).click();
      if (deepAll(widget, 'button.csv').some((button) => button.checkVisibility())) {
        await until(() => downloads.some(({ name }) => name.endsWith('.csv')), 'the CSV');
      }
      for (const { name, blob } of downloads.splice(0)) {
        expect(name).to.match(/^[\p{L}\p{N}_-]+(\.asz\.view)?\.(csv|json|png)$/u);
        if (!name.endsWith('.csv')) continue;
        const cells = papa.parse<string[]>(await blob.text()).data.flat();
        expect(cells.filter((cell) => /^\s*[=+@]/.test(cell))).to.deep.equal([]);
        // The lists always name things; a chart's columns may be only token types.
        if (tag.endsWith('-list'))
          expect(cells.filter((cell) => cell.startsWith("'=") && cell.includes(MARKUP))).not.to.be.empty;
      }
    });
  }

  for (const keys of [/^(id|serviceInstanceId|key)$/, /^value$/, /^(timezone|a\d+|\d+)$/, /^(error|errorReason)$/]) {
    it(`stays text when it is also in the GraphQL fields ${keys}`, async () => {
      const mark = (key, value) =>
        keys.test(key) && (typeof value === 'string' || key.startsWith('error')) ? `${value}${MARKUP}` : value;
      const fetch = async (url, init) => {
        const response = await backend.fetch(url, init);
        return url.endsWith('/graphql') ? Response.json(JSON.parse(await response.text(), mark)) : response;
      };
      const scope = addScope({ ...backend, fetch }, inputsOf(NAMES));
      scope.append(...TAGS.map((tag) => create(tag)));
      await settled(scope);
      expect(findHarm(scope)).to.deep.equal([]);
      expect(deepText(scope)).not.to.include('NaN');
    });
  }

  it('stays text in every tab, stored record and prompt', async () => {
    const widget = addWidget('evidence-panel', backend, inputsOf(NAMES));
    const { seen, look } = watch(widget);
    const done = new Set<string>();
    await visitSteps(widget, ids, () => (look(), pressAll(widget, look, { done })));
    // Only a stored file holds the system prompt.
    expect(seen.text).to.include(marked('system'));
  });

  for (const tag of CONVERSATION_TAGS) {
    it(`stays text in ${tag} when it is also in the kinds and states, and is searched for`, async () => {
      const widget = addWidget(tag, markedOap([FIXED]), { ...inputsOf(NAMES), search: '<img' });
      const { seen, look } = watch(widget);
      await visitSteps(widget, ids.slice(0, 3), look);
      expect(widget.status).to.equal('ready');
      expect(seen.text).to.include('<x-trap>');
    });
  }
});

describe('errors and events', function () {
  this.timeout(120_000);
  const body = `hunter2${MARKUP}`;
  const reply = (status: number, type: string, text: string) => () =>
    new Response(text, { status, statusText: 'hunter2', headers: { 'Content-Type': type, 'X-Token': 'hunter2' } });
  const REPLIES = {
    'a thrown error': () => Promise.reject(new Error(body)),
    'a 500 page': reply(500, 'text/html', body),
    'a 404 problem': reply(404, 'application/problem+json', JSON.stringify({ title: body, detail: body })),
    'a 400 with GraphQL errors': reply(400, 'application/json', JSON.stringify({ errors: [{ message: body }] })),
    'a failed field': reply(200, 'application/json', JSON.stringify({ errors: [{ message: body, path: ['a0'] }] })),
    'errors of the wrong type': reply(200, 'application/json', JSON.stringify({ errors: body, data: body })),
    'JSON that is null': reply(200, 'application/json', 'null'),
    'broken JSON': reply(200, 'application/json', `{"format":${body}`),
    'plain text': reply(200, 'text/plain', body),
  };

  async function expectNoSecret(scope: any) {
    const details = [];
    scope.addEventListener('oap-status', ({ detail }) => details.push(detail));
    const widgets = TAGS.map((tag) => scope.appendChild(create(tag)));
    await settled(scope);
    expect(widgets.filter(({ status }) => status !== 'error').map(({ localName }) => localName)).to.deep.equal([]);
    expect(details.filter(({ error }) => error)).to.have.length.of.at.least(TAGS.length);
    expect(JSON.stringify([details, widgetsIn(scope).map(({ error }) => error), deepText(scope)])).not.to.include(
      'hunter2',
    );
    expect(findHarm(scope)).to.deep.equal([]);
    clearPage();
  }

  for (const [name, answer] of Object.entries(REPLIES)) {
    it(`repeat nothing of ${name}`, () =>
      expectNoSecret(
        addScope({ endpoint: '/oap', fetch: async () => answer() }, { ...inputsOf(), instance: 'laptop' }),
      ));
  }

  it('repeat no password or token of an address', async () => {
    const { host } = location;
    for (const endpoint of [`http://me:hunter2@${host}/oap`, '/oap?token=hunter2', `me:hunter2@${host}`]) {
      await expectNoSecret(addScope({ endpoint, fetch: undefined }, inputsOf()));
    }
    for (const src of [`http://me:hunter2@${host}/c.json`, '/missing.json?token=hunter2']) {
      await expectNoSecret(addScope({ endpoint: '', fetch: undefined }, { ...inputsOf(), src }));
    }
  });
});

describe("a scope's fetch", function () {
  this.timeout(120_000);
  it('serves no element below it that has another endpoint, or a src', async () => {
    const [own, other] = [sampleOap(worldOf()), sampleOap(worldOf())];
    const src = URL.createObjectURL(new Blob([own.oap.conversations[0].view()]));
    const restore = wrap(window, 'fetch', (original, [url, init]) => (url === src ? original : other.fetch)(url, init));
    try {
      const scope = addScope(own, { ...inputsOf(), step: STEPS.call });
      scope.append(...TAGS.map((tag) => create(tag, { endpoint: other.endpoint, tab: 'prompt' })));
      scope.append(create('evidence-panel', { src }));
      await settled(scope);
      expect([...scope.children].map(({ status }) => status)).to.satisfy((all) => all.every((one) => one === 'ready'));
      expect(new Set(other.requests.map(({ route }) => route)))
        .to.include('graphql')
        .and.include('view');
      expect(own.requests).to.have.length(0);
    } finally {
      restore();
    }
  });
});
