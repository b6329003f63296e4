import { expect, fixture, html, nextFrame } from '@open-wc/testing';
import { WidgetError } from '../../../../src/widget-error.js';
import '../probes.js';
import { withClock } from '../../../support/clock.js';
import { button, find, shadowText } from '../../../support/dom.js';
import { pause, until } from '../../../support/wait.js';
import { press, reaches } from '../../../support/widgets.js';

const failure = (recovery?) => new WidgetError('test', () => 'It broke.', recovery);
const frameOf = (widget) => widget.shadowRoot.querySelector('.frame');

describe('a widget', () => {
  it('reports each status as a property, a state and an event', async () => {
    const widget = await fixture(html`<probe-widget></probe-widget>`);
    await reaches(widget, 'idle');
    const heard = [];
    widget.parentElement.addEventListener('oap-status', ({ detail }) => heard.push(detail.status));
    for (const [service, status] of [
      ['a', 'ready'],
      ['nothing', 'empty'],
      ['${agent}', 'error'],
    ]) {
      widget.service = service;
      expect([widget.status, widget.data]).to.deep.equal(['loading', null]);
      await reaches(widget, status);
      expect(widget.matches(`:state(${status}):not(:state(loading))`)).to.equal(true);
    }
    expect(heard).to.deep.equal(['loading', 'ready', 'loading', 'empty', 'loading', 'error']);
    expect(widget.error.code).to.equal('bad-input');
  });

  it('loads again only for inputs that it reads', async () => {
    const widget = await fixture(html`<probe-widget service="a" endpoint="/oap"></probe-widget>`);
    await reaches(widget, 'ready');
    Object.assign(widget, { theme: 'dark', refresh: '1h', tool: 't', endpoint: '/oap/' });
    await nextFrame();
    expect(widget.runs).to.have.length(1);
  });

  it('never shows a slow answer over a newer one', async () => {
    const pending = [];
    const widget = await fixture(
      html`<probe-widget .answer=${() => new Promise((resolve) => pending.push(resolve))}></probe-widget>`,
    );
    widget.from = 'now-1h';
    await until(() => pending.length === 2);
    pending[1]('new');
    pending[0]('old');
    await reaches(widget, 'ready');
    expect([widget.data, widget.runs[0].signal.aborted]).to.deep.equal(['new', true]);
  });

  it('keeps good data through a failed reload, marked with its age, and one retry mends all', async () => {
    const scope = await fixture(
      html`<oap-scope service="good"><probe-widget></probe-widget><probe-widget></probe-widget></oap-scope>`,
    );
    const widgets = [...scope.children];
    for (const widget of widgets) {
      await reaches(widget, 'ready');
      widget.answer = () => Promise.reject(failure());
      widget.reload();
      await reaches(widget, 'error');
      expect(shadowText(widget)).to.match(/It broke\. Last updated .*\d\d:\d\d\. Retry good/);
      widget.answer = undefined;
    }
    button(widgets[0], 'Retry').click();
    for (const widget of widgets) await reaches(widget, 'ready');
  });

  it(
    'retries a passing failure by itself',
    withClock(async (clock) => {
      const answers = [() => Promise.reject(failure({ transient: true })), async () => 'back'];
      const widget = await fixture(html`<probe-widget .answer=${() => answers.shift()()}></probe-widget>`);
      await reaches(widget, 'error');
      await clock.skip(2500);
      await reaches(widget, 'ready');
    }),
  );

  it('says when it tries next, and tries at once when the network is back', async () => {
    const answers = [() => Promise.reject(failure()), async () => 'back'];
    const widget = await fixture(
      html`<probe-widget refresh="1h" time-zone="UTC" .answer=${() => answers.shift()()}></probe-widget>`,
    );
    await reaches(widget, 'error');
    const nextHour = String((new Date().getUTCHours() + 1) % 24).padStart(2, '0');
    // Each page shifts its refreshes by up to three seconds.
    expect(shadowText(widget)).to.match(new RegExp(`Next try: ${nextHour}:00:0[0-2]`));
    dispatchEvent(new Event('online'));
    await reaches(widget, 'ready');
  });

  it(
    'does not hurry a server that asked for a wait',
    withClock(async (clock) => {
      const answer = () => Promise.reject(failure({ transient: true, retryAfterMs: 60_000 }));
      const widget = await fixture(html`<probe-widget .answer=${answer}></probe-widget>`);
      await reaches(widget, 'error');
      dispatchEvent(new Event('online'));
      await clock.skip(30_000);
      expect(widget.runs).to.have.length(1);
    }),
  );

  it(
    'goes on refreshing after a result that could not be drawn',
    withClock(async (clock) => {
      const answers = ['undrawable'];
      const logError = console.error;
      console.error = () => {};
      const widget = await fixture(
        html`<probe-widget refresh="1s" .answer=${async () => answers.shift() ?? 'fine'}></probe-widget>`,
      );
      await clock.skip(1000);
      await until(() => widget.data === 'fine').finally(() => (console.error = logError));
    }),
  );

  it(
    'refreshes without leaving ready, but not while hidden or removed',
    withClock(async (clock) => {
      const widget = await fixture(html`<probe-widget service="a" refresh="1s"></probe-widget>`);
      await reaches(widget, 'ready');
      widget.addEventListener('oap-status', () => expect.fail('The status changed'));
      await clock.skip(1000);
      await until(() => widget.runs.length > 1);

      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      const count = widget.runs.length;
      await clock.skip(1300);
      delete document.hidden;
      expect(widget.runs).to.have.length(count);
      document.dispatchEvent(new Event('visibilitychange'));
      await pause(0);
      expect(widget.runs.length).to.be.above(count);

      widget.remove();
      const last = widget.runs.at(-1);
      await clock.skip(1300);
      expect([widget.runs.at(-1) === last, last.signal.aborted]).to.deep.equal([true, true]);
    }),
  );

  it('keeps a fault in drawing from the host', async () => {
    const logError = console.error;
    console.error = () => {};
    const widget = await fixture(html`<probe-widget service="undrawable"></probe-widget>`);
    await reaches(widget, 'error').finally(() => (console.error = logError));
    expect(shadowText(widget) + widget.error.message)
      .to.contain('could not be shown')
      .and.not.contain('secret');
  });

  it('has a default height, fills a box, and with hide-empty takes no room unless it has data or an error', async () => {
    const root = await fixture(
      html`<div>
        <probe-widget service="a"></probe-widget>
        <div style="height: 123px"><probe-widget service="a"></probe-widget></div>
        <oap-scope hide-empty
          ><probe-widget service="nothing"></probe-widget><probe-widget service="a"></probe-widget
          ><probe-widget theme="blue"></probe-widget
        ></oap-scope>
      </div>`,
    );
    const widgets = [...root.querySelectorAll('probe-widget')];
    await until(() => widgets.every(({ status }) => status !== 'loading'));
    expect(widgets.map(({ offsetHeight }) => offsetHeight)).to.deep.equal([300, 123, 0, 300, 300]);
  });

  it("follows the host's theme and language as they change", async () => {
    const root = await fixture(html`<div lang="de_DE"><probe-widget service="a"></probe-widget></div>`);
    const widget = root.firstElementChild;
    await reaches(widget, 'ready');
    expect([frameOf(widget).className.trim(), widget.locale.number(1000)]).to.deep.equal(['frame light', '1.000']);
    root.style.color = 'oklch(0.9 0.01 250)';
    root.lang = 'not a language';
    await nextFrame();
    expect([frameOf(widget).className.trim(), widget.locale.number(1000)]).to.deep.equal(['frame dark', '1,000']);
    widget.theme = ' Light';
    await nextFrame();
    expect(getComputedStyle(frameOf(widget)).backgroundColor).to.equal('rgb(255, 255, 255)');
  });

  it("keeps typing from the host's shortcuts", async () => {
    const widget = await fixture(html`<probe-widget service="a"></probe-widget>`);
    await reaches(widget, 'ready');
    const heard = [];
    widget.addEventListener('keydown', ({ key }) => heard.push(key));
    for (const key of ['s', 'Escape']) press(find(widget, 'input'), key);
    expect(heard).to.deep.equal(['Escape']);
  });

  it('keeps its styles when moved to another document', async () => {
    const root = await fixture(
      html`<div><probe-widget service="a"></probe-widget><iframe title="Other"></iframe></div>`,
    );
    const [widget, frame] = root.children;
    frame.contentDocument.body.append(widget);
    await reaches(widget, 'ready');
    expect(getComputedStyle(frameOf(widget)).position).to.equal('absolute');
  });
});
