import { expect } from '@open-wc/testing';
import '../../../components/conversation-explorer/define.js';
import { CONVERSATIONS, STEPS } from '../../../demo/sample-oap/conversations/names.js';
import { chatDocument } from '../../support/chat-document.js';
import { sampleOap } from '../../support/sample-oap.js';
import { urlOf } from '../../support/small-documents.js';
import { expectInView, stepOf } from '../conversation-transcript/support.js';
import { all, deepAll, find } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, drawn, hasStatus, mount, press, settled } from '../../support/widgets.js';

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
    const explorer = await show({}, 'width: 1000px');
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
    all(list, '[role="option"]')
      .find((row) => row.textContent.includes('Fix double charges'))
      .click();
    await drawn(explorer);
    expect(visibleTags(explorer)).to.eql(VIEWS);
  });

  for (const [widthPx, tags] of [
    [320, VIEWS.slice(0, 2)],
    [900, VIEWS],
    [1334, ['conversation-list', ...VIEWS]],
  ]) {
    it(`fits ${widthPx} by 560 px with no overlap, and gives the transcript over half the height`, async () => {
      const explorer = await show({ conversation: CONVERSATIONS.showcase }, `width: ${widthPx}px; height: 560px`);
      expect(visibleTags(explorer)).to.eql(tags);
      const outer = explorer.getBoundingClientRect();
      const boxes = visible(explorer).map((part) => part.getBoundingClientRect());
      for (const [index, box] of boxes.entries()) {
        expect(box.right).to.be.at.most(outer.right);
        for (const other of boxes.slice(index + 1))
          expect(other.top >= box.bottom || other.left >= box.right).to.equal(true);
      }
      expect(boxes.at(-1).bottom).to.be.closeTo(outer.bottom, 1);
      expect(find(explorer, 'conversation-transcript').offsetHeight).to.be.above(280);
    });
  }

  it('resizes and collapses a pane by keyboard and by dragging', async () => {
    const explorer = await show({ src: urlOf(chatDocument()) }, 'width: 1000px');
    const [side, divider] = ['.side', '.divider.for-side'].map((selector) => find(explorer, selector));
    const drag = async (distancePx) => {
      for (const [type, clientX] of Object.entries({ down: 0, move: distancePx, up: distancePx }))
        divider.dispatchEvent(new PointerEvent(`pointer${type}`, { clientX }));
      await drawn(explorer);
    };
    press(divider, 'ArrowLeft');
    await drawn(explorer);
    expect([side.offsetWidth, divider.ariaValueNow]).to.eql([420, '42']);
    await drag(-80);
    expect(side.offsetWidth).to.equal(500);
    await drag(490);
    expect(visibleTags(explorer)).to.eql(VIEWS.slice(0, 2));
    await click(explorer, '.toggle.for-side');
    expect(side.offsetWidth).to.equal(500);
    press(find(explorer, '.divider.for-timeline'), 'Enter');
    await drawn(explorer);
    expect(visibleTags(explorer)).to.eql(VIEWS.slice(1));
    expect(explorer.shadowRoot.activeElement.ariaExpanded).to.equal('false');
  });

  it('says the title once, and goes to another conversation by the side list', async () => {
    const explorer = await show({ conversation: CONVERSATIONS.showcase, from: 'now-7d' });
    const list = find(explorer, 'conversation-list');
    const selected = await until(() => find(list, '[role=option][aria-selected=true]'));
    const { title } = find(explorer, 'conversation-transcript').data.summary;
    const holders = deepAll(explorer).filter((each) => !each.firstElementChild && each.textContent === title);
    expect(holders.filter((each) => each.checkVisibility())).to.have.members([
      selected.firstElementChild,
      find(explorer, '.title'),
    ]);
    const next = selected.nextElementSibling;
    for (const key of ['ArrowDown', 'Enter']) press(find(list, '[role=listbox]'), key);
    await drawn(list);
    expect(next.ariaSelected).to.equal('true');
    expect(next.title).to.include(explorer.conversation);
  });

  it('opens a dropped file, explains one that is no conversation, and leads back to the list', async () => {
    const explorer = await show({ conversation: CONVERSATIONS.showcase });
    async function drop(content, name) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      explorer.dispatchEvent(new DragEvent('drop', { dataTransfer }));
      await settled(explorer);
    }
    const json = new Blob([JSON.stringify(chatDocument())]);
    await drop(await new Response(json.stream().pipeThrough(new CompressionStream('gzip'))).blob(), 'chat.json.gz');
    expect(stepOf(find(explorer, 'conversation-transcript'), 'input').textContent).to.include('Fix the build');
    await drop('{"name": "other"}', 'package.json');
    expect(explorer.error.message).to.match(/^package.json is not a saved conversation/);
    expect(all(find(explorer, 'conversation-transcript'), '.failure button')).to.eql([]);
    expect(visibleTags(explorer)).to.eql(['conversation-list', 'conversation-transcript']);
    await click(explorer, find(find(explorer, 'conversation-list'), '[role=option]'));
    await settled(explorer);
    expect([explorer.status, explorer.src]).to.eql(['ready', '']);
  });

  it('leads to the cache rewrite and to the looping subagent in one click each', async () => {
    const explorer = await show({ conversation: CONVERSATIONS.cacheMiss }, 'width: 1000px; height: 560px');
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
      // The reader scrolls away, and clicks the selected step again.
      const scroller = find(transcript, '.scroller');
      scroller.scrollTop = scroller.scrollTop > 300 ? 0 : scroller.scrollHeight;
      await drawn(transcript);
      const away = scroller.scrollTop;
      await click(explorer, finding);
      expectInView(transcript, stepOf(transcript, step));
      expect(scroller.scrollTop).not.to.equal(away);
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
