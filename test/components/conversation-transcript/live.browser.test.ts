import { expect } from '@open-wc/testing';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { longDocument } from '../../support/chat-document.js';
import { find } from '../../support/dom.js';
import { sampleOap } from '../../support/sample-oap.js';
import { bytesOf } from '../../support/small-documents.js';
import { until } from '../../support/wait.js';
import { click, drawn } from '../../support/widgets.js';
import { expectInView, show, stepOf } from './support.js';

/** Each talk is an input, nine calls and a reply: eleven steps. */
const stored = (talks) =>
  storedFromDocument(bytesOf(longDocument({ talks, tools: 9 })), { service: 'Agent', instance: 'a' });
const offer = (widget) => find(widget, '.new-steps').textContent.trim();

async function showLive() {
  const { endpoint, fetch, oap } = sampleOap({ conversations: [stored(30)] });
  const address = { service: 'Agent', conversation: 'c1', conversationInstance: 'a' };
  const widget = await show(undefined, { endpoint, fetch, ...address });
  async function growTo(talks) {
    oap.putConversation(stored(talks));
    widget.reload();
    await until(() => widget.data?.steps === talks * 11 && widget.status === 'ready');
    await drawn(widget);
  }
  return { widget, growTo, scroller: find(widget, '.scroller') };
}

describe('conversation-transcript: a conversation that grows', () => {
  it('offers the new steps to a reader further up, and then follows them', async () => {
    const { widget, growTo, scroller } = await showLive();
    expect(offer(widget)).to.equal('');
    await growTo(31);
    await growTo(34);
    expect([offer(widget), scroller.scrollTop]).to.eql(['44 new steps', 0]);
    await click(widget, '.new-steps button');
    expectInView(widget, stepOf(widget, 'reply-33'));
    await growTo(50);
    expectInView(widget, stepOf(widget, 'reply-49'));
    expect(offer(widget)).to.equal('');
  });

  it('withdraws the offer once the reader has scrolled to the end', async () => {
    const { widget, growTo, scroller } = await showLive();
    await growTo(31);
    expect(offer(widget)).to.equal('11 new steps');
    scroller.scrollTop = scroller.scrollHeight;
    await until(() => offer(widget) === '');
  });
});
