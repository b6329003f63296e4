import { expect } from '@open-wc/testing';
import { CONVERSATIONS, STEPS } from '../../../demo/sample-oap/conversations/names.js';
import { chatDocument } from '../../support/chat-document.js';
import { documentOf, step, talk } from '../../support/small-documents.js';
import { withoutYear } from '../../support/dates.js';
import { all, find, textOf, texts } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, drawn, press } from '../../support/widgets.js';
import { expectInView, set, show, stepOf } from './support.js';

const SHOWCASE = { endpoint: '/oap', service: 'Claude Code', conversation: CONVERSATIONS.showcase };
const replyOf = (text) => show(documentOf({ talks: [talk('t', [step('message.assistant', 'a', 1, { text })])] }));

describe('conversation-transcript: reading', () => {
  it('shows input, folded work and reply, with each speaker named truly', async () => {
    const widget = await show(chatDocument());
    const speakers = all(widget, '.speech').map((row) =>
      ['.name', '.said'].map((part) => textOf(row.querySelector(part))),
    );
    expect(speakers).to.eql([
      ['User', 'Fix the build'],
      ['User', 'And the docs'],
      ['Agent', 'It is fixed.'],
      ['User', 'Review it'],
      ['Message from the client', 'Connection lost'],
    ]);
    expect(texts(widget, '.fold')[0]).to.equal('4 steps Bash 1 failed 2s');
    expect(textOf(stepOf(widget, 'reset'))).to.equal('Context reset 09:00:08');
    expect(texts(widget, '.talk').map(withoutYear)).to.eql([
      'Jan 5, 09:00 420 tokens + 5K cached',
      'Jan 5, 09:00 77 tokens + 0 cached',
    ]);
    expect(stepOf(widget, 'injected')).to.equal(undefined);
    await click(widget, '.fold');
    expect(textOf(stepOf(widget, 'injected'))).to.match(/^Injected context be brief/);
  });

  it('believes a record flagged as injected or synthetic over its kind', async () => {
    const steps = [
      step('message.external', 'a', 1, { text: 'one', flags: ['injected'] }),
      step('message.assistant', 'b', 2, { text: 'two', flags: ['synthetic'] }),
    ];
    const widget = await show(documentOf({ talks: [talk('t', steps)] }));
    expect(texts(widget, '.row .name')).to.eql(['Injected context', 'Message from the client']);
  });

  it('opens tools to fields, colours and diffs, and names MCP calls', async () => {
    const widget = await show(chatDocument(), { step: 'broken' });
    expect(texts(widget, '.selected :is(.badge, dt, dd, .ansi-red)')).to.eql([
      'Failed',
      'command',
      'run broken',
      'Überlauf',
    ]);
    await set(widget, { step: 'edit' });
    expect(texts(widget, '.diff-row')).to.eql(['- x', '+ y']);
    expect(all(widget, '.details')).to.have.length(1);
    expect(textOf(stepOf(widget, 'mcp'))).to.equal('My Docs/find run mcp Returned 1.5s');
  });

  it('selects what is clicked, unless the host prevents it', async () => {
    const widget = await show(chatDocument());
    const picks = [];
    widget.addEventListener('oap-select', ({ detail }) => picks.push(detail));
    await click(widget, stepOf(widget, 'reply').querySelector('.said'));
    widget.addEventListener('oap-select', (event) => event.preventDefault());
    await click(widget, stepOf(widget, 'input').querySelector('.head'));
    expect(picks).to.eql([{ step: 'reply' }, { step: 'input' }]);
    expect(all(widget, '.selected').map(({ dataset }) => dataset.step)).to.eql(['reply']);
  });

  it('builds Markdown with only web links, and no images or raw HTML', async () => {
    const widget = await replyOf(
      '# Plan\n\n- [x] a &amp; `b`\n\n| k |\n|--:|\n| 1 |\n\n[web](https://example.com/) [bad](javascript:x) ' +
        '![pic](https://example.com/p.png) <b>raw</b>\n\n<script>1</script>\n\n```\n<i>code</i>\n```',
    );
    expect(texts(widget, '.markdown :is(.title, li, td, .box)')).to.eql(['Plan', '☑ a &amp; b', '1', '<i>code</i>']);
    expect(all(widget, 'a').map(({ href }) => href)).to.eql(['https://example.com/', 'https://example.com/p.png']);
    expect(find(widget, 'a').rel).to.contain('noreferrer');
    expect(all(widget, 'img, b, i, script')).to.eql([]);
    expect(textOf(find(widget, '.markdown'))).to.contain('[bad](javascript:x) [pic] <b>raw</b> <script>1</script>');
  });

  it('goes into a subagent and back to the same place', async () => {
    const widget = await show(chatDocument(), { step: 'ask' });
    const { scrollTop } = find(widget, '.scroller');
    expect(texts(widget, '.stream-link')[0]).to.equal('Helper 4 steps 77 tokens + 0 cached 1 failed');
    await click(widget, '.stream-link');
    expect(texts(widget, '.place bdi, .opening dd, .speech .said')).to.eql(['Helper', 'Check the parser', 'All clear']);
    await click(widget, '.back');
    expect(find(widget, '.place')).to.equal(null);
    expect(scrollTop).to.be.above(0);
    expect(find(widget, '.scroller').scrollTop).to.equal(scrollTop);
    expect(stepOf(widget, 'ask').contains(widget.shadowRoot.activeElement)).to.equal(true);
  });

  it('offers every candidate opener, and reaches a stream that has none', async () => {
    const widget = await show(chatDocument(), { step: 'twin-output' });
    expect(texts(widget, '.opener .muted')).to.eql(['First guess', 'Second guess']);
    await click(widget, all(widget, '.opener')[1]);
    expectInView(widget, stepOf(widget, 'maybe-2'));
    await click(widget, '.subagents');
    expect(texts(widget, '.badge.warning')).to.eql(['Opener uncertain', 'No known opener']);
    await click(widget, all(widget, '.stream-link')[2]);
    expect(texts(widget, '.said')).to.eql(['Stray done']);
  });

  it('says when part of the conversation, or the selected step, is missing', async () => {
    const widget = await show({ ...chatDocument(), summary: { state: 'incomplete' } }, { step: 'nowhere' });
    expect(texts(widget, '.caveat')).to.eql([
      'Some of this conversation is missing from OAP.',
      'The selected step is not in this conversation.',
    ]);
  });

  it('says that a preview is clipped, and shows the full text in one click', async () => {
    const widget = await show(undefined, { ...SHOWCASE, step: STEPS.showcase.failedTest });
    const preview = find(widget, '.selected .box').textContent.trim();
    expect(textOf(find(widget, '.selected .note'))).to.match(/^Clipped/);
    await click(widget, '.selected .note button');
    await until(() => find(widget, '.full'));
    const whole = find(widget, '.full').textContent.trim();
    expect(whole.length).to.be.above(preview.length);
    expect(whole.slice(0, 500)).to.equal(preview.slice(0, 500));
  });

  it('moves by arrow keys, and has one row in the tab order', async () => {
    const widget = await show(chatDocument());
    stepOf(widget, 'input').querySelector('.head').focus();
    const focused = () => textOf(widget.shadowRoot.activeElement);
    expect(press(widget, 'ArrowDown')).to.equal(false);
    press(widget, 'ArrowRight');
    await drawn(widget);
    press(widget, 'ArrowDown');
    expect(focused()).to.match(/^Injected context/);
    const rowOf = (control) => control.closest('.row');
    expect([...new Set(all(widget, '.rows [tabindex="0"]').map(rowOf))]).to.eql([
      rowOf(widget.shadowRoot.activeElement),
    ]);
    press(widget, 'End');
    expect(focused()).to.match(/^Message from the client/);
    expectInView(widget, widget.shadowRoot.activeElement);
    expect(press(widget, 'k')).to.equal(true);
  });

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in the ${theme} theme, and fits 320 px`, async () => {
      const widget = await show(undefined, { ...SHOWCASE, theme });
      widget.style.cssText = 'width: 320px; height: 850px';
      const states = [
        {},
        { step: STEPS.showcase.failedTest, search: 'test' },
        { step: STEPS.showcase.edit },
        { search: '', only: 'failures' },
      ];
      for (const inputs of states) {
        await set(widget, inputs);
        await expect(widget).to.be.accessible();
        const scroller = find(widget, '.scroller');
        expect(scroller.scrollWidth).to.equal(scroller.clientWidth);
      }
      for (const control of ['.subagents', '.stream-link']) {
        await click(widget, control);
        await expect(widget).to.be.accessible();
      }
    });
  }
});

describe('conversation-transcript: search', () => {
  async function type(widget, text) {
    const input = find(widget, 'input');
    input.focus();
    input.value = text;
    input.dispatchEvent(new Event('input'));
    await set(widget, {});
  }

  it('finds folded steps of every stream in any case, and steps through them', async () => {
    const widget = await show(chatDocument());
    await type(widget, 'ÜBERLAUF');
    expect(texts(widget, '.count, #coverage, .badge.hit')).to.eql([
      '2 matches',
      'Search covers the 2,000-byte previews, not full texts.',
      '1 found',
    ]);
    const visited = [];
    for (const shiftKey of [false, false, false, true]) {
      press(widget, 'Enter', { shiftKey });
      await drawn(widget);
      expectInView(widget, find(widget, 'mark'));
      visited.push([widget.step, ...texts(widget, '.count, mark')]);
    }
    const [first, second] = [
      ['broken', '1 of 2', 'Überlauf'],
      ['helper-tool', '2 of 2', 'überlauf'],
    ];
    expect(visited).to.eql([first, second, first, second]);
    expect(widget.shadowRoot.activeElement).to.equal(find(widget, 'input'));
    press(widget, 'Escape');
    expect(widget.search).to.equal('');
  });

  it('scrolls to a hit at the end of a step that is taller than the list', async () => {
    const widget = await replyOf(`${'line\n\n'.repeat(100)}needle`);
    await type(widget, 'needle');
    await click(widget, '.next');
    expectInView(widget, find(widget, 'mark'));
  });

  it('keeps only what the filter asks for, and the selected step', async () => {
    const widget = await show(chatDocument());
    const shown = () => all(widget, '[data-step]').map(({ dataset }) => dataset.step);
    Object.assign(find(widget, 'select'), { value: 'failures' }).dispatchEvent(new Event('change'));
    await set(widget, {});
    expect(shown()).to.eql(['broken', 'made-up', 'helper-tool']);
    await set(widget, { search: 'again' });
    expect(texts(widget, '.excerpt')).to.eql(['überlauf again']);
    await set(widget, { step: 'reply' });
    expect(shown()).to.eql(['reply', 'helper-tool']);
    await set(widget, { step: '', search: 'nothing like it' });
    expect(texts(widget, '.count, .no-rows')).to.eql(['No matches', 'No steps to show.']);
    await set(widget, { search: '', only: '' });
    expect(find(widget, 'select').value).to.equal('');
    expect(shown()).to.include('input');
  });
});
