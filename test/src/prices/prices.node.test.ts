import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { calcPrice } from '@pydantic/genai-prices';
import { LIST_PRICES_PATH, listPricesSource } from '../../../scripts/build-prices.js';
import { describeEstimate, formatMoney } from '../../../src/prices/describe.js';
import { LIST_PRICES } from '../../../src/prices/list-prices.js';
import { loadPrices } from '../../../src/prices/load-prices.js';
import { ENGLISH } from '../../../src/text/locale.js';

const AT_MS = Date.parse('2026-09-26T10:00Z');
const load = (input: unknown = '') =>
  loadPrices(typeof input === 'string' ? input : JSON.stringify(input), { signal: new AbortController().signal });
const entry = (model: string, rate: number, more = {}) => ({ model, per_million: { in: rate, out: 0 }, ...more });

it('the committed list is the one that the build writes', () => {
  assert.equal(readFileSync(LIST_PRICES_PATH, 'utf8'), listPricesSource());
});

it('prices a call to every listed model as genai-prices does, at any date and context size', async () => {
  const prices = await load();
  let checked = 0;
  for (const { id } of LIST_PRICES.models) {
    for (const atMs of [Date.parse('2025-01-01'), AT_MS]) {
      for (const cacheRead of [5000, 197_000, 197_001, 400_000]) {
        const usage = { input_tokens: 3000 + cacheRead, cache_read_tokens: cacheRead, cache_write_tokens: 2000 };
        const providerId = id.startsWith('claude') ? 'anthropic' : id.startsWith('gemini') ? 'google' : 'openai';
        const expected = calcPrice({ ...usage, output_tokens: 700 }, id, { providerId, timestamp: new Date(atMs) });
        if (!expected) continue;
        const usd = prices.costOfCall(id, { input: 1000, output: 700, cacheRead, cacheCreation: 2000 }, atMs);
        assert.ok(Math.abs(usd - expected.total_price) < 1e-9, `${id}: ${usd}, not ${expected.total_price}`);
        checked++;
      }
    }
  }
  assert.ok(checked > 500);
});

it('applies long-context rates to a call, never to a sum', async () => {
  const prices = await load();
  assert.equal(prices.costOfCall('claude-sonnet-4-5', { input: 1e6 }, AT_MS), 6);
  assert.equal(prices.costOfSum('claude-sonnet-4-5', { input: 1e6 }, AT_MS), 3);
});

it('resolves Bedrock and Vertex ids, and leaves unknown models unpriced', async () => {
  const prices = await load();
  const inputRates = {
    'global.anthropic.claude-sonnet-4-20250514-v1:0': 3,
    'us.anthropic.claude-opus-4-5-20251101-v1:0[1m]': 5,
    'us-gov.anthropic.claude-opus-4-20250514-v1:0': 15,
    'anthropic.claude-opus-4-6-v1': 5,
    'arn:aws:bedrock:us-east-1:000000000000:inference-profile/us.anthropic.claude-haiku-4-5-20251001-v1:0': 1,
    'claude-opus-4@20250514': 15,
    'claude-3-5-sonnet-v2@20241022': 3,
    'publishers/anthropic/models/claude-haiku-4-5@20251001': 1,
    'claude-opus-5[1m]': 5,
    'arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/a1b2c3': null,
    'claude-opus-9': null,
    '': null,
  };
  for (const [model, usd] of Object.entries(inputRates))
    assert.equal(prices.costOfSum(model, { input: 1e6 }, AT_MS), usd, model);
});

it('lets the host’s table win, by name, alias and date', async () => {
  const prices = await load({
    models: [
      entry('claude-sonnet-4-5', 2, { from: '2026-06-01' }),
      entry('claude-sonnet-4-5', 1, { from: '2026-01-01T00:00:00Z', aliases: ['team-default'] }),
      entry('eu.anthropic.claude-sonnet-4-5-20250929-v1:0', 9),
    ],
  });
  const rate = (model: string, date: string) => prices.costOfCall(model, { input: 1e6 }, Date.parse(date));
  assert.equal(rate('claude-sonnet-4-5', '2025-12-31'), 6);
  assert.equal(rate('claude-sonnet-4-5', '2026-01-01'), 1);
  assert.equal(rate('claude-sonnet-4-5[1m]', '2026-07-01'), 2);
  assert.equal(rate('team-default', '2026-02-01'), 1);
  assert.equal(rate('eu.anthropic.claude-sonnet-4-5-20250929-v1:0', '2026-07-01'), 9);
  assert.equal(rate('claude-sonnet-4-5-20250929', '2026-07-01'), 2);
  assert.equal(prices.costOfSum('team-default', { cacheRead: 1 }, AT_MS), null, 'it has no rate for the cache');
  assert.deepEqual(prices.basisOf(['team-default']), { listDate: undefined, usesHostTable: true });
});

it('prices nothing with none, and fetches no URL outside a page', async () => {
  assert.equal((await load(' None ')).costOfSum('claude-sonnet-4-5', { input: 1 }, AT_MS), null);
  await assert.rejects(load('https://prices.invalid/table.json'), { code: 'bad-input' });
});

it('names the entry that cannot be read', async () => {
  const cases: [unknown, RegExp][] = [
    [{ models: [entry('a', 1), entry('b', -1)] }, /models\[1\] \(b\), per_million\.in /],
    [{ models: [{ model: 'a', per_million: { input: 1, out: 1 } }] }, /models\[0\] \(a\), per_million takes: in,/],
    [{ models: [entry('a', 1, { from: '01/02/2026' })] }, /\(a\), from /],
    [{ models: [null] }, /models\[0\], model /],
    [{ models: [entry('a', 1), entry('b', 1, { aliases: ['a'] })] }, /models\[0\] and models\[1\] both price “a”/],
    [{ currency: 'EUR', models: [] }, /USD/],
    ['{"models":', /not JSON/],
  ];
  for (const [table, message] of cases) await assert.rejects(load(table), { code: 'bad-input', message });
});

it('says what an amount is', async () => {
  assert.equal(formatMoney(ENGLISH, 1.6, { estimated: true, isLowerBound: true }), 'at least ≈\u00a0$1.60');
  assert.equal(formatMoney(ENGLISH, null, { estimated: true }), '–');
  assert.match(
    describeEstimate(ENGLISH, (await load()).basisOf(['claude-opus-5'])),
    /Oct 15, 2026, not a bill.*One-hour/,
  );
});
