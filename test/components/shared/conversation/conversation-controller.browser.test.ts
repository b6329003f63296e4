import { expect, fixture } from '@open-wc/testing';
import { html } from 'lit';
import { renderFrame } from '../../../../components/shared/base/frame.js';
import { register } from '../../../../components/shared/base/register.js';
import { Widget } from '../../../../components/shared/base/widget.js';
import { ConversationController } from '../../../../components/shared/conversation/conversation-controller.js';
import { SearchController } from '../../../../components/shared/conversation/search-controller.js';
import { storedFromDocument } from '../../../../demo/sample-oap/conversations/index.js';
import { sampleOap } from '../../../support/sample-oap.js';
import { bytesOf, documentOf, step, talk } from '../../../support/small-documents.js';
import { until } from '../../../support/wait.js';
import { reaches } from '../../../support/widgets.js';

const SENDER = { service: 'agent', instance: 'laptop' };

/** Every second step holds the word "even". */
function stored(id, count) {
  const steps = Array.from({ length: count }, (_, index) =>
    step('tool', `s${index}`, index, { text: index % 2 ? 'odd' : 'even' }),
  );
  return storedFromDocument(bytesOf(documentOf({ conversation: id, talks: [talk('t', steps)] })), SENDER);
}

/** Shows the conversations in `ids` side by side, and searches both for `word`. */
class ProbePair extends Widget {
  ids = [];
  word = '';
  sides = [0, 1].map((side) => {
    const source = () => (this.ids[side] ? { ...SENDER, conversation: this.ids[side], coldStage: false } : undefined);
    const opened = new ConversationController(this, { source });
    return { opened, searching: new SearchController(this, opened, () => ({ search: this.word })) };
  });
  defaultHeading = () => 'Pair';
  readData = () => this.sides.map(({ opened }) => opened.result?.conversation.stepCount ?? null);
  render() {
    return renderFrame(this, { content: html`<output>${this.readData().join(' / ')}</output>` });
  }
  set(values) {
    Object.assign(this, values).requestUpdate();
  }
}
register('probe-pair', ProbePair);

async function showPair(ids) {
  const { endpoint, fetch, requests } = sampleOap({ conversations: [stored('a', 4), stored('b', 7), stored('c', 10)] });
  const pair = await fixture(html`<probe-pair .endpoint=${endpoint} .fetch=${fetch} .ids=${ids}></probe-pair>`);
  return { pair, downloads: () => requests.filter(({ route }) => route === 'view').length };
}

describe('an element with two conversation controllers', () => {
  it('holds two conversations, and changes one without touching the other', async () => {
    const { pair, downloads } = await showPair(['a', 'b']);
    await reaches(pair, 'ready');
    expect([pair.shadowRoot.querySelector('output').textContent, downloads()]).to.deep.equal(['4 / 7', 2]);

    pair.set({ ids: ['a', 'c'] });
    await reaches(pair, 'ready');
    expect([pair.data, downloads()]).to.deep.equal([[4, 10], 3]);

    pair.reload();
    await reaches(pair, 'ready');
    expect([pair.data, downloads()]).to.deep.equal([[4, 10], 5]);
  });

  it('holds none, and then the same one twice with one download', async () => {
    const { pair, downloads } = await showPair([]);
    await reaches(pair, 'idle');
    expect([pair.data, downloads()]).to.deep.equal([[null, null], 0]);

    pair.set({ ids: ['b', 'b'] });
    await reaches(pair, 'ready');
    expect([pair.data, downloads()]).to.deep.equal([[7, 7], 1]);
  });

  it('keeps one when the other fails', async () => {
    const { pair } = await showPair(['a', 'missing']);
    await reaches(pair, 'error');
    expect([pair.error.code, pair.data]).to.deep.equal(['unknown-conversation', [4, null]]);
  });

  it('searches each, starting at an update and not when the matches are read', async () => {
    const { pair } = await showPair(['a', 'b']);
    await reaches(pair, 'ready');
    const matches = () => pair.sides.map(({ searching }) => searching.matches);

    pair.set({ word: 'even' });
    expect(matches()).to.deep.equal([undefined, undefined]);
    await until(() => matches().every((each) => each?.done));
    expect(matches().map(({ count }) => count)).to.deep.equal([2, 4]);

    pair.set({ word: 'odd' });
    expect(matches(), 'the old matches').to.deep.equal([undefined, undefined]);
  });
});
