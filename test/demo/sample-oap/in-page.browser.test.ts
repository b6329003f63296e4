import { expect } from '@open-wc/testing';
import { sampleOap, tokenEvents } from '../../support/sample-oap.js';

const post = (query, signal?) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ query }),
  signal,
});

describe('the sample backend in a browser', () => {
  const listAgents = '{ listServices(layer: "AI_AGENT") { name } }';

  it('answers in the page from the data it is given', async () => {
    const { endpoint, fetch, requests } = sampleOap({ events: tokenEvents({ atMs: 0, service: 'A' }, { input: 1 }) });
    const response = await fetch(`${endpoint}/graphql`, post(listAgents));
    expect(await response.json()).to.eql({ data: { listServices: [{ name: 'A' }] } });
    expect(requests.map(({ query, outcome }) => [query, outcome])).to.eql([[listAgents, 'complete']]);
  });

  it('ends a stalled answer when its request is aborted', async () => {
    const { endpoint, fetch, requests } = sampleOap({ fault: 'stalled' });
    const controller = new AbortController();
    const reader = (await fetch(`${endpoint}/graphql`, post('{ version }', controller.signal))).body.getReader();
    await reader.read();
    const rest = reader.read().catch(({ name }) => name);
    controller.abort();
    expect(await rest).to.equal('AbortError');
    expect(requests[0].outcome).to.equal('aborted');
  });

  it('is served at /oap over the network', async () => {
    const { data } = await (await fetch('/oap/graphql', post(listAgents))).json();
    expect(data.listServices).to.deep.include({ name: 'Claude Code' });
  });
});
