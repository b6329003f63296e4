import { expect } from '@open-wc/testing';
import { all, button } from '../../support/dom.js';
import { clickLabel } from '../../support/widgets.js';
import { openEverything, panelText, serve, set, showPanel, shows, stepsOf } from './support.js';

const names: string[] = await (await fetch('/samples')).json();
const viewOf = async (name) => JSON.parse(await (await fetch(`/samples/${name}/view.json`)).text());
const open = (name, more = {}) => showPanel({ src: `/samples/${name}/view.json`, ...more });
const withSamples = names.length > 0 ? describe : describe.skip;

const key = ({ seq, row, block }) => [seq, row, block].filter((number) => number !== undefined).join(':');

/** The strings that a preview must show: all of it, or for JSON each string in it. */
function piecesOf(text) {
  const pieces = [];
  try {
    JSON.parse(text, (_, value) => (typeof value === 'string' && pieces.push(value), value));
    return pieces.flatMap((piece) => piece.split(/[\n"\\\t]/));
  } catch {
    return /^[[{]/.test(text) ? [] : [text];
  }
}

withSamples('evidence-panel on the public samples', () => {
  for (const name of names) {
    it(`shows the right evidence at every position of ${name}`, async () => {
      const view = await viewOf(name);
      const panel = await open(name);
      const steps = stepsOf(view);
      expect(panel.data.steps).to.equal(view.summary.steps).and.equal(steps.length);
      for (const step of steps) {
        const own = [...new Set([step.ref, ...(step.refs ?? [])].filter(Boolean).map(key))];
        const records = [...(view.workspace_changes ?? []), ...(view.tool_executions ?? [])].filter(
          (record) => record.step === step.id,
        );
        const expected = [...own, ...records.map(({ ref }) => key(ref))];
        for (let index = 0; index < expected.length; index++) {
          await set(panel, { step: step.id, position: index + 1 });
          const where = `${step.id} at ${index + 1}`;
          expect(
            all(panel, '.chip').map(({ title }) =>
              title
                .match(/\d+/g)
                .map((number, at) => number - Number(at === 2))
                .join(':'),
            ),
            where,
          ).to.eql(expected);
          expect(
            all(panel, '.chip').findIndex(({ ariaPressed }) => ariaPressed === 'true'),
            where,
          ).to.equal(index);
          const shown = all(panel, '.evidence .card-body')[0]?.textContent;
          const isResult = index > 0 && ['tool', 'agent.call'].includes(step.kind);
          const text = isResult ? step.result : step.text;
          if (index >= own.length) expect(JSON.parse(shown), where).to.eql(records[index - own.length]);
          else if (!text) expect(shown, where).to.equal(undefined);
          else if (button(panel, 'Show as recorded')) {
            await clickLabel(panel, 'Show as recorded');
            expect(all(panel, '.evidence .card-body')[0].textContent, where).to.equal(text);
          } else if (!/^[[{]/.test(text)) expect(shown, where).to.equal(text);
          else for (const piece of piecesOf(text)) expect(shown, where).to.include(piece);
        }
      }
    });
  }

  it('reads the changes of workspace-changes', async () => {
    const view = await viewOf('workspace-changes');
    const panel = await open('workspace-changes', { tab: 'changes' });
    const paths = [
      ...new Set(view.workspace_changes.flatMap(({ changes }) => (changes ?? []).map(({ path }) => path))),
    ];
    await shows(panel, `${paths.length} files changed.`);
    expect(panelText(panel, '.changed-files .path')).to.equal(paths.sort().join(' | '));
    for (const { step, changes } of view.workspace_changes) {
      await set(panel, { step });
      const lines = changes.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
      const rows = all(panel, '.diff-row').map(
        ({ children: [, , sign, code] }) => (sign.textContent || ' ') + code.textContent,
      );
      expect(rows).to.eql(lines);
    }
  });

  it('says what is withheld', async () => {
    const view = await viewOf('withheld');
    const panel = await open('withheld');
    expect(panelText(panel)).to.include(`System prompts: ${view.summary.withheld.system_prompt}`);
    expect(stepsOf(view).some(({ state }) => state === 'omitted')).to.equal(true);
    for (const { id, state } of stepsOf(view)) {
      await set(panel, { step: id });
      expect(panelText(panel).includes('Withheld by the operator'), id).to.equal(state === 'omitted');
    }
  });

  it('rebuilds every prompt of provider-bodies from one download', async () => {
    const view = await viewOf('provider-bodies');
    const entry = view.files.find(({ kind }) => kind === 'provider_body');
    const bytes = new Uint8Array(
      await (await fetch(`/samples/provider-bodies/${entry.file.split('/').at(-1)}`)).arrayBuffer(),
    );
    const { inputs, fileRequests } = serve(view, [{ entry, bytes }]);
    const panel = await showPanel({ ...inputs, tab: 'prompt' });
    const lines = new TextDecoder().decode(bytes).split('\n');
    for (const { id, provider_bodies } of stepsOf(view).filter(({ kind }) => kind === 'llm.call')) {
      await set(panel, { step: id });
      await openEverything(panel);
      expect(all(panel, '.verified')).to.have.length(2);
      for (const { ref } of provider_bodies)
        expect(panelText(panel)).to.include(JSON.parse(lines[ref.row]).parts.at(-1).data.sha256);
    }
    expect(fileRequests()).to.have.length(1);
  });
});
