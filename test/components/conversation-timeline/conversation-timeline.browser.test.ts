import { expect, fixture } from '@open-wc/testing';
import '../../../components/conversation-timeline/define.js';
import { INTERACTION_CODE } from '../../../components/conversation-timeline/interaction-code.js';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { sampleOap } from '../../support/sample-oap.js';
import { bytesOf, documentOf, START_MS, step, stream, talk, urlOf } from '../../support/small-documents.js';
import { button, find } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { drawn, hasStatus, mount, press } from '../../support/widgets.js';

const spoken = (widget) => find(widget, '.stage [role=status]').textContent;

async function show(content, attributes = '', before = '') {
  const src = typeof content === 'string' ? content : urlOf(content);
  const markup = `${before}<conversation-timeline src="${src}" time-zone="utc" ${attributes}></conversation-timeline>`;
  return (await mount(markup, { isShown: hasStatus('ready', 'empty', 'error') })).widget;
}

/** How many pixels have exactly this colour. */
function countPixels(widget, [red, green, blue]) {
  const canvas = find(widget, 'canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    count += +(data[at] === red && data[at + 1] === green && data[at + 2] === blue && data[at + 3] === 255);
  return count;
}
const FAILURE = [0xdc, 0x1c, 0x2e];
const HIT = [0xff, 0xcf, 0x33];

/** Walks every lane of every stream by keyboard, and returns the ids that it selected. */
function walk(widget) {
  const ids = new Set();
  const listen = ({ detail }) => ids.add(detail.step);
  widget.addEventListener('oap-select', listen);
  for (let lane = 0; lane < 40; lane++) {
    press(widget, 'ArrowDown');
    press(widget, 'Home');
    for (let moved = 0; moved < 60; moved++) press(widget, 'ArrowRight');
  }
  widget.removeEventListener('oap-select', listen);
  return [...ids];
}

const tools = (count, fields: (row: number) => object = () => ({})) =>
  Array.from({ length: count }, (_, row) => step('tool', `s${row}`, row, { name: 'Bash', ...fields(row) }));
const withSubagents = (count, steps = tools(50)) => {
  const names = Array.from({ length: count }, (_, index) => `c${index}`);
  return documentOf({
    streams: [stream('main'), ...names.map((name, index) => stream(name, { parent: names.at(index - 1) }))],
    talks: [
      talk('t', steps),
      ...names.map((name) =>
        talk(
          name,
          [10, 40].map((row) => step('tool', `${name}/${row}`, row, { stream: name })),
          { stream: name },
        ),
      ),
    ],
  });
};

describe('conversation-timeline', () => {
  // So that a key takes effect at once. Input that has to wait for this code is tested with the built files.
  before(() => INTERACTION_CODE.load());

  it('when compact and short, keeps a minor lane only for a failure or the selection', async () => {
    const steps = [
      step('message.external', 'input', 1),
      step('context.injection', 'context', 2),
      step('llm.call', 'call', 3),
      step('tool', 'tool', 4),
      step('error.api', 'error', 5),
    ];
    const widget = await show(documentOf({ talks: [talk('t', steps)] }), 'compact style="height: 170px"');
    expect(walk(widget)).to.eql(['input', 'tool', 'error']);
    widget.step = 'call';
    await drawn(widget);
    press(widget, 'Escape');
    expect(walk(widget)).to.eql(['input', 'call', 'tool', 'error']);
    button(widget, 'Show all lanes').click();
    await drawn(widget);
    press(widget, 'Escape');
    expect(walk(widget)).to.eql(['input', 'context', 'call', 'tool', 'error']);
  });

  it('opens every public sample with all its steps', async function () {
    const names = await (await fetch('/samples')).json();
    if (names.length === 0) this.skip();
    for (const name of names) {
      const src = `/samples/${name}/view.json`;
      const { summary, talks, loose = [] } = await (await fetch(src)).json();
      const widget = await show(src);
      expect([widget.status, widget.data.steps], name).to.eql(['ready', summary.steps]);
      const idsIn = (nodes) =>
        nodes.flatMap(({ id, kind, children = [] }) => [
          ...(['talk', 'run'].includes(kind) ? [] : [id]),
          ...idsIn(children),
        ]);
      for (const id of idsIn([...talks, ...loose])) {
        widget.step = '';
        await until(() => !spoken(widget));
        widget.step = id;
        await until(() => spoken(widget), `${name}: ${id} is on the timeline`);
      }
      widget.remove();
    }
  }).timeout(120_000);

  it('reaches untimed, loose and unknown steps, and time running backwards, by keyboard', async () => {
    const steps = [
      step('message.external', 'in', 1),
      step('tool', 'untimed', 2, { at: 0 }),
      step('tool', 'early', 3, { at: START_MS - 4 * 3_600_000 }),
      step('new.kind', '__proto__', 4),
    ];
    const widget = await show(documentOf({ talks: [talk('t', steps)], loose: [step('epoch.boundary', 'reset', 5)] }));
    expect(walk(widget)).to.have.members(['in', 'early', 'untimed', '__proto__', 'reset']);
    expect(widget.visibleRange.fromMs).to.be.above(START_MS - 5 * 3_600_000);
    widget.step = 'untimed';
    await until(() => spoken(widget).includes('No time was recorded'));
  });

  it('shows steps without any times in order, and no made-up range', async () => {
    const widget = await show(
      documentOf({
        talks: [
          talk(
            't',
            tools(3, () => ({ at: 0 })),
          ),
        ],
      }),
    );
    expect([walk(widget), widget.visibleRange]).to.eql([['s0', 's1', 's2'], null]);
  });

  it('survives a time that no calendar has', async () => {
    const widget = await show(
      documentOf({
        talks: [
          talk(
            't',
            tools(3, (row) => (row === 1 ? { at: 1e30 } : {})),
          ),
        ],
      }),
    );
    expect([widget.status, walk(widget).length]).to.eql(['ready', 3]);
  });

  it('moves past steps that share an id', async () => {
    const steps = [step('tool', 'same', 1), step('tool', 'same', 2, { name: 'Second' }), step('tool', 'last', 3)];
    const widget = await show(documentOf({ talks: [talk('t', steps)] }), 'step="same"');
    press(widget, 'ArrowRight');
    await until(() => spoken(widget).includes('Second'));
    press(widget, 'ArrowRight');
    expect(widget.step).to.equal('last');
  });

  it('lets a host prevent a selection', async () => {
    const widget = await show(withSubagents(0), 'step="s3"');
    widget.addEventListener('oap-select', (event) => event.preventDefault());
    press(widget, 'ArrowRight');
    await drawn(widget);
    expect([widget.step, spoken(widget).includes('09:00:03')]).to.eql(['s3', true]);
  });

  it('reveals a step in the last of 500 subagents, whose parents form a cycle, without scrolling the page', async () => {
    const widget = await show(withSubagents(500), '', '<div style="height: 700px"></div>');
    widget.step = 'c499/40';
    await until(() => spoken(widget).includes('In Subagent c499'));
    const { scrollTop, scrollHeight, clientHeight } = find(widget, '.scroller');
    expect([scrollTop, scrollY]).to.eql([scrollHeight - clientHeight, 0]);
    expect(scrollTop).to.be.above(9000);
  });

  it('shows one failure among 20,000 steps, and marks what search and only find', async () => {
    const plain = await show(documentOf({ talks: [talk('t', tools(20_000))] }));
    expect([countPixels(plain, FAILURE), countPixels(plain, HIT)]).to.eql([0, 0]);
    plain.search = 's12345';
    await until(() => plain.data.matches === 1 && countPixels(plain, HIT) > 50);
    plain.remove();
    const failing = await show(
      documentOf({
        talks: [
          talk(
            't',
            tools(20_000, (row) => ({ failed: row === 777 })),
          ),
        ],
      }),
    );
    expect(countPixels(failing, FAILURE)).to.be.above(40);
    failing.only = 'failures';
    await until(() => countPixels(failing, HIT) > 50 && find(failing, '.legend').textContent.includes('1 match'));
  });

  it('marks a cache miss on the token track', async () => {
    const call = (row, usage) => step('llm.call', `m${row}`, row, { usage });
    const calls = [call(1, { cache_write: 5000 }), call(2, { cache_read: 5000, out: 9 })];
    const warm = await show(documentOf({ talks: [talk('t', calls)] }));
    expect(countPixels(warm, [0x85, 0x56, 0])).to.equal(0);
    warm.remove();
    const cold = await show(
      documentOf({ talks: [talk('t', [...calls, call(3, { cache_write: 5100 })])] }),
      'step="m3"',
    );
    expect(countPixels(cold, [0x85, 0x56, 0])).to.be.above(50);
    expect(spoken(cold)).to.include('Cache miss').and.include('5.1K cache write');
  });

  it('keeps what was read of a cut document, marked incomplete', async () => {
    const text = JSON.stringify(withSubagents(0));
    const widget = await show(bytesOf(text.slice(0, text.indexOf('{"id":"s20"'))));
    expect([widget.status, widget.data.steps, walk(widget).length]).to.eql(['error', 20, 20]);
    expect(button(widget, 'Verification').ariaLabel).to.equal('Verification: Incomplete');
    expect(button(widget, 'Save').disabled).to.equal(true);
  });

  it('lists problems, unresolved references and withheld counts, also without steps', async () => {
    const summary = { state: 'mismatch', problems: ['round 2: <b>wrong</b> digest'], withheld: { system_prompt: 3 } };
    const unresolved = [
      { id: 'u1', kind: 'tool_result', ref: 'toolu_9', reason: 'no result arrived', state: 'open' },
      { id: 'u2', kind: 'tool_result', ref: 'toolu_1', reason: 'late', state: 'resolved' },
    ];
    for (const talks of [[talk('t', tools(2))], []]) {
      const widget = await show(documentOf({ summary, unresolved, talks }));
      expect(widget.status).to.equal(talks.length ? 'ready' : 'empty');
      expect(find(widget, '.body').innerText).to.include('<b>wrong</b>');
      button(widget, 'Verification: Digest mismatch').click();
      await until(() => find(widget, '.verification'));
      const { innerText } = find(widget, '.verification');
      for (const text of ['<b>wrong</b>', 'no result arrived', 'toolu_9', 'System prompts: 3'])
        expect(innerText).to.include(text);
      expect(innerText).not.to.include('toolu_1');
      await expect(widget).to.be.accessible();
      widget.remove();
    }
  });

  it('saves the document byte for byte', async () => {
    const content = withSubagents(2);
    const widget = await show(content);
    button(widget, 'Save').click();
    const confirm = await until(() => widget.shadowRoot.querySelector('[role=dialog] pre ~ footer > :last-child'));
    const { click } = HTMLElement.prototype;
    const link: any = await new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this);
      };
      confirm.click();
    }).finally(() => (HTMLAnchorElement.prototype.click = click));
    expect([link.download, await (await fetch(link.href)).text()]).to.eql([
      'Test.asz.view.json',
      JSON.stringify(content),
    ]);
  });

  it('keeps selection, zoom and scroll when the document is replaced', async () => {
    const stored = (content) => storedFromDocument(bytesOf(content), { service: 'Agent', instance: 'a' });
    const summary = { ...documentOf().summary, from: START_MS, to: START_MS + 50_000 };
    const { endpoint, fetch, oap } = sampleOap({
      now: START_MS + 3_600_000,
      conversations: [stored({ ...withSubagents(60), summary })],
    });
    const widget: any = await fixture(
      '<conversation-timeline service="Agent" instance="a" step="c30/40"></conversation-timeline>',
    );
    Object.assign(widget, { endpoint, fetch, conversation: 'c1' });
    await until(() => widget.status === 'ready');
    for (const key of '+++') press(widget, key);
    find(widget, '.scroller').scrollTop = 333;
    await drawn(widget);
    const view = () => [
      Object.values(widget.visibleRange).map(Math.round),
      find(widget, '.scroller').scrollTop,
      spoken(widget),
    ];
    const before = view();
    expect(before[0][1] - before[0][0]).to.be.below(7000);
    const grown = [step('tool', 'before', -900), ...tools(50), step('tool', 'after', 2000)];
    oap.putConversation(stored({ ...withSubagents(60, grown), summary, head: { round: 2, digest: 'e' } }));
    widget.reload();
    await until(() => widget.status === 'ready' && widget.data.steps === 172);
    await drawn(widget);
    expect(view()).to.eql([before[0], 333, before[2]]);
  });

  it('draws while the document streams, and reveals a pending step when it arrives', async () => {
    const content = withSubagents(
      40,
      tools(50, (row) => ({ failed: row === 5 })),
    );
    const conversations = [storedFromDocument(bytesOf(content), { service: 'Agent', instance: 'a' })];
    const { endpoint, fetch, oap } = sampleOap({ conversations, pieceBytes: 500 });
    oap.fault = { name: 'stalled', route: 'view', afterBytes: JSON.stringify(content).indexOf('{"id":"s20"') };
    const widget: any = await fixture(
      '<conversation-timeline service="Agent" instance="a" step="c39/40"></conversation-timeline>',
    );
    Object.assign(widget, { endpoint, fetch, conversation: 'c1' });
    await until(() => widget.status === 'streaming' && countPixels(widget, FAILURE) > 0);
    expect(spoken(widget)).to.equal('');
    oap.resume();
    await until(() => widget.status === 'ready');
    expect(spoken(widget)).to.include('In Subagent c39');
    expect(find(widget, '.scroller').scrollTop).to.be.above(500);
  });

  it('paints nothing while off screen or idle', async () => {
    const { clearRect } = CanvasRenderingContext2D.prototype;
    let paints = 0;
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
      paints++;
      clearRect.apply(this, box);
    };
    try {
      const widget = await show(withSubagents(3), '', '<div style="height: 5000px"></div>');
      expect([widget.status, paints]).to.eql(['ready', 0]);
      widget.previousSibling.remove();
      await until(() => paints > 0);
      // The first paint can bring a scroll bar, and so a new size and one more paint or two.
      for (let count = 0; count < 10; count++) await drawn(widget);
      expect(paints).to.be.below(5);
      paints = 0;
      for (let count = 0; count < 3; count++) await drawn(widget);
      expect(paints).to.equal(0);
    } finally {
      CanvasRenderingContext2D.prototype.clearRect = clearRect;
    }
  });

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in ${theme}`, async () => {
      await expect(await show(withSubagents(30), `theme="${theme}" step="s3" search="s1"`)).to.be.accessible();
    });
  }
});
