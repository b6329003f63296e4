import { expect } from '@open-wc/testing';
import { MASK } from '../../../src/text/masking/mask.js';
import { addWidget } from '../../robustness/support/elements.js';
import { inputsOf, PLAIN_NAMES, worldOf } from '../../robustness/support/world.js';
import { deepText, find } from '../../support/dom.js';
import { sampleOap } from '../../support/sample-oap.js';
import { keyOf, KEYS, PASSWORD } from '../../support/secrets.js';
import { documentOf, step, talk, urlOf } from '../../support/small-documents.js';
import { until } from '../../support/wait.js';
import { click, loaded, mount, reaches } from '../../support/widgets.js';
import '../../../components/all.js';

const TOKEN = keyOf('github');
const src = urlOf(
  documentOf({
    talks: [
      talk('t', [
        step('message.external', 'ask', 1, { text: `Use ${TOKEN} please` }),
        step('message.assistant', 'plan', 2, { text: 'Reading the settings.' }),
        // The second was masked by the gateway.
        step('tool', 'read', 3, { name: 'Read', result: `DB_PASSWORD=${PASSWORD}\nTOKEN=npm_${MASK}` }),
      ]),
    ],
  }),
);
const transcript = (attributes = '') =>
  `<conversation-transcript src="${src}" ${attributes}></conversation-transcript>`;
const countOf = (widget) => find(widget, '.masked .in-words')?.textContent.replace(/\s+/g, ' ').trim();

describe('masked secrets', () => {
  it('are counted, and the count leads to each in turn', async () => {
    const { widget } = await mount(transcript());
    expect(await until(() => countOf(widget))).to.equal('3 secrets masked');
    expect(deepText(widget)).to.include(`Use ghp_${MASK} please`);
    for (const [id, place] of [
      ['ask', 1],
      ['read', 2],
      ['ask', 1],
    ]) {
      await click(widget, 'button.masked');
      await until(() => widget.step === id && countOf(widget).endsWith(`step ${place} of 2`), `step ${id}`);
    }
  });

  it('are counted in the title, which comes after the steps', async () => {
    const talks = [talk('t', [step('tool', 'read', 1, { result: `DB_PASSWORD=${PASSWORD}` })])];
    const titled = urlOf(documentOf({ summary: { title: `Rotate ${TOKEN}` }, talks }));
    const { widget } = await mount(`<evidence-panel src="${titled}"></evidence-panel>`);
    expect(await until(() => countOf(widget))).to.equal('2 secrets masked · 1 in the title');
    await click(widget, 'button.masked');
    await until(() => widget.step === 'read' && countOf(widget).endsWith('step 1 of 1'));
    await click(widget, 'button.masked');
    await until(() => !widget.step && deepText(widget).includes(`Rotate ghp_${MASK}`));
  });

  it('are counted within an excerpt alone', async () => {
    const { widget } = await mount(transcript('until="plan"'));
    expect(await until(() => countOf(widget))).to.equal('1 secret masked');
  });

  it('are not found by search', async () => {
    const { widget } = await mount(transcript(`search="${KEYS.github[1].slice(0, 8)}"`));
    await until(() => widget.data.matches === 0, 'no match');
    widget.search = 'ghp_';
    await until(() => widget.data.matches === 1, 'a match for the prefix');
  });

  it('show only in the widget that asks, and go at once when it no longer does', async () => {
    const { widgets } = await mount(transcript('secrets="show"') + transcript());
    await until(() => widgets.every((widget) => deepText(widget).includes('please')));
    expect(widgets.map((widget) => deepText(widget).includes(TOKEN))).to.deep.equal([true, false]);
    widgets[0].removeAttribute('secrets');
    await widgets[0].updateComplete;
    expect(deepText(widgets[0])).not.to.include(TOKEN);
  });

  it('stay hidden behind a misspelt value, which is named', async () => {
    const { widget } = await mount(transcript());
    widget.secrets = 'shwo';
    await reaches(widget, 'error');
    expect(deepText(widget)).to.include('mask, show').and.not.to.include(TOKEN);
  });

  it('show in the list’s titles only when asked', async () => {
    const list = addWidget('conversation-list', sampleOap(worldOf(PLAIN_NAMES, () => TOKEN)), inputsOf());
    await loaded(list);
    expect(list.data.rows[0].title).to.equal(`ghp_${MASK}`);
    list.secrets = 'show';
    await until(() => list.data?.rows[0].title === TOKEN, 'the title');
  });
});
