import { expect } from '@open-wc/testing';
import { all, find, textOf, texts } from '../../support/dom.js';
import { documentOf, step, talk } from '../../support/small-documents.js';
import { storedFile } from '../../support/stored-files.js';
import { until } from '../../support/wait.js';
import { click, clickLabel } from '../../support/widgets.js';
import { serve } from '../evidence-panel/support.js';
import { set, show, stepOf } from './support.js';

const json = JSON.stringify;
const call = (name, row, input, result = 'ok') => step('tool', name, row, { name, text: json(input), result });
const COMMAND = '<command-name>/ship</command-name>\n<command-args>next week</command-args>';
const STEPS = [
  step('message.external', 'ask', 1, { text: COMMAND }),
  call('TodoWrite', 2, {
    todos: [
      { content: 'Pack', status: 'completed', activeForm: 'Packing' },
      { content: 'Send', status: 'in_progress', activeForm: 'Sending' },
    ],
  }),
  call('ExitPlanMode', 3, { plan: '# Route\n\nGo **north** [now](https://example.com/unseen)' }),
  call('Bash', 4, { command: 'fetch' }, 'loading 10%\r\x1b[Kloaded all'),
  call('Read', 5, { file_path: 'a.py' }, '     1→return "x"'),
  call('mcp__wiki__page', 6, { id: 1 }, json([{ type: 'text', text: json({ body: 'first\nsecond' }) }])),
  step('message.assistant', 'reply', 7, { text: `| Rank | Why |\n|-|-|\n| 12,480 | ${'many words '.repeat(40)} |` }),
];

const showSteps = (inputs = {}) => show(documentOf({ talks: [talk('t', STEPS)] }), inputs);

async function open(widget, id) {
  await click(widget, stepOf(widget, id).querySelector('.head'));
  return stepOf(widget, id);
}

describe('conversation-transcript: real content', () => {
  it('shows a command as it was typed, with its record one click away', async () => {
    const widget = await showSteps();
    const said = () => stepOf(widget, 'ask').querySelector('.content-text').textContent;
    expect(said()).to.equal('/ship next week');
    await clickLabel(widget, 'Show as recorded');
    expect(said()).to.equal(COMMAND);
  });

  it('draws a checklist, a plan, terminal output and line breaks in JSON', async () => {
    const widget = await showSteps({ only: 'tools' });
    const items = [...(await open(widget, 'TodoWrite')).querySelectorAll('li')];
    expect(items.map((item) => `${item.firstElementChild.ariaLabel}: ${textOf(item)}`)).to.eql([
      'Done: Pack',
      'In progress: Send',
    ]);
    expect((await open(widget, 'ExitPlanMode')).querySelector('strong').textContent).to.equal('north');
    expect(textOf((await open(widget, 'Bash')).querySelector('.box'))).to.equal('loaded all');
    const page = await open(widget, 'mcp__wiki__page');
    expect(textOf(page.querySelector('.name'))).to.equal('wiki/page');
    expect(page.querySelector('.box .content-text').textContent).to.equal('{\n  "body": "first\n    second"\n}');
  });

  it('colours a file in its language, and changes none of its letters', async () => {
    const row = await open(await showSteps({ only: 'tools' }), 'Read');
    expect((await until(() => row.querySelector('.box .ansi-magenta'))).textContent).to.equal('return');
    expect(row.querySelector('.box .content-text').textContent).to.equal('     1→return "x"');
  });

  it('finds what is shown, and nothing else', async () => {
    const widget = await showSteps();
    const shown = ['/ship next', 'send', 'go north now', 'loaded all', 'wiki/page', 'first second'];
    for (const search of [...shown, 'command-name', 'packing', 'completed', 'unseen', 'loading', '"type"']) {
      await set(widget, { search });
      expect(widget.data.matches, search).to.equal(shown.includes(search) ? 1 : 0);
    }
  });

  it('keeps the words of a table whole', async () => {
    const widget = await showSteps();
    widget.style.width = '300px';
    for (const cell of all(widget, ':is(th, td):first-child')) {
      const range = new Range();
      range.selectNodeContents(cell);
      expect(new Set([...range.getClientRects()].map(({ top }) => top)).size, textOf(cell)).to.equal(1);
    }
  });

  it('fetches a picture on request, and shows only a raster one', async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 30, height: 20 });
    const png = canvas.toDataURL().split(',')[1];
    const svg = btoa(`<svg xmlns="http://www.w3.org/2000/svg">${' '.repeat(60)}</svg>`);
    const media = (data) => ({ k: 'media', media: 'image/png', data });
    const file = storedFile(1, 'transcript', [
      { parts: [media(png)] },
      { parts: [media(svg), { k: 'text', text: 'Look' }] },
    ]);
    const steps = [
      step('message.external', 'alone', 1, { text: `"${png}`, bytes: 4000 }),
      step('message.external', 'beside', 2, { text: 'Look' }),
    ];
    const view = documentOf({ conversation: 's', sessions: ['s'], files: [file.entry], talks: [talk('t', steps)] });
    const { inputs, fileRequests } = serve(view, [file]);
    const widget = await show(undefined, inputs);
    expect(texts(widget, '.placeholder .note > span')[0]).to.match(/^PNG picture, about (3|2\.9)/);
    expect(fileRequests()).to.eql([]);
    await clickLabel(widget, 'Show the picture');
    expect(await until(() => find(widget, 'img')?.naturalWidth)).to.equal(30);
    await clickLabel(widget, 'Look for pictures');
    await until(() => textOf(stepOf(widget, 'beside')).includes('Only PNG'));
    expect(all(widget, 'img')).to.have.length(1);
  });
});
