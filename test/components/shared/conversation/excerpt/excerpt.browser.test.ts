import { expect } from '@open-wc/testing';
import '../../../../../components/conversation-timeline/define.js';
import '../../../../../components/conversation-transcript/define.js';
import '../../../../../components/evidence-panel/define.js';
import { chatDocument, longDocument, tool } from '../../../../support/chat-document.js';
import { all, button, find, shadowText, textOf } from '../../../../support/dom.js';
import { keyOf, KEYS, leaksIn } from '../../../../support/secrets.js';
import { documentOf, START_MS, talk, urlOf } from '../../../../support/small-documents.js';
import { until } from '../../../../support/wait.js';
import { click, clickLabel, drawn, mount, settled } from '../../../../support/widgets.js';

const VIEWS = ['conversation-transcript', 'conversation-timeline', 'evidence-panel'];
const stepsIn = (transcript) => all(transcript, '[data-step]').map(({ dataset }) => dataset.step);
const noticeOf = (view) => find(view, '.excerpt-notice [role=status]')?.textContent;

async function show(attributes = '', content: unknown = chatDocument()) {
  const views = VIEWS.map((tag) => `<${tag}></${tag}>`).join('');
  const { scope, widgets } = await mount(`<oap-scope src="${urlOf(content)}" ${attributes}>${views}</oap-scope>`);
  await settled(scope);
  return { scope, widgets, transcript: widgets[0], timeline: widgets[1], panel: widgets[2] };
}

describe('an excerpt', () => {
  it('narrows every view, which says so and leads back', async () => {
    const { scope, widgets, transcript, timeline, panel } = await show('since="broken" until="edit" step="reply"');
    expect(stepsIn(transcript)).to.deep.equal(['broken', 'aside', 'edit']);
    expect(widgets.map(noticeOf)).to.deep.equal(Array(3).fill('Excerpt: 3 of 21 steps'));
    expect(shadowText(panel)).to.contain('outside the excerpt').and.not.contain('fixed');
    scope.firstElementChild.step = '';
    scope.firstElementChild.until = 'mcp';
    await settled(scope);
    const { fromMs, toMs } = timeline.visibleRange;
    expect([fromMs - START_MS, toMs - START_MS].map((ms) => Math.round(ms / 1000))).to.deep.equal([4, 7]);
    transcript.search = 'überlauf';
    await until(() => transcript.data.matches === 1, 'one of the two hits');
    await clickLabel(panel, 'Show all steps');
    await until(() => transcript.data.matches === 2, 'both hits');
    expect(widgets.map(noticeOf)).to.deep.equal([undefined, undefined, undefined]);
  });

  it('opens in the subagent that it starts in', async () => {
    const { transcript } = await show('since="helper-call" until="helper-tool"');
    expect(stepsIn(transcript)).to.deep.equal(['helper-call', 'helper-tool']);
    expect(shadowText(transcript)).not.to.contain('Check the parser');
  });

  it('shows no step, and gives no file, if an end is unknown', async () => {
    const { transcript } = await show('until="typo"');
    expect(stepsIn(transcript)).to.deep.equal([]);
    expect(shadowText(transcript)).to.contain('until="typo" is neither a step');
    expect([transcript.error.code, await transcript.toFile().catch(({ code }) => code)]).to.eql([
      'bad-input',
      'bad-input',
    ]);
    await clickLabel(transcript, 'Show all steps');
    await until(() => transcript.status === 'ready' && stepsIn(transcript).length > 0, 'the whole conversation');
  });

  it('is chosen from a step’s menu and on the timeline', async () => {
    const { scope, transcript, timeline } = await show();
    await click(transcript, '[data-step=aside] ~ .opens-menu');
    await clickLabel(transcript, 'Start the excerpt');
    timeline.step = 'reply';
    await settled(scope);
    await click(timeline, '.opens-menu');
    await clickLabel(timeline, 'End the excerpt');
    await settled(scope);
    expect([transcript.since, transcript.until, noticeOf(transcript)]).to.deep.equal([
      'aside',
      'reply',
      'Excerpt: 5 of 21 steps',
    ]);
    await click(timeline, button(timeline, 'Zoom in'));
    await click(timeline, '.opens-menu');
    await clickLabel(timeline, 'Keep only the time in view');
    expect(Date.parse(transcript.since)).to.be.within(START_MS + 5001, START_MS + 9000);
  });

  it('is shown before it is copied, and its file opens as an excerpt', async () => {
    const { scope, transcript } = await show('since="input-2" until="ask"');
    await click(transcript, button(transcript, 'Copy as Markdown'));
    const preview = await until(() => find(transcript, '[role=dialog] pre'));
    expect(preview.textContent).to.equal(await transcript.toMarkdown());
    expect(preview.textContent).to.contain('> Review it').and.not.contain('Fix the build');
    await clickLabel(transcript, 'Close');
    await until(() => !find(transcript, '[role=dialog]'));

    const file = await transcript.toFile();
    // A transcript below these views would be off screen, and draw no rows.
    scope.hidden = true;
    const saved = await show('', await file.text());
    expect(stepsIn(saved.transcript)).to.deep.equal(['input-2', 'ask']);
    expect(noticeOf(saved.transcript)).to.equal('Excerpt: 2 of 21 steps');
    expect(textOf(button(saved.timeline, 'Verification'))).to.equal('Not verified');
  });

  it('counts the secrets that were masked in it, and hands out none', async () => {
    const secret = keyOf(Object.keys(KEYS)[0]);
    const leaking = (id, row) => tool(id, row, { text: JSON.stringify({ command: `echo ${secret}` }), result: secret });
    const content = documentOf({ talks: [talk('t', [leaking('a', 1), leaking('b', 2)])] });
    const { transcript } = await show('since="b"', content);
    for (const action of ['Copy as Markdown', 'Save']) {
      await click(transcript, button(transcript, action));
      const dialog = await until(() => find(transcript, `[role=dialog][aria-label^="${action}"]:has(pre)`));
      expect(textOf(dialog)).to.contain('Secrets masked in these steps: 2.');
    }
    expect(leaksIn(secret)).to.have.length(1);
    expect(leaksIn((await transcript.toMarkdown()) + (await (await transcript.toFile()).text()))).to.deep.equal([]);
  });

  it('can be asked for before the conversation has arrived', async () => {
    const markup = `<evidence-panel src="${urlOf(chatDocument())}" since="reply" until="reply"></evidence-panel>`;
    const { widget } = await mount(markup, { isShown: () => true });
    expect(await widget.toMarkdown()).to.contain('> It is **fixed**.');
  });
});

describe('a quote', () => {
  it('is as tall as its rows, and leaves other views alone', async () => {
    const src = urlOf(longDocument({ talks: 40, tools: 3 }));
    const { widgets } = await mount(`
      <conversation-transcript quote src="${src}" since="input-1" until="input-1"></conversation-transcript>
      <conversation-transcript quote src="${src}" since="input-2" until="reply-12"></conversation-transcript>
      <conversation-timeline src="${src}"></conversation-timeline>`);
    const [short, long, timeline] = widgets;
    expect([stepsIn(short), timeline.since]).to.deep.equal([['input-1'], '']);
    expect(short.offsetHeight).to.be.within(80, 220);
    expect(long.offsetHeight).to.be.above(1500);
    const scrolls = (element) => element.scrollHeight > element.clientHeight + 1 && element.clientHeight > 30;
    expect(all(long, 'div').filter(scrolls)).to.deep.equal([]);
    await clickLabel(short, 'Show all steps');
    expect(stepsIn(short)[0]).to.equal('input-0');
    await clickLabel(short, 'Back to the excerpt');
    await drawn(short);
    expect(stepsIn(short)).to.deep.equal(['input-1']);
  });
});
