import { expect } from '@open-wc/testing';
import { bodyRecord, digest, storedFile } from '../../support/stored-files.js';
import { all } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { clickLabel } from '../../support/widgets.js';
import { urlOf } from '../../support/small-documents.js';
import { openEverything, panelText, serve, set, showPanel, shows, story } from './support.js';

const { view, files } = story();
const AT_RESULT = { step: 'tool', position: 2 };
const AT_PROMPT = { step: 'call-2', tab: 'prompt' };

/** The story, with another request for its second call. */
function withRequest(record) {
  const file = storedFile(2, 'provider_body', [bodyRecord('a', '{}'), record, bodyRecord('c', 'Bad gateway')]);
  return serve({ ...view, files: [files[0].entry, file.entry] }, [file]);
}

describe('full text', () => {
  it('fetches one file on one click, and reuses it for the raw record', async () => {
    const { inputs, fileRequests } = serve(view, files);
    const panel = await showPanel({ ...inputs, ...AT_RESULT });
    expect(fileRequests()).to.eql([]);
    await clickLabel(panel, 'Full text');
    await shows(panel, 'THE END');
    expect(panelText(panel)).to.include('Digest checked');
    await clickLabel(panel, 'Request');
    await clickLabel(panel, 'Raw record');
    await shows(panel, 'Model model-a');
    expect(fileRequests()).to.have.length(1);
  });

  it('shows all of a 5 MB result in a small DOM', async () => {
    const log = '0123456789'.repeat(500_000);
    const large = story({ log });
    const panel = await showPanel({ ...serve(large.view, large.files).inputs, ...AT_RESULT });
    await clickLabel(panel, 'Full text');
    await until(() => all(panel, '.verified').length > 0);
    await until(() => all(panel, '.content-text')[0].textContent === log, 'all of the text');
    expect(all(panel, '*').length).to.be.below(1000);
  });

  it('reports one changed byte, and shows only the preview', async () => {
    const bytes = files[0].bytes.with(5000, 33);
    const panel = await showPanel({ ...serve(view, [{ ...files[0], bytes }]).inputs, ...AT_RESULT });
    await clickLabel(panel, 'Full text');
    await shows(panel, 'File 1 is damaged');
    expect(panelText(panel)).to.include('ok a test').and.not.include('THE END');
  });

  it('recovers from a cut download', async () => {
    const { inputs } = serve(view, files, { fault: { name: 'cut', route: 'files', times: 1, afterBytes: 500 } });
    const panel = await showPanel({ ...inputs, ...AT_RESULT });
    await clickLabel(panel, 'Full text');
    await clickLabel(panel, 'Retry');
    await shows(panel, 'THE END');
  });

  for (const [name, leave] of Object.entries({
    'another step is selected': (panel) => set(panel, { step: 'hidden' }),
    'the panel is removed': (panel) => panel.remove(),
    'the reader cancels': (panel) => clickLabel(panel, 'Cancel'),
  })) {
    it(`stops the download when ${name}`, async () => {
      const { inputs, fileRequests } = serve(view, files, {
        fault: { name: 'stalled', route: 'files', afterBytes: 500 },
      });
      const panel = await showPanel({ ...inputs, ...AT_RESULT });
      await clickLabel(panel, 'Full text');
      await until(() => fileRequests().length > 0 && all(panel, 'progress')[0]);
      await leave(panel);
      await until(() => fileRequests()[0].outcome === 'aborted');
    });
  }
});

describe('the Prompt tab', () => {
  it('shows the request, the response and where the request first differs', async () => {
    const panel = await showPanel({ ...serve(view, files).inputs, ...AT_PROMPT });
    await shows(panel, 'All done');
    expect(panelText(panel, '[aria-label=Request]')).to.include('Now fix them').and.include('Tools (1)');
    await clickLabel(panel, 'What changed');
    await shows(panel, 'It first differs in part 1 of the system prompt.');
    expect(panelText(panel, '.diff-row')).to.equal('- Today is Monday. | + Today is Tuesday.');
    expect(panelText(panel)).to.include('1 kept, 1 added');
  });

  it('states the size before it downloads more than 4 MiB', async () => {
    const { inputs, fileRequests } = withRequest(
      bodyRecord('b', JSON.stringify({ messages: [{ content: 'x'.repeat(4.3e6) }] })),
    );
    const panel = await showPanel({ ...inputs, ...AT_PROMPT });
    await shows(panel, 'up to 4.3');
    expect(fileRequests()).to.eql([]);
    await clickLabel(panel, 'Download');
    await shows(panel, 'Messages (1)');
    expect(panel.shadowRoot.activeElement.className).to.equal('file-task');
  });

  for (const [message, record] of Object.entries({
    'not stored': bodyRecord('b', '"p"', [{ piece: digest('"p"') }]),
    'too large to store': bodyRecord('b', '"p"', [{ part: 0 }], { pieces: [{ k: 'data', state: 'too_large' }] }),
    withheld: { id: 'b', parts: [{ k: 'data', state: 'omitted' }] },
    damaged: bodyRecord('b', 'right', [{ lit: 'WRONG' }]),
  })) {
    it(`says that a request is ${message}, and still shows the response`, async () => {
      const panel = await showPanel({ ...withRequest(record).inputs, ...AT_PROMPT });
      await shows(panel, 'Bad gateway');
      await openEverything(panel);
      expect(panelText(panel, '[aria-label=Request]')).to.include(message).and.not.include('Digest checked');
      expect(panelText(panel)).not.to.include('WRONG');
    });
  }

  it('says that a saved document has no prompts', async () => {
    await shows(await showPanel({ src: urlOf(view), ...AT_PROMPT }), 'opened from OAP');
  });
});
