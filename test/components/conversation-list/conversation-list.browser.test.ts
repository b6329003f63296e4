import { expect } from '@open-wc/testing';
import '../../../components/conversation-list/define.js';
import { HOUR_MS, NOW_MS, showCharts } from '../../support/charts.js';
import {
  activeCell,
  cells,
  downloadCsv,
  drawnRows,
  enter,
  expectAccessible,
  header,
  listed,
  pressKeys,
  rowNamed,
} from '../../support/lists.js';
import { withoutYear } from '../../support/dates.js';
import { button, find, texts } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, loaded, settled } from '../../support/widgets.js';

const hours = (from, to) => ({ from: NOW_MS - from * HOUR_MS, to: NOW_MS - to * HOUR_MS });
const TITLE = '+Fix "a,b" & <i>修复</i>';
const counts = { talks: 3, llmCalls: 1200, subagents: 0, bashRuns: 4, changes: 2, linesAdded: 30, linesRemoved: 5 };
const conversations = [
  listed('id/1+1', { title: TITLE, ...hours(10, 1), ...counts, unresolved: 1 }),
  listed('untitled', { title: null, instance: 'b', ...hours(5, 4.5) }),
  listed('early', hours(9, 8)),
  listed('old', hours(40, 24.5)),
];
const show = (attributes = '', options = {}) =>
  showCharts(`<conversation-list time-zone="utc" ${attributes}></conversation-list>`, { conversations, ...options });
const ids = ({ data }) => data.rows.map(({ conversation }) => conversation);
const [TITLE_FIELD, ID_FIELD] = ['title', 'id'].map((name) => `[aria-label="Filter by ${name}"]`);

describe('conversation-list', () => {
  it('shows the newest first, with a dash for what was not reported, in three requests', async () => {
    const { widget, requests } = await show();
    expect(drawnRows(widget).map((row) => cells(row).map(withoutYear))).to.eql([
      [TITLE, 'Sep 26, 11:20', 'a', '9h', '3', '1,200', '0', '4', '2', '+30 −5', '1'],
      ['untitled', 'Sep 26, 07:50', 'b', '30m', '1', '–', '–', '–', '–', '–', '0'],
      ['early', 'Sep 26, 04:20', 'a', '1h', '1', '–', '–', '–', '–', '–', '0'],
    ]);
    expect(widget.data.rows[0]).to.include({ ...conversations[0].row, serviceInstanceName: 'a' });
    expect(texts(widget, '.notes')[0]).to.include('they need the widgets’ gateway');
    expect(widget.data.rows[0]).to.include({ tokens: null, costUsd: null, failedTools: null });
    expect(requests).to.have.length(3);
  });

  it('keeps what overlaps the range, though it went on after it', async () => {
    const { widget, scope } = await show();
    Object.assign(scope, hours(7, 5));
    await loaded(widget);
    expect(ids(widget)).to.eql(['id/1+1']);
    Object.assign(scope, hours(8, 4.9));
    await loaded(widget);
    expect(ids(widget)).to.eql(['id/1+1', 'untitled', 'early']);
    Object.assign(scope, hours(20, 11));
    await loaded(widget);
    expect(widget.status).to.equal('empty');
  });

  it('filters by title, id and runtime, and follows `instance`', async () => {
    const { widget, requests } = await show();
    await enter(widget, TITLE_FIELD, ' "A,  fix ');
    expect(ids(widget)).to.eql(['id/1+1']);
    expect(requests).to.have.length(3);
    await enter(widget, TITLE_FIELD, '');
    await enter(widget, 'select', 'a');
    expect(ids(widget)).to.eql(['id/1+1', 'early']);
    await enter(widget, ID_FIELD, 'EAR ');
    expect(ids(widget)).to.eql(['early']);
    expect(texts(widget, '.notes')[0]).to.include('Showing 1 of 3.');
    await enter(widget, ID_FIELD, '');
    widget.instance = 'b';
    await loaded(widget);
    expect(ids(widget)).to.eql(['untitled']);
  });

  it('selects a conversation with its sender, unless the host prevents it', async () => {
    const ofTwoSenders = [listed('one', { title: 'of a' }), listed('two', { title: 'of b', instance: 'b' })];
    const { widget, scope } = await show('', { conversations: ofTwoSenders });
    await click(widget, rowNamed(widget, 'of b'));
    expect([scope.conversation, scope.conversationInstance, scope.instance]).to.eql(['two', 'b', '']);
    scope.addEventListener('oap-select', (event) => event.preventDefault());
    await click(widget, rowNamed(widget, 'of a'));
    expect(['of a', 'of b'].map((title) => rowNamed(widget, title).ariaSelected)).to.eql(['false', 'true']);
  });

  it('opens a pasted id whatever the range, also where the range is empty', async () => {
    const { widget, scope } = await show('from="now-20h" to="now-11h"');
    await enter(widget, ID_FIELD, ' old ');
    await until(() => scope.conversation === 'old');
    expect(texts(widget, '.notes')[0]).to.include('outside the range');
    await enter(widget, ID_FIELD, 'nowhere');
    expect(texts(widget, '.message')[0]).to.include('No conversation has this id');
  });

  it('offers a wider range in place of an empty one', async () => {
    const { widget } = await show('', { conversations: [conversations[3]] });
    await click(widget, button(widget, 'Show the last 7 days'));
    await loaded(widget);
    expect(ids(widget)).to.eql(['old']);
  });

  it('finds a runtime’s copy of a conversation that OAP lists under another', async () => {
    const copies = [listed('shared', { round: 5 }), listed('shared', { instance: 'b', round: 2 })];
    const { widget } = await show('', { conversations: copies });
    await enter(widget, 'select', 'b');
    expect(widget.data.rows.map((row) => [row.serviceInstanceName, row.round])).to.eql([['b', 2]]);
  });

  it('never cuts a span short', async () => {
    const spans = [630_000, 3_538_000, 86_280_000, 40 * 86_280_000];
    const rows = spans.map((spanMs) => listed(`c${spanMs}`, { from: NOW_MS - 1000 - spanMs, to: NOW_MS - 1000 }));
    for (const lang of ['en', 'de', 'ja']) {
      const { widget } = await show(`lang="${lang}" style="width: 360px"`, { conversations: rows });
      await settled(widget);
      const cut = drawnRows(widget).filter(({ children: [, , , span] }) => span.scrollWidth > span.clientWidth);
      expect(cut.map(cells)).to.eql([]);
    }
  });

  it('sorts and saves', async () => {
    const { widget } = await show();
    await click(widget, header(widget, 'Span'));
    expect((await downloadCsv(widget)).lines.slice(1, 3)).to.eql([
      `"id/1+1","'+Fix ""a,b"" & <i>修复</i>","a",3,1,1200,0,4,2,30,5,1,"2026-09-26T02:20:30.000Z","2026-09-26T11:20:30.000Z",32400000`,
      '"early","early","a",1,1,,,,,,,0,"2026-09-26T03:20:30.000Z","2026-09-26T04:20:30.000Z",3600000',
    ]);
  });

  it('reads on when newer rounds crowd out the range', async () => {
    const newer = Array.from({ length: 20 }, (_, n) => listed(`n${n}`, { round: 1000, ...hours(n + 1, n) }));
    const { widget } = await show('from="now-2d" to="now-23h"', { conversations: [...newer, conversations[3]] });
    expect(ids(widget)).to.eql(['old']);
  });

  it('warns when one conversation used up the limit, and still finds another by its id', async () => {
    const busy = listed('busy', { round: 12_000, ...hours(0.5, 0) });
    const { widget } = await show('', { conversations: [busy, conversations[2]] });
    expect(ids(widget)).to.eql(['busy']);
    expect(texts(widget, '.notes')[0]).to.include('probably incomplete');
    await expectAccessible(widget);
    await enter(widget, ID_FIELD, ' early ');
    expect(ids(widget)).to.eql(['early']);
  });

  it('keeps 10,000 rows out of the DOM, and reaches each by scrolling, keys and selection', async () => {
    const many = Array.from({ length: 10_000 }, (_, n) => listed(`c${n}`, hours(23, (n + 1) / 1000)));
    const { widget, scope } = await show('', { conversations: many });
    const grid = find(widget, '[role=grid]');
    const isInView = (element) => {
      const [box, view] = [element, grid].map((each) => each.getBoundingClientRect());
      return box.top >= view.top + box.height - 2 && box.bottom <= view.bottom + 1;
    };
    expect(grid.ariaRowCount).to.equal('10001');
    grid.scrollTop = 5000 * drawnRows(widget)[0].offsetHeight;
    await until(() => rowNamed(widget, 'c5000'));
    expect(isInView(rowNamed(widget, 'c5000'))).to.equal(true);
    expect(activeCell(widget).textContent.trim()).to.equal('c0');
    await pressKeys(widget, 'End', 'ArrowUp', 'Enter');
    expect(scope.conversation).to.equal('c9998');
    expect(isInView(activeCell(widget))).to.equal(true);
    scope.conversation = 'c777';
    await until(() => rowNamed(widget, 'c777')?.ariaSelected === 'true');
    expect(isInView(rowNamed(widget, 'c777'))).to.equal(true);
    expect(drawnRows(widget).length).to.be.below(40);
    expect(scrollY).to.equal(0);
    await enter(widget, TITLE_FIELD, 'c1');
    expect(isInView(rowNamed(widget, 'c1'))).to.equal(true);
  });

  it('keeps the keyboard on its row when a newer conversation arrives', async () => {
    const { widget, oap } = await show();
    await pressKeys(widget, 'ArrowDown');
    oap.putConversation(listed('new'));
    widget.reload();
    await loaded(widget);
    expect([ids(widget)[0], activeCell(widget).textContent.trim()]).to.eql(['new', 'untitled']);
  });

  it('names a switched-off module', async () => {
    expect((await show('', { conversationModule: false })).widget.error.code).to.equal('conversations-off');
  });

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in ${theme}`, async () => {
      const { widget } = await show(`theme="${theme}" conversation="id/1+1"`);
      await expectAccessible(widget);
    });
  }
});
