import { expect } from '@open-wc/testing';
import { documentOf, step, talk, urlOf } from '../../support/small-documents.js';
import { openEverything, panelText, showPanel, shows } from './support.js';

const edit = (id, row, file_path) => step('tool', id, row, { name: 'Edit', text: JSON.stringify({ file_path }) });
const talks = [
  talk('t', [
    edit('one', 1, '/r/cart.ts'),
    edit('two', 2, '/r/cart.ts'),
    edit('three', 3, '/r/<b>.ts'),
    step('llm.call', 'never', 4, { usage: {}, children: [step('message.synthetic', 'limit', 4)] }),
  ]),
];
const open = (inputs, fields = {}) => showPanel({ src: urlOf(documentOf({ talks, ...fields })), ...inputs });

describe('evidence-panel, on what was not recorded', () => {
  it('says that changes were not collected, and lists the files that edits name', async () => {
    const panel = await open({ tab: 'changes' });
    await shows(panel, 'Files named by editing tools (2)');
    expect(panelText(panel)).to.include('File changes were not collected in this conversation.');
    expect(panelText(panel, '.named-files summary')).to.match(/^\/r\/<b>\.ts ?1 call \| \/r\/cart\.ts ?2 calls$/);
  });

  it('lists them beside the recorded ones', async () => {
    const record = { step: 'three', basis: 'runtime_reported', changed_files: 1, changes: [{ path: '<b>.ts' }] };
    const panel = await open({ tab: 'changes' }, { workspace_changes: [record] });
    await shows(panel, 'Files named by editing tools (1)');
    await openEverything(panel);
    expect(panelText(panel)).to.include('1 file changed.').and.include('Changes made by commands were not collected');
  });

  it("names a step's file", async () => {
    const panel = await open({ tab: 'changes', step: 'one' });
    await shows(panel, 'File changes were not collected for this step.');
    expect(panelText(panel)).to.match(/File named by the tool ?\/r\/cart\.ts/);
  });

  it('shows no token counts for a call that never happened', async () => {
    const panel = await open({ tab: 'details', step: 'never' });
    await shows(panel, 'No model was called.');
    expect(panelText(panel, '.tiles')).to.equal('');
  });
});
