// The inputs and outputs that every element shares, tried on each real one.
import { expect } from '@open-wc/testing';
import { setFetch } from '../../components/all.js';
import { INPUT_NAMES } from '../../src/inputs/names.js';
import { sampleOap } from '../support/sample-oap.js';
import { documentOf } from '../support/small-documents.js';
import { deepAll, deepText, describeStatuses } from '../support/dom.js';
import { until } from '../support/wait.js';
import { settled } from '../support/widgets.js';
import { addScope, addWidget, CONVERSATION_TAGS, create, LAYOUT_TAGS, TAGS, VIEW_TAGS } from './support/elements.js';
import { explore } from './support/explore.js';
import { catchDownloads, guardHost, holdLongTimers } from './support/host.js';
import {
  conversationOf,
  eventsOf,
  hoursAgo,
  inputsOf,
  PLAIN_NAMES,
  STEPS,
  withDocument,
  worldOf,
} from './support/world.js';

const WORLD = worldOf();
const addAll = (scope, tags = TAGS, attributes = {}) => tags.map((tag) => scope.appendChild(create(tag, attributes)));
/** The tags of those that fail a test, so that a failure names them. */
const failing = (widgets, holds) => widgets.filter((widget) => !holds(widget)).map(({ localName }) => localName);
const expectAll = (widgets, holds) => expect(failing(widgets, holds), String(holds)).to.deep.equal([]);

guardHost();
catchDownloads();

describe('every element', function () {
  this.timeout(120_000);

  it('reports its status as a property, a state and an event, and its data only when there is some', async () => {
    const scope = addScope(sampleOap(WORLD), inputsOf());
    const heard = new Map();
    scope.addEventListener('oap-status', ({ target, detail }) =>
      heard.set(target, [...(heard.get(target) ?? []), detail.status]),
    );
    const widgets = addAll(scope);
    expectAll(widgets, ({ status, error, data }) => status === 'loading' && error === null && data == null);
    await settled(scope);
    expectAll(widgets, (widget) => widget.matches(':state(ready)') && !widget.matches(':state(loading)'));
    expectAll(widgets, (widget) => /^loading(,streaming)?,ready$/.test(heard.get(widget)));

    scope.endpoint = '';
    expectAll(widgets, ({ status, data }) => status === 'loading' && data == null);
    await settled(scope);
    expectAll(widgets, (widget) => widget.error?.code === 'no-endpoint' && widget.matches(':state(error)'));
  });

  it('fires no oap-select or oap-range for what the host does, and rewrites no attribute', async () => {
    const scope = addScope(sampleOap(WORLD), inputsOf());
    const heard = [];
    for (const type of ['oap-select', 'oap-range'])
      scope.addEventListener(type, ({ target }) => heard.push(target.localName));
    addAll(scope);
    const before = scope.outerHTML;
    await settled(scope);
    Object.assign(scope, { step: STEPS.edit, search: 'log', only: 'tools', from: hoursAgo(4), instance: 'laptop' });
    await settled(scope);
    expect([heard, scope.outerHTML]).to.deep.equal([[], before]);
  });

  for (const [name, value] of [
    ['refresh', 'often'],
    ['time-zone', 'Mars'],
    ['theme', '${theme}'],
    ['endpoint', '${oap}'],
  ]) {
    it(`names ${name}="${value}" as the fault, and recovers when it is put right`, async () => {
      const backend = sampleOap(WORLD);
      const scope = addScope(backend, inputsOf());
      const widgets = addAll(scope, TAGS, { [name]: value });
      await settled(scope);
      expectAll(
        widgets,
        (widget) => widget.error?.code === 'bad-input' && deepText(widget).includes(`${name}="${value}"`),
      );
      expect(backend.requests).to.have.length(0);
      for (const widget of widgets) widget.removeAttribute(name);
      await settled(scope);
      expectAll(widgets, ({ status }) => status === 'ready');
    });
  }

  it('takes no room with hide-empty while it has no data, but shows an error', async () => {
    const backend = sampleOap({ ...WORLD, conversations: [withDocument(WORLD.conversations[0], documentOf())] });
    const scope = addScope(backend, { ...inputsOf(), from: hoursAgo(48), to: hoursAgo(24), 'hide-empty': '' });
    const widgets = addAll(scope);
    await settled(scope);
    const empty = widgets.filter(({ status }) => status === 'empty');
    expect(empty.length, describeStatuses(scope)).to.be.at.least(TAGS.length - 2);
    expectAll(empty, ({ offsetHeight }) => offsetHeight === 0);

    for (const widget of widgets) widget.setAttribute('hide-empty', 'false');
    await settled(scope);
    expectAll(widgets, ({ offsetHeight }) => offsetHeight > 20);

    backend.oap.fault = '403';
    for (const widget of widgets) {
      widget.removeAttribute('hide-empty');
      widget.reload();
    }
    await settled(scope);
    // Controls report it for the widgets under them.
    const showsError = ({ status, offsetHeight }) => status === 'error' && offsetHeight > 20;
    const controls = scope.querySelector('oap-controls');
    expect([controls, scope.querySelector('agent-stat')].map(showsError)).to.eql([true, false]);
    for (const each of scope.querySelectorAll('oap-controls, agent-dashboard')) each.remove();
    await settled(scope);
    expectAll([...scope.children], showsError);
  });

  it('reads the cold stage only when told to', async () => {
    const retention = { coldMinute: 30, coldHour: 60, coldDay: 90 };
    const isCold = ({ url, variables }) => /coldStage(=|":)true/.test(url.search + JSON.stringify(variables));
    const shown = ['', 'false'].flatMap((value) =>
      TAGS.filter((tag) => tag !== 'oap-controls').map((tag) => {
        const backend = sampleOap({ ...WORLD, retention });
        const inputs = { ...inputsOf(), from: 'now-30d', to: 'now-20d', 'cold-stage': value };
        return { widget: addWidget(tag, backend, inputs), backend, localName: `${tag} ${value}`, value };
      }),
    );
    for (const { widget } of shown) await settled(widget);
    expectAll(shown, ({ backend, value }) => backend.requests.some(isCold) === (value === ''));
  });

  it('uses the fetch given to setFetch, and works with a trailing /graphql and no service', async () => {
    const { endpoint, fetch } = sampleOap(WORLD);
    setFetch(`${endpoint}/`, fetch);
    const scope = addScope({ endpoint: `${endpoint}/graphql`, fetch: undefined }, { ...inputsOf(), service: '' });
    const widgets = addAll(scope);
    await settled(scope);
    expectAll(widgets, ({ status }) => status === 'ready');
  });

  it('refreshes without leaving ready, and shows what is new', async () => {
    const timers = holdLongTimers();
    try {
      const backend = sampleOap(WORLD);
      const scope = addScope(backend, { ...inputsOf(), refresh: '7d' });
      const widgets = addAll(
        scope,
        TAGS.filter((tag) => !LAYOUT_TAGS.includes(tag)),
      );
      await settled(scope);
      const heard = [];
      scope.addEventListener('oap-status', ({ target, detail }) => heard.push(`${target.localName} ${detail.status}`));
      const before = new Map(widgets.map((widget) => [widget, JSON.stringify(widget.data)]));

      const grown = conversationOf(PLAIN_NAMES, (word) => `${word} 2`);
      backend.oap.putConversation({ ...grown, row: { ...grown.row, round: 99 } });
      backend.oap.addEvents([...eventsOf(PLAIN_NAMES, 5), ...eventsOf({ ...PLAIN_NAMES, instance: 'new' })]);
      timers.ring();
      const stale = () => failing(widgets, (widget) => JSON.stringify(widget.data) !== before.get(widget));
      await until(
        () => stale().length === 0,
        () => `not refreshed: ${stale()}`,
      );
      await settled(scope);
      expect(heard).to.deep.equal([]);
    } finally {
      timers.restore();
    }
  });
});

describe("the reader's picks", function () {
  this.timeout(120_000);
  const OTHER = { ...PLAIN_NAMES, service: 'Other', conversation: 'other' };
  const SECOND = { ...PLAIN_NAMES, tool: 'db/query', conversation: 'second' };
  const backend = sampleOap({
    events: [PLAIN_NAMES, OTHER, SECOND].flatMap((names) => eventsOf(names)),
    conversations: [PLAIN_NAMES, OTHER, SECOND].map((names) => conversationOf(names)),
  });
  const valuesOf = (element) =>
    Object.fromEntries([...INPUT_NAMES, 'tab', 'position'].map((name) => [name, element[name]]));

  for (const tag of TAGS) {
    it(`in ${tag} change nothing when the host prevents them`, async () => {
      const widget = addWidget(tag, backend, { ...inputsOf(), step: STEPS.edit, tab: 'details' });
      for (const type of ['oap-select', 'oap-range'])
        widget.parentElement.addEventListener(type, (event) => event.preventDefault());
      const before = valuesOf(widget);
      await explore(widget, () => expect(valuesOf(widget)).to.deep.equal(before), 12);
      for (const field of deepAll(widget, 'select, input[type=search]')) {
        field.value = field.options?.[field.options.length - 2]?.value ?? 'typed';
        for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
        field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
      }
      await settled(widget);
      expect(valuesOf(widget)).to.deep.equal(before);
    });
  }

  it('of an agent clear the runtime, tool, conversation and step for every element', async () => {
    const scope = addScope(backend, { ...inputsOf(), instance: 'laptop' });
    const widgets = addAll(scope);
    await settled(scope);
    scope.querySelector('evidence-panel').step = STEPS.edit;
    deepAll(scope.querySelector('agent-list'), '[role=gridcell][title=Other]')[0].click();
    await settled(scope);
    expectAll(
      widgets,
      (each) => each.service === 'Other' && !each.instance && !each.tool && !each.conversation && !each.step,
    );
    expectAll(
      widgets,
      ({ localName, status }) => status === ([...VIEW_TAGS, 'mcp-tool-chart'].includes(localName) ? 'idle' : 'ready'),
    );
  });
});

describe('every conversation view', function () {
  this.timeout(120_000);

  it('shares step, search and only with the others, whichever of them the host sets', async () => {
    const backend = sampleOap(WORLD);
    const scope = addScope(backend, inputsOf());
    const views = addAll(scope, CONVERSATION_TAGS);
    await settled(scope);
    const ids = Object.values(STEPS);
    for (const [index, view] of views.entries()) {
      const selection = {
        step: ids[index % ids.length],
        search: `word ${index}`,
        only: index % 2 ? 'tools' : 'failures',
      };
      Object.assign(view, selection);
      await settled(scope);
      for (const { step, search, only, localName } of [...views, scope]) {
        expect({ step, search, only }, `${localName} after ${view.localName}`).to.deep.equal(selection);
      }
    }
    expect(backend.requests.filter(({ route }) => route === 'view')).to.have.length(1);
  });

  it('keeps its selection when the scopes around it are taken out and put back', async () => {
    const outer = addScope(sampleOap(WORLD), inputsOf());
    const inner = outer.appendChild(create('oap-scope'));
    const views = addAll(inner, CONVERSATION_TAGS);
    await settled(outer);
    Object.assign(views.at(-1), { step: STEPS.edit, search: 'log' });
    for (const moved of [outer, inner, ...views]) {
      const { parentElement } = moved;
      moved.remove();
      await settled(parentElement);
      parentElement.append(moved);
      await settled(outer);
      const lost = failing(views, ({ step, search }) => step === STEPS.edit && search === 'log');
      expect(lost, `after moving ${moved.localName}`).to.deep.equal([]);
    }
  });

  it('follows a step that was changed or cleared while it was away', async () => {
    const scope = addScope(sampleOap(WORLD), inputsOf());
    const [stays, ...others] = addAll(scope, VIEW_TAGS);
    await settled(scope);
    for (const [view, later] of others.flatMap((view) => ['', STEPS.call].map((later) => [view, later]))) {
      view.step = STEPS.edit;
      view.remove();
      stays.step = later;
      scope.append(view);
      expectAll([stays, ...others], ({ step }) => step === later);
    }
  });

  it('stands apart when it starts on a step of its own', async () => {
    const scope = addScope(sampleOap(WORLD), inputsOf());
    const [first] = addAll(scope, VIEW_TAGS.slice(0, 1), { step: STEPS.edit });
    const pinned = addAll(scope, VIEW_TAGS, { step: STEPS.mcp });
    await settled(scope);
    first.step = STEPS.call;
    await settled(scope);
    expectAll(pinned, ({ step }) => step === STEPS.mcp);
  });

  it('counts the matches of a search, and has none to count without one', async () => {
    const scope = addScope(sampleOap(WORLD), inputsOf());
    const views = addAll(scope, VIEW_TAGS);
    await settled(scope);
    expectAll(views, ({ data }) => data.matches === null && data.steps === WORLD.conversations[0].facts.steps);
    scope.search = ' TOOL/CLIPPED ';
    await until(() => views.every(({ data }) => data.matches === 1), 'one match');
  });
});
