import { expect } from '@open-wc/testing';
import { documentOf, step, talk } from '../../support/small-documents.js';
import { textOf } from '../../support/dom.js';
import { show, stepOf } from './support.js';

describe("conversation-transcript, on the client's own replies", () => {
  const standIn = (id, row, flags) =>
    step('llm.call', `${id}-call`, row, {
      usage: {},
      children: [step('message.synthetic', id, row, { text: 'Stopped.', flags })],
    });
  const steps = [standIn('quiet', 1, ['synthetic']), standIn('lost', 2, ['synthetic', 'error'])];
  const document = documentOf({ talks: [talk('t', steps)] });

  it('draws only one that reports an error as a failure', async () => {
    const widget = await show(document);
    const [quiet, lost] = ['quiet', 'lost'].map((id) => getComputedStyle(stepOf(widget, id)).borderTopColor);
    expect(quiet).not.to.equal(lost);
  });

  it('says that no model was called', async () => {
    const widget = await show(document, { step: 'quiet-call' });
    expect(textOf(stepOf(widget, 'quiet-call'))).to.include('No model was called.');
  });
});
