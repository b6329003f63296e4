import { expect, fixture, html } from '@open-wc/testing';
import { storedFromDocument } from '../../../../demo/sample-oap/conversations/index.js';
import { sampleOap } from '../../../support/sample-oap.js';
import '../probes.js';
import { withClock } from '../../../support/clock.js';
import { shadowText } from '../../../support/dom.js';
import { pause, until } from '../../../support/wait.js';
import { reaches } from '../../../support/widgets.js';

const ID = 'a/b &+"会話';
const SERVICE = 'R&D + "Agents", 一';

function stored(steps, { round = 1, instance = 'box+1 & co' } = {}) {
  const at = Date.now() - 60_000;
  const children = Array.from({ length: steps }, (_, index) => ({
    id: `s${index}`,
    kind: 'tool',
    stream: 'main',
    at,
    text: `${index % 2 ? 'odd' : 'even'} ${'x'.repeat(200)}`,
  }));
  const document = {
    format: 'asz.view',
    version: '1.0',
    conversation: ID,
    sessions: [ID],
    head: { round },
    summary: { title: 'T', talks: 1, steps, streams: 1, segments: 0, unresolved: 0, from: at, to: at },
    files: [],
    streams: [{ id: 'stream/main', name: 'main', role: 'main' }],
    talks: [{ id: 't', kind: 'talk', stream: 'main', at, children }],
  };
  return storedFromDocument(new TextEncoder().encode(JSON.stringify(document)), { service: SERVICE, instance });
}

async function open(options, inputs = {}) {
  const backend = sampleOap({ conversations: [stored(1000)], pieceBytes: 8192, ...options });
  const scope = await fixture(
    html`<oap-scope .endpoint=${backend.endpoint} .fetch=${backend.fetch}
      ><probe-view></probe-view><probe-view></probe-view
    ></oap-scope>`,
  );
  Object.assign(scope, { conversation: ID, ...inputs });
  const downloads = () => backend.requests.filter(({ route }) => route === 'view');
  return { ...backend, scope, downloads, view: scope.children[0], other: scope.children[1] };
}

describe('views of a conversation', () => {
  it('find its agent and sender, and share one download', async () => {
    const { view, other, downloads } = await open({}, { from: 'now-1m', search: 'ODD' });
    await reaches(other, 'ready');
    await until(() => view.data?.matches != null);
    expect([view.data.steps, view.data.matches, view.data.summary.title, downloads().length]).to.deep.equal([
      1000,
      500,
      'T',
      1,
    ]);
  });

  it('go straight to the document when they know the agent and the sender', async () => {
    const { view, requests } = await open({}, { service: SERVICE, instance: 'box+1 & co' });
    await reaches(view, 'ready');
    expect(requests.map(({ route }) => route)).to.deep.equal(['view']);
  });

  it('offer a choice of several senders', async () => {
    const { view, other } = await open({
      conversations: [stored(3, { instance: 'old' }), stored(5, { instance: 'new', round: 2 })],
    });
    await reaches(view, 'error');
    const buttons = [...view.shadowRoot.querySelectorAll('button')];
    expect(buttons.map(({ textContent }) => textContent.trim())).to.deep.equal(['new', 'old']);
    buttons[1].click();
    await reaches(other, 'ready');
    expect(other.data.steps).to.equal(3);
  });

  it('say which name is wrong', async () => {
    for (const [inputs, code] of [
      [{ conversation: 'other' }, 'unknown-conversation'],
      [{ service: SERVICE, instance: 'other' }, 'unknown-conversation'],
      [{ service: 'other', instance: 'other' }, 'unknown-agent'],
      [{ only: 'errors' }, 'bad-input'],
    ]) {
      const { view } = await open({}, inputs);
      await reaches(view, 'error');
      expect(view.error.code).to.equal(code);
    }
  });

  it(
    'show the time waited, then bytes and steps',
    withClock(async (clock) => {
      const { view, oap, downloads } = await open({ fault: { name: 'silent', route: 'view' } });
      await until(() => downloads().length > 0);
      await clock.skip(4000);
      await until(() => /Waiting for \ds/.test(shadowText(view)));
      oap.resume();
      await reaches(view, 'ready');

      const stalled = await open({ fault: { name: 'stalled', route: 'view', afterBytes: 100_000 } });
      await reaches(stalled.view, 'streaming');
      await until(() => /Read \d+(\.\d)?kB, step 3\d\d of 1,000/.test(shadowText(stalled.view)));
    }),
  );

  it('keep what was read of a cut document, never call it ready, and recover together', async () => {
    const { view, other, scope, downloads } = await open({
      fault: { name: 'cut', route: 'view', afterBytes: 100_000, times: 1 },
    });
    const statuses = [];
    scope.addEventListener('oap-status', ({ detail }) => statuses.push(detail.status));
    await reaches(view, 'error');
    await reaches(other, 'error');
    expect(view.data.steps).to.be.within(1, 999);
    expect(shadowText(view)).to.contain('incomplete');
    expect(statuses).not.to.contain('ready');
    view.shadowRoot.querySelector('button').click();
    await reaches(view, 'ready');
    await reaches(other, 'ready');
    expect([other.data.steps, downloads().length]).to.deep.equal([1000, 2]);
  });

  it(
    'download again on refresh only when the head round moved',
    withClock(async (clock) => {
      const { view, other, oap, requests, downloads } = await open({}, { refresh: '1s', step: 's7' });
      await reaches(view, 'ready');
      const asked = requests.length;
      await clock.skip(2000);
      await until(() => requests.length >= asked + 2);
      expect(downloads()).to.have.length(1);
      oap.putConversation(stored(1200, { round: 2 }));
      await clock.skip(1000);
      await until(() => view.data.steps === 1200 && other.data.steps === 1200);
      expect([downloads().length, view.step, view.status]).to.deep.equal([2, 's7', 'ready']);
    }),
  );

  it(
    'leave OAP alone for ten times as long as its last build took',
    withClock(async (clock) => {
      const { view, oap, downloads } = await open(
        { fault: { name: 'silent', route: 'view', times: 1 } },
        { refresh: '10s' },
      );
      await until(() => downloads().length === 1);
      await clock.skip(11_000);
      oap.resume();
      await reaches(view, 'ready');
      oap.putConversation(stored(1200, { round: 2 }));
      for (let tick = 0; tick < 9; tick++) await clock.skip(10_000).then(() => pause(20));
      expect(downloads()).to.have.length(1);
      await clock.skip(60_000);
      await until(() => view.data.steps === 1200);
    }),
  );

  it(
    'do not ask again after OAP timed out, until reload(), which takes nothing that was kept',
    withClock(async (clock) => {
      const { view, fetch, scope, oap, downloads } = await open({ fault: { name: '503', route: 'view' } });
      const modes = [];
      await reaches(view, 'error');
      for (let tick = 0; tick < 4; tick++) await clock.skip(10_000).then(() => pause(20));
      expect([view.error.code, downloads().length]).to.deep.equal(['unavailable', 1]);
      oap.fault = undefined;
      scope.fetch = (url, init) => (url.includes('/v1/view') && modes.push(init.cache), fetch(url, init));
      await until(() => view.status === 'ready');
      view.reload();
      await until(() => modes.length === 2);
      expect(modes).to.deep.equal([undefined, 'reload']);
    }),
  );

  it('keep the download through a move, and abort it when the last one leaves', async () => {
    const { view, other, scope, downloads } = await open({
      fault: { name: 'stalled', route: 'view', afterBytes: 50_000 },
    });
    await reaches(view, 'streaming');
    other.remove();
    scope.append(view);
    await pause(50);
    await reaches(view, 'streaming');
    expect(downloads().map(({ outcome }) => outcome)).to.deep.equal(['open']);
    view.remove();
    await until(() => downloads()[0].outcome === 'aborted');
  });

  it("read a saved file without OAP, and without the host's fetch", async () => {
    const { view, requests } = await open(
      {},
      { conversation: '', src: URL.createObjectURL(new Blob([stored(4).view()])) },
    );
    await reaches(view, 'ready');
    expect([view.data.steps, requests.length]).to.deep.equal([4, 0]);
  });
});
