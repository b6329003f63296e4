import { expect } from '@open-wc/testing';
import { tool } from '../../support/chat-document.js';
import { all, find } from '../../support/dom.js';
import { documentOf, talk, urlOf } from '../../support/small-documents.js';
import { until } from '../../support/wait.js';
import { panelText, set, showPanel, shows } from './support.js';

const button = (panel, label) => until(() => all(panel, 'button').find((one) => one.textContent.trim() === label));
const shownText = (panel) => find(panel, '.evidence .content-text')?.textContent ?? '';

describe('the evidence panel, with large inputs', () => {
  it('previews a saved result of megabytes, and shows all of it in parts', async () => {
    const result = Array.from({ length: 4500 }, (_, line) => `${line} ${'word '.repeat(200)}\n`).join('');
    const refs = [1, 2].map((row) => ({ seq: 1, row }));
    const src = urlOf(documentOf({ talks: [talk('t', [tool('big', 1, { result, refs })])] }));
    const panel = await showPanel({ src, step: 'big', position: 2, secrets: 'show' });
    expect(panelText(panel, '.note')).to.include('Clipped').and.not.to.include('needs OAP');
    expect(shownText(panel).length).to.be.within(32_700, 32_768);
    (await button(panel, 'Full text')).click();
    (await button(panel, 'Next part')).click();
    await until(() => panelText(panel, '.note').includes('Part 2 of 2') && shownText(panel).includes('4499 word'));
    const second = shownText(panel);
    (await button(panel, 'Previous part')).click();
    await until(() => shownText(panel) + second === result, 'both parts make the result');
  });

  it('counts all of a step’s many records, and draws a long diff to its end', async () => {
    const lines = Array.from({ length: 10_500 }, (_, line) => `+line ${line}`);
    const workspace_changes = Array.from({ length: 1200 }, (_, number) => ({
      step: 'big',
      changes: [{ path: `${number}.ts`, hunks: number === 0 ? [{ new_start: 1, lines }] : [] }],
    }));
    const src = urlOf(documentOf({ talks: [talk('t', [tool('big', 1)])], workspace_changes }));
    const panel = await showPanel({ src, step: 'big', tab: 'changes' });
    await shows(panel, '+line 10499');
    expect(panelText(panel, '#tab-changes .count')).to.equal('1,200');
    await set(panel, { search: 'line 7' });
    expect(panelText(panel)).to.include('+line 10499');
    expect(find(panel, '.diff-row mark').textContent).to.equal('line 7');
  });
});
