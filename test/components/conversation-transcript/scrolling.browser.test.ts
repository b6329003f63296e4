import { expect, fixture, nextFrame } from '@open-wc/testing';
import { html } from 'lit';
import { RowList } from '../../../components/conversation-transcript/row-list.js';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { longDocument } from '../../support/chat-document.js';
import { sampleOap } from '../../support/sample-oap.js';
import { bytesOf } from '../../support/small-documents.js';
import { all, find, texts } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, drawn, press } from '../../support/widgets.js';
import { expectInView, set, show, stepOf, topOf } from './support.js';

const stored = (document) => storedFromDocument(bytesOf(document), { service: 'Agent', instance: 'a' });
const ADDRESS = { service: 'Agent', conversation: 'c1', conversationInstance: 'a' };

async function scrollBy(widget, distancePx) {
  find(widget, '.scroller').scrollTop += distancePx;
  await drawn(widget);
}

// The test runner fails a test on any error that reaches the window, "ResizeObserver loop" included.
describe('conversation-transcript: scrolling', () => {
  it('reveals far steps in a talk of 15,000 within one update, and leaves the page where it is', async () => {
    const widget = await show(longDocument({ talks: 1, tools: 15_000 }));
    widget.style.marginBlock = '700px 2000px';
    for (const id of ['tool-0-14000', 'tool-0-3', 'reply-0', 'tool-0-7500', 'tool-0-7530']) {
      widget.step = id;
      await widget.updateComplete;
      expectInView(widget, stepOf(widget, id));
      expect(all(widget, '*').length).to.be.below(2000);
    }
    expect(scrollY).to.equal(0);
  });

  it('moves rows by exactly the distance scrolled, also up into rows not yet measured', async () => {
    const widget = await show(longDocument({ talks: 300, tools: 3 }), { step: 'input-200' });
    for (let turn = 0; turn < 12; turn++) {
      const row = all(widget, '.row').find((each) => topOf(widget, each) >= 0);
      const topPx = topOf(widget, row);
      await scrollBy(widget, -250);
      expect(topOf(widget, row)).to.be.closeTo(topPx + 250, 1);
    }
    await scrollBy(widget, 1e9);
    expectInView(widget, stepOf(widget, 'reply-299'));
  });

  it('leaves the scrollbar alone while it is held, and stays put on its release', async () => {
    const widget = await show(longDocument({ talks: 300, tools: 3 }));
    const scroller = find(widget, '.scroller');
    const { scrollHeight } = scroller;
    scroller.dispatchEvent(new PointerEvent('pointerdown'));
    // A scroll by script ends at once, where a drag ends with its release.
    widget.shadowRoot.addEventListener('scrollend', (event) => event.stopPropagation(), true);
    await scrollBy(widget, 20_000);
    expect([scroller.scrollTop, scroller.scrollHeight]).to.eql([20_000, scrollHeight]);
    const row = all(widget, '.row').find((each) => topOf(widget, each) >= 0);
    const topPx = topOf(widget, row);
    scroller.dispatchEvent(new PointerEvent('pointerup'));
    expect(scroller.scrollHeight).not.to.equal(scrollHeight);
    expect(topOf(widget, row)).to.equal(topPx);
  });

  it('keeps the focus in the list when its row is scrolled away', async () => {
    const widget = await show(longDocument({ talks: 100, tools: 3 }));
    find(widget, '.head').focus();
    await scrollBy(widget, 9000);
    expect(stepOf(widget, 'input-0')).to.equal(undefined);
    press(widget, 'ArrowDown');
    expectInView(widget, widget.shadowRoot.activeElement.closest('.row'));
  });

  it('keeps its place through a change of width, being hidden, and a move in the page', async () => {
    const widget = await show(longDocument({ talks: 100, tools: 3 }), { step: 'input-50' });
    await scrollBy(widget, 120);
    for (const change of [{ width: '340px' }, { display: 'none' }, { display: '' }]) {
      Object.assign(widget.style, change);
      await drawn(widget);
      await drawn(widget);
    }
    expectInView(widget, stepOf(widget, 'input-50'));
    const topPx = topOf(widget, stepOf(widget, 'input-50'));
    widget.parentNode.append(widget);
    await set(widget, {});
    expect(topOf(widget, stepOf(widget, 'input-50'))).to.equal(topPx);
  });

  it('keeps scroll, folds and selection when a refresh replaces the document', async () => {
    const { endpoint, fetch, oap } = sampleOap({
      conversations: [stored(longDocument({ from: 10, talks: 60, tools: 4 }))],
    });
    const widget = await show(undefined, { endpoint, fetch, ...ADDRESS, step: 'tool-40-1' });
    await click(widget, all(widget, '.fold[aria-expanded="false"]').at(-1));
    await scrollBy(widget, 70);
    const seen = () => all(widget, '[data-step]').map((row) => [row.dataset.step, topOf(widget, row), row.className]);
    const inView = () => seen().filter(([, topPx]) => topPx >= 0 && topPx < 480);
    const [before, folds] = [inView(), all(widget, '.fold[aria-expanded="true"]').length];
    oap.putConversation(stored(longDocument({ talks: 80, tools: 4, head: { round: 2, digest: 'e' } })));
    widget.reload();
    await until(() => widget.data?.steps === 480);
    await drawn(widget);
    expect(inView()).to.eql(before);
    expect([folds, all(widget, '.fold[aria-expanded="true"]').length]).to.eql([2, 2]);
    expect(widget.step).to.equal('tool-40-1');
  });

  it('draws what has arrived, and reveals a pending step when it comes', async () => {
    const { endpoint, fetch, oap } = sampleOap({ conversations: [stored(longDocument({ talks: 200, tools: 4 }))] });
    oap.fault = { name: 'stalled', route: 'view', afterBytes: 30_000 };
    const widget = await fixture('<conversation-transcript></conversation-transcript>');
    Object.assign(widget, { endpoint, fetch, ...ADDRESS, step: 'tool-190-2' });
    await until(() => widget.status === 'streaming');
    expect(texts(widget, '.said .content-text')[0]).to.equal('Question 0');
    expect(find(widget, '.caveat')).to.equal(null);
    oap.resume();
    await set(widget, {});
    expectInView(widget, stepOf(widget, 'tool-190-2'));
  });

  it('reaches every row of a list that is taller than a browser can scroll', async () => {
    const scroller = await fixture(
      `<div style="height: 400px; overflow: auto; overflow-anchor: none"><div class="canvas" style="position: relative">
        <div class="rows" style="position: absolute"></div></div></div>`,
    );
    const list = new RowList(scroller, { drawn() {}, crash: (error) => expect.fail(error) });
    const topAt = (index) => list.elementAt(index).getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    const scrollTo = async (offsetPx) => {
      scroller.scrollTop = offsetPx;
      await nextFrame();
      await nextFrame();
    };
    // 40 million pixels in all.
    const keys = Array.from({ length: 200_000 }, (_, key) => key);
    const renderRow = (key) => html`<div style="height: 200px">${key}</div>`;
    list.show({ keys, estimatePx: () => 200, renderRow }, { index: 0, topPx: 0 });
    list.reveal(190_000);
    expect(topAt(190_000)).to.equal(100);
    await scrollTo(scroller.scrollTop - 250);
    expect(topAt(190_000)).to.equal(350);
    await scrollTo(1e9);
    expect(topAt(199_999)).to.equal(200);
    list.destroy();
  });
});
