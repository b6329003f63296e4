import { expect } from '@open-wc/testing';
import '../../../components/conversation-explorer/define.js';
import { CONVERSATIONS, STEPS } from '../../../demo/sample-oap/conversations/names.js';
import { chatDocument } from '../../support/chat-document.js';
import { sampleOap } from '../../support/sample-oap.js';
import { urlOf } from '../../support/small-documents.js';
import { expectInView, stepOf } from '../conversation-transcript/support.js';
import { all, find } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, drawn, hasStatus, mount } from '../../support/widgets.js';

const VIEWS = ['conversation-timeline', 'conversation-transcript', 'conversation-insights'];
const backend = sampleOap();

async function show(inputs = {}, style = 'width: 1200px') {
  const { widget: explorer } = await mount(`<conversation-explorer style="${style}"></conversation-explorer>`, {
    inputs: { endpoint: backend.endpoint, fetch: backend.fetch, service: 'Claude Code', ...inputs },
    isShown: hasStatus('ready', 'error'),
  });
  await drawn(explorer);
  return explorer;
}

const visible = (explorer) => all(explorer, '*').filter((part) => 'status' in part && part.checkVisibility());
const visibleTags = (explorer) => visible(explorer).map(({ localName }) => localName);
const downloads = () => backend.requests.filter(({ route }) => route === 'view').length;

describe('conversation-explorer', () => {
  afterEach(() => (backend.oap.fault = undefined));

  it('starts with the list, opens a picked conversation, and leads back', async () => {
    const explorer = await show();
    expect(visibleTags(explorer)).to.eql(['conversation-list']);
    const statuses = [];
    explorer.addEventListener('oap-status', ({ detail }) => statuses.push(detail.status));
    const list = find(explorer, 'conversation-list');
    all(list, '[role="row"], tr')
      .find((row) => row.textContent.includes('Fix double charges'))
      .click();
    expect([explorer.conversation, explorer.status]).to.eql([CONVERSATIONS.showcase, 'loading']);
    await until(() => statuses.includes('ready'));
    expect(statuses.filter((status) => status !== 'streaming')).to.eql(['loading', 'ready']);
    expect(visibleTags(explorer)).to.eql(VIEWS);
    await click(explorer, '.switch');
    expect(visibleTags(explorer)).to.eql(['conversation-list']);
    all(list, '[role="row"], tr')
      .find((row) => row.textContent.includes('Fix double charges'))
      .click();
    await drawn(explorer);
    expect(visibleTags(explorer)).to.eql(VIEWS);
  });

  for (const widthPx of [320, 480, 900, 1500]) {
    it(`fits ${widthPx} px with no overlap, and fills a given height`, async () => {
      const explorer = await show({ conversation: CONVERSATIONS.showcase }, `width: ${widthPx}px; height: 1400px`);
      expect(visibleTags(explorer)).to.eql(widthPx === 1500 ? ['conversation-list', ...VIEWS] : VIEWS);
      const outer = explorer.getBoundingClientRect();
      const boxes = visible(explorer).map((part) => part.getBoundingClientRect());
      for (const [index, box] of boxes.entries()) {
        expect(box.width).to.be.at.least(320);
        expect(box.right).to.be.at.most(outer.right);
        for (const other of boxes.slice(index + 1))
          expect(other.top >= box.bottom || other.left >= box.right).to.equal(true);
      }
      expect(boxes.at(-1).bottom).to.be.closeTo(outer.bottom, 1);
    });
  }

  it('leads to the cache rewrite and to the looping subagent in one click each', async () => {
    const explorer = await show({ conversation: CONVERSATIONS.cacheMiss }, 'width: 1200px; height: 880px');
    const [transcript, insights] = ['conversation-transcript', 'conversation-insights'].map((tag) =>
      find(explorer, tag),
    );
    for (const [words, step] of [
      [/cache/i, STEPS.cacheMiss.rewrite],
      [/loop|in a row/i, STEPS.cacheMiss.loopStart],
    ]) {
      const finding = all(insights, '.findings button').find(({ textContent }) => words.test(textContent));
      expect(finding.getBoundingClientRect().bottom).to.be.below(insights.getBoundingClientRect().bottom);
      await click(explorer, finding);
      expectInView(transcript, stepOf(transcript, step));
      expect(visibleTags(explorer)).to.eql(VIEWS);
    }
  });

  it('shows the evidence of a step picked elsewhere, on the given tab', async () => {
    const explorer = await show({ src: urlOf(chatDocument()), tab: 'details' });
    expect(all(explorer, 'conversation-list, .switch')).to.eql([]);
    await click(explorer, find(find(explorer, 'conversation-transcript'), '.speech .head'));
    const panel = visible(explorer).at(-1);
    expect([panel.localName, panel.step, panel.tab, explorer.step]).to.eql([
      'evidence-panel',
      'input',
      'details',
      'input',
    ]);
    await click(explorer, find(panel, '#tab-evidence'));
    expect(explorer.tab).to.equal('evidence');
  });

  it('reports a failed download, and reloads with one request', async () => {
    backend.oap.fault = { name: '403', route: 'view' };
    const explorer = await show({ conversation: CONVERSATIONS.kiro, service: 'Kiro' });
    expect(explorer.error.message).to.equal(find(explorer, 'conversation-transcript').error.message);
    backend.oap.fault = undefined;
    for (let round = 0; round < 2; round++) {
      const before = downloads();
      explorer.reload();
      await until(() => downloads() > before && explorer.status === 'ready');
      await drawn(explorer);
      expect(downloads()).to.equal(before + 1);
    }
  });

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in the ${theme} theme`, async () => {
      const explorer = await show({ conversation: CONVERSATIONS.showcase, theme });
      await expect(explorer).to.be.accessible();
    });
  }
});
