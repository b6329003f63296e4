// Comparisons, groupings and the dashboard. The figures are added up by hand from `fixture.ts`.
import assert from 'node:assert/strict';
import { AGENT, LAPTOP, ODD_AGENT, ODD_RUNTIME, RUNNER } from './fixture.js';
import { assertClose, totalsOf } from './widget-page.js';

const SONNET = { model: 'Sonnet 4.5', per_million: { in: 3, out: 15, cache_read: 0.3, cache_write: 3.75 } };
const LAPTOP_USD = 1.25 + 0.0003;
/** Its reported cost, and Sonnet's tokens, for which it reported none. */
const RUNNER_USD = 0.0405 + (301 * 3 + 77 * 15 + 602 * 0.3 + 100 * 3.75) / 1e6;
const RUNNER_TOKENS = 1080;

const periodsOf = (at) => [
  { bucket: 'minute', from: at('17:00'), to: at('18:00'), laptopTokens: 100_920, previousTokens: 1050 },
  { bucket: 'hour', from: at('14:00'), to: at('19:00'), laptopTokens: 112_870, previousTokens: 5_000_006_000 },
];

async function checkPeriod(context, showOnPage, { bucket, from, to, laptopTokens, previousTokens }) {
  const prices = JSON.stringify({ models: [SONNET] });
  const show = (tag, attributes = {}) => showOnPage(tag, { service: AGENT, from, to, prices, ...attributes });
  const totals = async (tag, attributes) => totalsOf((await show(tag, attributes)).data);
  const tokens = laptopTokens + RUNNER_TOKENS;

  await context.test('compare, in a figure and in a chart', async () => {
    const stat = (await show('agent-stat', { compare: '' })).data;
    assert.deepEqual([stat.value, stat.previous], [tokens, previousTokens]);
    const { range, comparison } = (await show('agent-tokens-chart', { compare: '', by: 'runtime' })).data;
    assert.deepEqual([range.bucket, totalsOf(comparison.previous)[LAPTOP]], [bucket, previousTokens]);
  });

  await context.test('tokens by runtime and by agent', async () => {
    const ofAgent = { [LAPTOP]: laptopTokens, [RUNNER]: RUNNER_TOKENS };
    assert.deepEqual(await totals('agent-tokens-chart', { by: 'runtime' }), ofAgent);
    const all = { service: '*' };
    assert.deepEqual(await totals('agent-tokens-chart', { ...all, by: 'runtime' }), { ...ofAgent, [ODD_RUNTIME]: 110 });
    assert.deepEqual(await totals('agent-tokens-chart', { ...all, by: 'agent' }), {
      [AGENT]: tokens,
      [ODD_AGENT]: 110,
    });
  });

  await context.test('cost by runtime, reported and estimated', async () => {
    const costs = await totals('agent-metric-chart', { metric: 'cost', by: 'runtime' });
    assertClose(costs[LAPTOP], LAPTOP_USD);
    assertClose(costs[RUNNER], RUNNER_USD);
  });

  await context.test('the dashboard’s totals and movers', async () => {
    const { status, inner } = await show('agent-dashboard');
    const [cost, allTokens] = inner['agent-stat'];
    assert.deepEqual([status, allTokens.value, allTokens.previous], ['ready', tokens, previousTokens]);
    assertClose(cost.value, LAPTOP_USD + RUNNER_USD);
    assert.deepEqual(
      inner['agent-list'][0].rows.map(({ name, tokens }) => [name, tokens]),
      [
        [LAPTOP, laptopTokens],
        [RUNNER, RUNNER_TOKENS],
      ],
    );
    assert.equal(inner['agent-list'][0].rows[0].previousTokens, previousTokens);
    assert.equal(inner['mcp-tool-list'][0].rows[0].calls, 12);
  });
}

export async function checkWhatMoved(context, show, at) {
  for (const period of periodsOf(at)) {
    await context.test(`by ${period.bucket}`, (context) => checkPeriod(context, show, period));
  }
}
