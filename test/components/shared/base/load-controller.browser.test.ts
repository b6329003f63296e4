import { expect, fixture, html } from '@open-wc/testing';
import { renderFrame } from '../../../../components/shared/base/frame.js';
import { LoadController } from '../../../../components/shared/base/load-controller.js';
import { register } from '../../../../components/shared/base/register.js';
import { Widget } from '../../../../components/shared/base/widget.js';
import { WidgetError } from '../../../../src/widget-error.js';
import { shadowText } from '../../../support/dom.js';
import { until } from '../../../support/wait.js';
import { reaches } from '../../../support/widgets.js';

/** Loads the agent and the tool apart. The test answers each load through `pending`. */
class PairWidget extends Widget {
  pending = { service: [], tool: [] };
  loaders = ['service', 'tool'].map(
    (name) =>
      new LoadController(this, {
        reads: () => [name],
        load: () => new Promise((resolve, reject) => this.pending[name].push({ resolve, reject })),
      }),
  );
  defaultHeading = () => 'Pair';
  readData() {
    const results = this.loaders.map(({ result }) => result);
    return results.includes(undefined) ? undefined : results;
  }
  render() {
    return renderFrame(this, { content: this.readData()?.join(' and ') });
  }
}
register('pair-widget', PairWidget);

async function loadedPair() {
  const widget = await fixture(html`<pair-widget service="a" tool="t"></pair-widget>`);
  await until(() => widget.pending.tool.length === 1);
  widget.pending.service[0].resolve('first');
  await until(() => widget.loaders[0].result);
  expect([widget.status, widget.data]).to.deep.equal(['loading', null]);
  widget.pending.tool[0].resolve('second');
  await reaches(widget, 'ready');
  return widget;
}

describe('two loaders on one element', () => {
  it('are ready together, and each loads again only for its own inputs', async () => {
    const widget = await loadedPair();
    expect(widget.data).to.deep.equal(['first', 'second']);
    widget.tool = 'u';
    expect([widget.status, widget.data]).to.deep.equal(['loading', null]);
    await until(() => widget.pending.tool.length === 2);
    widget.pending.tool[1].resolve('third');
    await reaches(widget, 'ready');
    expect([widget.data, widget.pending.service.length]).to.deep.equal([['first', 'third'], 1]);
  });

  it('reload together, and show the failure of either above what is on screen', async () => {
    const widget = await loadedPair();
    widget.reload();
    await until(() => widget.pending.tool.length === 2);
    widget.pending.service[1].resolve('newer');
    widget.pending.tool[1].reject(new WidgetError('test', () => 'It broke.'));
    await reaches(widget, 'error');
    expect(widget.error).to.deep.equal({ code: 'test', message: 'It broke.' });
    expect(shadowText(widget)).to.match(/It broke\..*newer and second/);
  });
});

describe('reading status, error and data', () => {
  it('schedules no refresh, which waits for the update', async () => {
    const widget = await loadedPair();
    widget.refresh = '1h';
    expect([widget.status, widget.error, widget.data]).to.deep.equal(['ready', null, ['first', 'second']]);
    expect(widget.loaders[0].nextLoadMs).to.equal(undefined);
    await widget.updateComplete;
    expect(widget.loaders[0].nextLoadMs).to.be.above(Date.now());
  });
});
