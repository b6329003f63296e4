import { expect, fixture, html } from '@open-wc/testing';
import { setFetch } from '../../../components/shared/base/inputs-element.js';
import { dragRange, undoDraggedRange } from '../../../components/shared/base/range-picks.js';
import { register } from '../../../components/shared/base/register.js';
import { ProbeWidget } from './probes.js';

const all = (root) => [...root.querySelectorAll('probe-widget, probe-view')];
const valuesOf = (root, name) => all(root).map((widget) => widget[name]);

describe('inputs', () => {
  it('come from the nearest element, and an empty value stops them', async () => {
    const scope = await fixture(
      html`<oap-scope service="outer" time-zone="utc" hide-empty>
        <probe-widget></probe-widget>
        <oap-scope service="inner"
          ><probe-widget hide-empty=" False"></probe-widget><probe-widget service=""></probe-widget
        ></oap-scope>
      </oap-scope>`,
    );
    expect(valuesOf(scope, 'service')).to.deep.equal(['outer', 'inner', '']);
    expect(valuesOf(scope, 'hideEmpty')).to.deep.equal([true, false, true]);
    scope.service = 'changed';
    scope.querySelector('oap-scope').removeAttribute('service');
    expect(valuesOf(scope, 'service')).to.deep.equal(['changed', 'changed', '']);
    expect([scope.getAttribute('service'), all(scope)[0].timeZone]).to.deep.equal(['outer', 'utc']);
  });

  it('treat conversation and src as one', async () => {
    const scope = await fixture(
      html`<oap-scope conversation="c1" conversation-instance="box" step="s1">
        <probe-view src="/saved.json"></probe-view><probe-view conversation="c2"></probe-view><probe-view></probe-view>
      </oap-scope>`,
    );
    expect(valuesOf(scope, 'conversation')).to.deep.equal(['', 'c2', 'c1']);
    expect(valuesOf(scope, 'conversationInstance')).to.deep.equal(['', '', 'box']);
    expect(valuesOf(scope, 'step')).to.deep.equal(['', '', 's1']);
  });

  it('keep properties that were set before the element was defined', async () => {
    const widget = await fixture(html`<probe-late service="attribute" endpoint="/oap"></probe-late>`);
    const fetch = () => {};
    Object.assign(widget, { service: 'property', fetch });
    register('probe-late', class extends ProbeWidget {});
    expect([widget.inputs.get('service'), widget.client.fetch]).to.deep.equal(['property', fetch]);
  });

  it("use a host's fetch only for the endpoint where it was set", async () => {
    const [fetch, pageWide] = [() => {}, () => {}];
    const scope = await fixture(
      html`<oap-scope endpoint="/a" .fetch=${fetch}>
        <probe-widget></probe-widget><probe-widget endpoint="/a/graphql"></probe-widget>
        <probe-widget endpoint="/b"></probe-widget><probe-widget endpoint="/a/b"></probe-widget>
      </oap-scope>`,
    );
    setFetch('/b/', pageWide);
    const used = all(scope).map(({ client }) => [fetch, pageWide].indexOf(client.fetch));
    setFetch('/b', undefined);
    expect(used).to.deep.equal([0, 0, 1, -1]);
  });
});

describe('picks', () => {
  it('land on the nearest element that sets the input, else the scope, else the widget', async () => {
    const root = await fixture(
      html`<div>
        <oap-scope service="a"
          ><oap-scope><probe-widget></probe-widget><probe-widget tool="own"></probe-widget></oap-scope
          ><probe-widget></probe-widget
        ></oap-scope>
        <probe-widget></probe-widget>
      </div>`,
    );
    const [first, second, , alone] = all(root);
    first.pick({ service: 'b' });
    first.pick({ instance: 'box' });
    second.pick({ tool: 'picked' });
    alone.pick({ service: 'c' });
    expect(valuesOf(root, 'service')).to.deep.equal(['b', 'b', 'b', 'c']);
    expect(valuesOf(root, 'instance')).to.deep.equal(['box', 'box', '', '']);
    expect(valuesOf(root, 'tool')).to.deep.equal(['', 'picked', '', '']);
  });

  it('of an agent clear what belonged to the old one, unless the host prevents it', async () => {
    const scope = await fixture(
      html`<oap-scope service="a" instance="box" tool="t" conversation="c" step="s">
        <probe-widget></probe-widget><probe-view></probe-view>
      </oap-scope>`,
    );
    const [list, view] = all(scope);
    const details = [];
    scope.addEventListener('oap-select', (event) => details.push(event.detail) === 1 && event.preventDefault());
    list.pick({ service: 'b' });
    expect([view.service, view.step]).to.deep.equal(['a', 's']);
    list.pick({ service: 'b' });
    list.pick({ service: 'b' });
    const changes = { service: 'b', instance: '', tool: '', conversation: '', step: '' };
    expect(details).to.deep.equal([changes, changes]);
    expect(view).to.include(changes);
  });

  it('of a conversation set its sender, clear the step and keep the search', async () => {
    const scope = await fixture(
      html`<oap-scope src="/saved.json" search="x"
        ><probe-widget></probe-widget><probe-view step="s"></probe-view
      ></oap-scope>`,
    );
    const [list, view] = all(scope);
    list.pick({ conversation: 'c2', conversationInstance: 'box' });
    expect(view).to.include({ src: '', conversation: 'c2', conversationInstance: 'box', step: '', search: 'x' });
    scope.conversation = 'c3';
    expect(view.conversationInstance).to.equal('');
  });

  it('of a dragged range can be undone, back to before the first drag', async () => {
    const scope = await fixture(
      html`<oap-scope from="now-7d"><probe-widget></probe-widget><probe-widget></probe-widget></oap-scope>`,
    );
    const [chart, other] = all(scope);
    dragRange(chart, chart.inputs, { fromMs: 0, toMs: 9000 });
    dragRange(chart, chart.inputs, { fromMs: 1000, toMs: 2000 });
    expect(other).to.include({ from: '1970-01-01T00:00:01.000Z', to: '1970-01-01T00:00:02.000Z' });
    undoDraggedRange(other, other.inputs, { fromMs: 0, toMs: 1 });
    expect(chart).to.include({ from: 'now-7d', to: '' });
  });
});

describe('the selection', () => {
  it('is shared by views of one conversation under one scope, or under none', async () => {
    const root = await fixture(
      html`<div>
        <probe-view conversation="c"></probe-view><probe-view conversation="c"></probe-view
        ><probe-view conversation="d"></probe-view>
        <oap-scope
          ><probe-view conversation="c"></probe-view><probe-view conversation="c"></probe-view
          ><probe-view conversation="d"></probe-view
        ></oap-scope>
      </div>`,
    );
    const views = all(root);
    const scope = root.querySelector('oap-scope');
    views[1].setAttribute('step', 'host');
    views[3].pick({ step: 'reader', search: 'text' });
    expect(valuesOf(root, 'step')).to.deep.equal(['host', 'host', '', 'reader', 'reader', '']);
    expect(valuesOf(root, 'search')).to.deep.equal(['', '', '', 'text', 'text', '']);
    expect(scope.step).to.equal('reader');
    scope.only = 'tools';
    views[1].removeAttribute('step');
    expect(valuesOf(root, 'only')).to.deep.equal(['', '', '', 'tools', 'tools', 'tools']);
    expect(views[0].step).to.equal('');
  });

  it('includes the excerpt, except for a quote that starts with another', async () => {
    const scope = await fixture(
      html`<oap-scope conversation="c">
        <probe-view since="a" until="b"></probe-view><probe-view></probe-view><probe-view since="c"></probe-view>
      </oap-scope>`,
    );
    const bounds = () => all(scope).map(({ since, until }) => `${since}-${until}`);
    expect(bounds()).to.deep.equal(['a-b', 'a-b', 'c-']);
    all(scope)[1].pick({ since: '', until: 'd' });
    expect(bounds()).to.deep.equal(['-d', '-d', 'c-']);
    all(scope)[2].pick({ since: '' });
    expect(bounds()).to.deep.equal(['-d', '-d', '-']);
    all(scope)[1].pick({ conversation: 'other' });
    expect(bounds()).to.deep.equal(['-', '-', '-']);
  });

  it('leaves out a view that starts on another step', async () => {
    const scope = await fixture(
      html`<oap-scope conversation="c">
        <probe-view></probe-view><probe-view step="1"></probe-view><probe-view step="2"></probe-view
        ><probe-view step="3"></probe-view>
      </oap-scope>`,
    );
    const views = all(scope);
    expect(valuesOf(scope, 'step')).to.deep.equal(['1', '1', '2', '3']);
    scope.step = 'a';
    views[2].pick({ step: 'b' });
    scope.append(...views);
    expect(valuesOf(scope, 'step')).to.deep.equal(['a', 'a', 'b', '3']);
  });

  it('survives a move, and does not bring back an overtaken step', async () => {
    const root = await fixture(
      html`<div>
        <p><probe-view conversation="c" step="1"></probe-view><probe-view conversation="c"></probe-view></p>
      </div>`,
    );
    all(root)[1].pick({ step: '2' });
    root.append(root.firstElementChild);
    expect(valuesOf(root, 'step')).to.deep.equal(['2', '2']);
    all(root)[1].pick({ step: '3' });
    expect(valuesOf(root, 'step')).to.deep.equal(['3', '3']);
  });

  it('does not pass from replaced markup to its replacement', async () => {
    const root = await fixture('<div></div>');
    const views = (step) =>
      `<probe-view conversation="c" step="${step}"></probe-view><probe-view conversation="c"></probe-view>`;
    root.innerHTML = views('1');
    all(root)[0].search = 'old';
    root.innerHTML = views('2');
    expect([...valuesOf(root, 'step'), ...valuesOf(root, 'search')]).to.deep.equal(['2', '2', '', '']);
  });

  it('takes a conversation and a step from the host in either order', async () => {
    const scope = await fixture(html`<oap-scope conversation="c"><probe-view></probe-view></oap-scope>`);
    const [view] = all(scope);
    Object.assign(scope, { step: '1', conversation: 'd' });
    expect(view.step).to.equal('1');
    Object.assign(scope, { conversation: 'e', step: '2' });
    expect(view.step).to.equal('2');
    view.pick({ step: '3' });
    scope.conversation = 'f';
    expect(view.step).to.equal('');
  });
});
