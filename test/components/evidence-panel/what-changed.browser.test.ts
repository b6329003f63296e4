import { expect } from '@open-wc/testing';
import { texts } from '../../support/dom.js';
import { documentOf, step, talk } from '../../support/small-documents.js';
import { bodyRecord, storedFile } from '../../support/stored-files.js';
import { openEverything, panelText, serve, showPanel } from './support.js';

it('evidence-panel marks a changed history, with the dropped messages last and the sender’s counts', async () => {
  const request = (id, ...said) =>
    bodyRecord(id, JSON.stringify({ messages: said.map((content) => ({ role: 'user', content })) }));
  const file = storedFile(2, 'provider_body', [request('a', 'old', 'same'), request('b', 'same', 'new')]);
  const call = (id, row, attrs) =>
    step('llm.call', id, 2 * row, { attrs, provider_bodies: [{ role: 'request', ref: { seq: 2, row } }] });
  const steps = [
    call('a', 1, { history: 'first' }),
    step('history.change', 'change', 3, { attrs: { from_call: 'a', to_call: 'b', kept: 1, dropped: 1, added: 1 } }),
    call('b', 2, { history: 'changed', history_from: 'a' }),
  ];
  const view = documentOf({ conversation: 's', sessions: ['s'], files: [file.entry], talks: [talk('t', steps)] });
  const panel = await showPanel({ ...serve(view, [file]).inputs, step: 'b', tab: 'prompt' });
  await openEverything(panel);
  expect(texts(panel, '.changed-messages summary')).to.eql([
    'Kept messages (1)',
    '1 Kept user same',
    '2 Added user new',
    '1 Dropped user old',
  ]);
  expect(panelText(panel)).to.match(/Messages dropped\s*1/);
});
