import { expect } from '@open-wc/testing';
import { FAULTS } from '../../demo/sample-oap/faults.js';
import { sampleOap } from '../support/sample-oap.js';
import { deepAll, deepButton, deepText, describeStatuses } from '../support/dom.js';
import { until } from '../support/wait.js';
import { settled } from '../support/widgets.js';
import { addScope, addWidget, create, LAYOUT_TAGS, TAGS } from './support/elements.js';
import { guardHost, holdLongTimers } from './support/host.js';
import { inputsOf, STEPS, worldOf } from './support/world.js';

/** For each fault, the error's code, and what the message must say. */
const EXPECTED = {
  refused: ['unreachable', /Cannot reach/],
  silent: ['timeout', /No answer came within/],
  stalled: [/^(stalled|timeout)$/, /stalled|No answer came within/],
  cut: [/^(cut-off|bad-reply)$/, /cut off|stopped before/],
  401: ['unauthorized', /401/],
  403: ['forbidden', /403/],
  404: ['not-found', /404/],
  429: ['rate-limited', /429/],
  500: ['server-error', /500/],
  503: ['unavailable', /503/],
  html: ['login-page', /login page|signed in/],
};
const WIDGET_TAGS = TAGS.filter((tag) => !LAYOUT_TAGS.includes(tag));
const WORLD = worldOf();
const INPUTS = { ...inputsOf(), 'conversation-instance': 'laptop' };

guardHost();

describe('a network fault', function () {
  this.timeout(120_000);
  let timers;
  beforeEach(() => void (timers = holdLongTimers()));
  afterEach(() => timers.restore());

  /** The backend's own wait would be rung along with the widgets' timers. */
  const faultOf = (name: string, route?: string) =>
    name === 'silent' ? { name, route, delayMs: 2 ** 30 } : { name, route };

  /** Waits for the failure. One that only time reveals is brought forward. */
  async function failed(root: Element, backend, name: string) {
    const waits = () => deepAll(root).some((each) => /loading|streaming/.test(each.status ?? each.dataset?.state));
    if (name === 'silent' || name === 'stalled') {
      const hangs = ({ outcome, status }) => outcome === 'open' && (name === 'silent' || status);
      await until(() => backend.requests.some(hangs), 'a request');
      await until(() => (timers.ring((delayMs) => delayMs >= 30_000 && delayMs < 2 ** 30), !waits()), 'the time limit');
    }
    await settled(root);
  }

  it('has an expectation here, if the sample backend can make it', () => {
    expect(Object.keys(FAULTS)).to.have.members([...Object.keys(EXPECTED), 'slow']);
  });

  for (const [name, [code, words]] of Object.entries<any>(EXPECTED)) {
    it(`${name}: every widget names it, keeps its data, and recovers on Retry`, async () => {
      const backend = sampleOap({ ...WORLD, fault: faultOf(name) });
      const scope = addScope(backend, INPUTS);
      // Controls get a scope of their own, since they would report the fault for the others.
      const parentOf = (tag) => (tag === 'oap-controls' ? scope.appendChild(create('oap-scope')) : scope);
      const widgets = WIDGET_TAGS.map((tag) => parentOf(tag).appendChild(create(tag)));
      const expectFailure = () => {
        for (const widget of widgets) {
          const { localName, status, error } = widget;
          expect(status, localName).to.equal('error');
          expect(error.code, localName).to.match(new RegExp(code));
          expect(error.message, localName).to.match(words);
          expect(deepText(widget), localName).to.include(error.message);
          expect(!!deepButton(widget, 'Retry'), localName).to.equal(true);
        }
      };
      const recover = async () => {
        backend.oap.fault = undefined;
        for (const widget of widgets) if (widget.status === 'error') deepButton(widget, 'Retry').click();
        await settled(scope);
        expect(
          widgets.every(({ status }) => status === 'ready'),
          describeStatuses(scope),
        ).to.equal(true);
      };
      const shown = () => widgets.map(({ data }) => JSON.stringify(data));

      await failed(scope, backend, name);
      expectFailure();
      await recover();
      const good = shown();

      backend.oap.fault = faultOf(name);
      for (const widget of widgets) widget.reload();
      await failed(scope, backend, name);
      expectFailure();
      expect(shown()).to.deep.equal(good);
      for (const widget of widgets.filter(({ localName }) => localName !== 'oap-controls')) {
        expect(deepText(widget), widget.localName).to.include('Last updated');
      }
      await recover();
    });

    it(`${name}: on the files route it is named beside the preview, and Retry recovers`, async () => {
      const backend = sampleOap({ ...WORLD, fault: faultOf(name, 'files') });
      const panel = addWidget('evidence-panel', backend, { ...INPUTS, step: STEPS.call });
      await settled(panel);
      panel.tab = 'prompt';
      await until(() => backend.requests.some(({ route }) => route === 'files'), 'the files route');
      await failed(panel, backend, name);
      expect(panel.status).to.equal('ready');
      expect(deepText(panel)).to.match(words);

      backend.oap.fault = undefined;
      while (deepButton(panel, 'Retry')) {
        deepButton(panel, 'Retry').click();
        await settled(panel);
      }
      expect(deepText(panel)).not.to.match(words);
      expect(deepAll(panel, '.file-task[data-state=done]')).not.to.be.empty;
    });
  }

  it('slow: every element arrives at the same data', async () => {
    const scopes = [undefined, { name: 'slow', delayMs: 10 }].map((fault) =>
      addScope(sampleOap({ ...WORLD, fault, pieceBytes: 2048 }), INPUTS),
    );
    const [quick, slow] = scopes.map((scope) => TAGS.map((tag) => scope.appendChild(create(tag))));
    for (const scope of scopes) await settled(scope);
    const shown = (widgets) => widgets.map(({ status, data }) => [status, JSON.stringify(data)]);
    expect(shown(slow)).to.deep.equal(shown(quick));
    expect(slow.filter(({ status }) => status !== 'ready')).to.have.length(0);
  });

  for (const tag of ['agent-tokens-chart', 'conversation-list', 'conversation-transcript']) {
    it(`${tag} keeps trying by itself, never sooner than Retry-After, and never for a 401`, async () => {
      const backend = sampleOap({ ...WORLD, fault: { name: '429', retryAfter: 100 } });
      const widget = addWidget(tag, backend, INPUTS);
      for (let requests = 1; requests <= 5; requests++) {
        await until(
          () => backend.requests.length === requests && timers.delaysMs().every((ms) => ms > 90_000 && ms < 110_000),
          'a wait of 100 seconds',
        );
        await settled(widget);
        expect(timers.delaysMs()).to.have.length(1);
        if (requests < 5) timers.ring();
      }

      backend.oap.fault = '401';
      widget.reload();
      await settled(widget);
      expect([widget.error.code, timers.delaysMs()]).to.deep.equal(['unauthorized', []]);

      // A 503 for a document is a build that timed out, which is not asked for again.
      for (const name of [widget.localName.startsWith('conversation-t') ? '500' : '503', 'refused', 'cut']) {
        backend.oap.fault = { name, times: 1 };
        widget.reload();
        await settled(widget);
        expect(widget.status, name).to.equal('error');
        timers.ring();
        await until(() => widget.status === 'ready', `recovery from ${name} with no click`);
      }
    });
  }
});
