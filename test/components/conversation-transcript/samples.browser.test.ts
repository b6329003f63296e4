import { expect } from '@open-wc/testing';
import { stepsOf } from '../evidence-panel/support.js';
import { all, textOf, texts } from '../../support/dom.js';
import { expectInView, set, show, stepOf } from './support.js';

const names: string[] = await (await fetch('/samples')).json();
const viewOf = async (name) => JSON.parse(await (await fetch(`/samples/${name}/view.json`)).text());
const open = (name, more = {}) => show(undefined, { src: `/samples/${name}/view.json`, ...more });
const withSamples = names.length > 0 ? describe : describe.skip;

/** Markdown and indented JSON change punctuation and spaces, never letters or digits. */
const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
const MESSAGES = ['message.external', 'message.assistant', 'message.synthetic', 'agent.output'];

withSamples('conversation-transcript on the public samples', () => {
  for (const name of names) {
    it(`reveals every step of ${name}, with its message or result`, async () => {
      const view = await viewOf(name);
      const widget = await open(name);
      const steps = stepsOf(view);
      expect(widget.data.steps).to.equal(view.summary.steps).and.equal(steps.length);
      for (const { id, kind, text, result, failed } of steps) {
        await set(widget, { step: id });
        const row = stepOf(widget, id);
        expect(row, id).to.exist.and.have.class('selected');
        expectInView(widget, row);
        const expected = MESSAGES.includes(kind) ? text : result;
        if (expected) expect(letters(textOf(row)), id).to.include(letters(expected.slice(0, 200)));
        if (failed) expect(row, id).to.have.class('failed');
      }
    });

    it(`shows only what a person typed in ${name} as input`, async () => {
      const typed = stepsOf(await viewOf(name)).filter(
        ({ kind, stream, flags }) => kind === 'message.external' && stream === 'main' && !flags?.includes('injected'),
      );
      const widget = await open(name, { style: 'height: 3000px' });
      expect(typed).not.to.be.empty;
      expect(all(widget, '[part=input]').map(({ dataset }) => dataset.step)).to.eql(typed.map(({ id }) => id));
      expect(texts(widget, '[part=input] .said').map(letters)).to.eql(typed.map(({ text }) => letters(text)));
    });
  }
});
