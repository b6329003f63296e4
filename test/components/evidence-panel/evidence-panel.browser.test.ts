import { expect } from '@open-wc/testing';
import { TABS } from '../../../components/evidence-panel/tab-names.js';
import { all } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { clickLabel, press } from '../../support/widgets.js';
import { urlOf } from '../../support/small-documents.js';
import { openEverything, panelText, serve, set, showPanel, shows, stepsOf, story } from './support.js';

const { view, files } = story();
const open = (more = {}, shown = view) => showPanel({ src: urlOf(shown), ...more });

function recordPicks(panel) {
  const picks = [];
  panel.addEventListener('oap-select', ({ detail }) => picks.push(detail));
  return picks;
}

describe('evidence-panel', () => {
  it('shows the verification, failures and changed files while no step is selected', async () => {
    const panel = await open();
    await openEverything(panel);
    for (const text of ['Incomplete', 'round 2 is missing', 'no result arrived', '1 file changed.', 'a.go']) {
      await shows(panel, text);
    }
    await clickLabel(panel, 'Bash');
    expect(panel.step).to.equal('tool');
  });

  it('does not call a document verified that was cut off', async () => {
    const whole = JSON.stringify({ ...view, summary: { ...view.summary, state: 'verified' } });
    const panel = await showPanel({ src: URL.createObjectURL(new Blob([whole.slice(0, -100)])) }, 'error');
    await shows(panel, 'Incomplete');
    expect(panelText(panel)).not.to.include('Verified');
  });

  it('shows the request first, and at a result position never the request', async () => {
    const panel = await open({ step: 'tool' });
    expect(panelText(panel, '.chip')).to.equal('Request | Result | Change record | Execution record');
    expect(all(panel, '.chip')[1].title).to.equal('File 1, record 2, part 1');
    expect(panelText(panel, '.evidence dl')).to.equal('command npm test');
    await clickLabel(panel, 'Result');
    expect(panelText(panel, '.evidence')).to.include('Failed').and.include('ok a test').and.not.include('npm test');
  });

  it('tells clipped, withheld, unavailable and derived apart', async () => {
    const panel = await open({ step: 'tool', position: 2 });
    expect(panelText(panel)).to.include('Clipped').and.include('needs OAP');
    for (const [step, text] of [
      ['hidden', 'Withheld'],
      ['thought', 'Unavailable'],
      ['derived', 'cites no record'],
      ['gone', 'has no step gone'],
    ]) {
      await set(panel, { step });
      expect(panelText(panel)).to.include(text);
    }
  });

  it('shows tokens, and does not show unreported ones as zero', async () => {
    const panel = await open({ step: 'call-1', tab: ' Details' });
    expect(panelText(panel, '.tiles')).to.equal('Uncached input 2 Output 40 Cache read 1,900 Cache write 0');
    await set(panel, { step: 'call-2' });
    expect(panelText(panel)).to.include('reported no token counts');
  });

  it('jumps into a subagent and back, and keeps the focus', async () => {
    const panel = await open({ step: 'tool', tab: 'relations' });
    expect(panelText(panel)).to.include('Inferred');
    await clickLabel(panel, 'Stream: Searcher');
    expect(panel.step).to.equal('answer');
    expect(panel.shadowRoot.activeElement.id).to.equal('panel');
    await clickLabel(panel, 'Bash');
    await clickLabel(panel, 'Model call');
    expect(panel.step).to.equal('call-1');
    expect(panelText(panel, '.link-name')).to.equal('Bash');
  });

  it('reports the reader’s choices, and lets the host prevent them', async () => {
    const panel = await open({ step: 'tool', tab: 'execution' });
    const picks = recordPicks(panel);
    expect(panelText(panel)).to.include('1.5s');
    await clickLabel(panel, 'Show the record');
    await clickLabel(panel, 'Result');
    await set(panel, { position: 1 });
    panel.addEventListener('oap-select', (event) => event.preventDefault());
    await clickLabel(panel, 'Details');
    expect(picks).to.eql([{ tab: 'evidence', position: 4 }, { position: 2 }, { tab: 'details' }]);
    expect(panel.tab).to.equal('evidence');
  });

  it('returns to the first position on another step, unless one is set with it', async () => {
    const panel = await open({ step: 'tool', position: 2 });
    await set(panel, { step: 'hidden' });
    expect(panel.position).to.equal(1);
    await set(panel, { step: 'tool', position: 3 });
    expect(panelText(panel, '[aria-pressed=true]')).to.include('Change record');
    await set(panel, { position: 9 });
    expect(panelText(panel)).to.include('has no position 9');
  });

  it('names a tab or position that cannot be read, and keeps its tabs', async () => {
    for (const [name, value] of [
      ['tab', 'diff'],
      ['position', '0'],
      ['position', 'two'],
    ]) {
      const panel = await open({ step: 'tool' });
      panel.setAttribute(name, value);
      await until(() => new RegExp(`no ${name} “?${value}`).test(panelText(panel)));
      expect(panel.status).to.equal('ready');
      await clickLabel(panel, 'Evidence');
      expect(panelText(panel)).to.include('npm test').and.not.include('is shown');
    }
  });

  it('moves between tabs with the arrow keys, which the host does not get', async () => {
    const panel = await open({ step: 'tool' });
    let leaked = 0;
    panel.addEventListener('keydown', () => leaked++);
    all(panel, '[role=tab]')[0].focus();
    for (const [key, tab] of [
      ['ArrowRight', 'details'],
      ['End', 'prompt'],
      ['ArrowRight', 'evidence'],
      ['ArrowLeft', 'prompt'],
      ['Home', 'evidence'],
    ]) {
      press(panel, key);
      await panel.updateComplete;
      expect([panel.tab, panel.shadowRoot.activeElement.id]).to.eql([tab, `tab-${tab}`]);
      expect(all(panel, '[role=tab][tabindex="0"]')).to.have.length(1);
    }
    expect(leaked).to.equal(0);
  });

  it('marks search hits', async () => {
    const panel = await open({ step: 'tool', search: 'NPM' });
    expect(panelText(panel, 'mark')).to.equal('npm');
  });

  it('treats what is not read yet as pending', async () => {
    const afterBytes = JSON.stringify(view).indexOf('"talk-2"');
    const { inputs, oap } = serve(view, files, {
      pieceBytes: 64,
      fault: { name: 'stalled', route: 'view', afterBytes },
    });
    const panel = await showPanel({ ...inputs, step: 'answer' }, 'streaming');
    await shows(panel, 'has not been read yet');
    await set(panel, { step: 'tool', position: 3 });
    await shows(panel, 'Position 3 has not been read yet');
    await set(panel, { position: 1 });
    expect(panelText(panel)).to.include('more records may follow');
    oap.resume();
    await until(() => panel.status === 'ready');
    expect(all(panel, '.chip')).to.have.length(4);
    expect(panelText(panel)).not.to.include('may follow');
  });

  it('tells the four meanings of an empty list of changes apart, with the runtime’s record first', async () => {
    const workspace_changes = [
      { basis: 'skipped_read_only', changed_files: null },
      { changed_files: 3 },
      { changed_files: null },
      { changed_files: 0, captured_by: 'claude-code' },
    ].map((record) => ({ step: 'tool', ...record }));
    const panel = await open({ step: 'tool', tab: 'changes' }, { ...view, workspace_changes });
    expect(panelText(panel, '.card .note')).to.match(
      /^Nothing changed.+\| Not observed.+\| Files changed: 3.+\| It is not known/,
    );
  });

  it('keeps a list of 10,000 changed files small, and reaches its end', async () => {
    const changes = Array.from({ length: 10_000 }, (_, index) => ({ path: `f${10_000 + index}`, operation: 'create' }));
    const panel = await open({ tab: 'changes' }, { ...view, workspace_changes: [{ step: '', changes }] });
    await clickLabel(panel, '7,551 to 10,000');
    await clickLabel(panel, '9,951 to 10,000');
    await shows(panel, 'f19999');
    expect(all(panel, '*').length).to.be.below(2000);
  });

  it('keeps markup in every string as text', async () => {
    const marked = story({ say: (text) => `<img src=x onerror="window.ran=1"><b>${text}` });
    const panel = await showPanel(serve(marked.view, marked.files).inputs);
    for (const step of ['', ...stepsOf(marked.view).map(({ id }) => id)]) {
      for (const [tab, position] of [
        ...TABS.map((tab) => [tab, 1]),
        ['evidence', 2],
        ['evidence', 3],
        ['evidence', 4],
      ]) {
        await set(panel, { step, tab, position });
        if (step === 'tool' && position === 2) await clickLabel(panel, 'Full text');
        await openEverything(panel);
        expect(all(panel, 'img, b'), `${step} ${tab}`).to.eql([]);
        if (step === 'tool') expect(panelText(panel, '.frame')).to.include('<img src=x');
      }
    }
    expect([panel.status, window.ran]).to.eql(['ready', undefined]);
  });

  for (const theme of ['light', 'dark']) {
    it(`has no accessibility violations in the ${theme} theme`, async function () {
      this.timeout(120_000);
      const panel = await showPanel({ ...serve(view, files).inputs, theme });
      panel.style.height = '850px';
      for (const [step, tab, position] of [
        ['', 'evidence'],
        ['tool', 'evidence', 2],
        ...TABS.map((tab) => ['tool', tab]),
        ['call-2', 'prompt'],
        ['call-1', 'details'],
      ]) {
        await set(panel, { step, tab, position });
        await openEverything(panel);
        await expect(panel).to.be.accessible();
      }
    });
  }
});
