// From "spend is up" to the step that caused it, on the demo's dashboard. The expected figures are added up here from
// the conversation's document, with Anthropic's published rates, and share no code with the widgets.
import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { CONVERSATIONS, SENDERS, STEPS } from '../../demo/sample-oap/conversations/names.js';
import { launchChromium } from '../support/launch.js';
import { openPage, startCommand } from '../support/pages.js';
import { until } from '../support/wait.js';

const HOUR_MS = 3_600_000;
const OPUS_USD_PER_MILLION = { in: 5, out: 25, cache_read: 0.5, cache_write: 6.25 };

let browser, demo;
before(async () => {
  [browser, demo] = await Promise.all([launchChromium(), startCommand(process.execPath, ['dist/node/demo.js'])]);
});
after(() => (demo?.stop(), browser?.close()));

const add = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);
const tokensOf = (calls) => add(calls.flatMap(({ usage }) => Object.values(usage)));
const usdOf = (calls) =>
  add(calls.flatMap(({ usage }) => Object.entries(usage).map(([type, count]) => count * OPUS_USD_PER_MILLION[type]))) /
  1e6;
const assertNear = (actual, expected, margin = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not ${expected}`);

async function runawayCalls() {
  const query = new URLSearchParams({ service: 'Claude Code', instance: SENDERS.otherLaptop });
  const reply = await fetch(`${demo.url}/oap/ai-agent/conversations/${CONVERSATIONS.runaway}/v1/view?${query}`);
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  return (await reply.json()).talks.flatMap(flatten).filter(({ usage }) => usage);
}

function reader(page) {
  const patiently = (condition) => until(condition, String(condition), { patienceMs: 90_000, intervalMs: 50 });
  const dataOf = (tag, test = () => true) =>
    patiently(async () => {
      const data = await page.$eval(`>>> ${tag}`, (each) => each.status === 'ready' && each.data).catch(() => null);
      return data && test(data) && data;
    });
  const click = async (selector) => (await patiently(() => page.$(`>>> ${selector}`))).click();
  const isOpen = async () => !!(await page.$('>>> conversation-explorer'));
  return { patiently, dataOf, click, isOpen, query: () => new URL(page.url()).searchParams };
}

it('leads from a rise in spend to one step in three clicks, and back', async (t) => {
  const calls = await runawayCalls();
  const page = await openPage(t, browser, `${demo.url}/dashboard.html`, { width: 1366, height: 657 });
  const { patiently, dataOf, click, isOpen, query } = reader(page);
  const { value, previous } = await dataOf('agent-stat');
  assertNear(value / previous, 1.4, 0.2);
  const [mover] = (await dataOf('agent-list')).rows;
  assert.equal(mover.name, SENDERS.otherLaptop);

  await click('agent-list >>> [aria-rowindex="2"]');
  const { rows } = await dataOf('conversation-list', ({ rows }) =>
    rows.every((row) => row.serviceInstanceName === mover.name && row.failedTools !== null),
  );
  assert.deepEqual([rows[0].conversation, rows[0].tokens], [CONVERSATIONS.runaway, tokensOf(calls)]);
  assertNear(rows[0].costUsd, usdOf(calls));
  assert.equal(add(rows.map(({ tokens }) => tokens)), mover.tokens);
  // The exporter rounds each call to a millionth of a dollar.
  assertNear(add(rows.map(({ costUsd }) => costUsd)), mover.costUsd, 0.01);

  await click('conversation-list >>> [aria-rowindex="2"]');
  const scrollY = await page.evaluate('scrollY');
  const insights = await dataOf('conversation-insights', ({ costUsd }) => costUsd);
  assertNear(insights.costUsd, usdOf(calls));
  const { top, bottom } = await page.$eval('>>> .sheet', (sheet) => sheet.getBoundingClientRect().toJSON());
  assert.ok(top > -1 && bottom < 658 && bottom - top > 480, `${top} to ${bottom}`);

  // The third call is the first to be sent the log, and all later ones read it from the cache.
  const rereadUsd = (calls[2].usage.cache_write * (calls.length - 3) * OPUS_USD_PER_MILLION.cache_read) / 1e6;
  const finding = await page.$eval('>>> .finding', ({ textContent }) => textContent);
  assertNear(Number(/\$([\d.]+)/.exec(finding)[1]), rereadUsd, 0.6);
  await click('.finding');
  await patiently(() => query().get('step') === STEPS.runaway.log);
  assert.equal(await page.evaluate('scrollY'), scrollY);

  await page.reload();
  await dataOf('conversation-transcript');
  assert.equal(await page.$eval('>>> evidence-panel', ({ step }) => step), STEPS.runaway.log);
  await page.goBack();
  await patiently(async () => !(await isOpen()));
  assert.equal(await page.$eval('oap-scope', ({ instance }) => instance), mover.name);
  await page.goBack();
  await patiently(() => page.$eval('oap-scope', ({ instance }) => !instance));
  assert.deepEqual(page.problems, []);
});

it('opens the part of a conversation that the range covers, with a way to the whole and back to the row', async (t) => {
  const calls = await runawayCalls();
  const fromMs = Math.ceil((calls[0].at + 2 * HOUR_MS) / 60_000) * 60_000;
  const part = calls.filter(({ at }) => at >= fromMs && at < fromMs + 3 * HOUR_MS);
  const place = new URLSearchParams({ instance: SENDERS.otherLaptop, from: fromMs, to: fromMs + 3 * HOUR_MS });
  const page = await openPage(t, browser, `${demo.url}/dashboard.html?${place}`);
  const { patiently, dataOf, click, isOpen, query } = reader(page);
  const [row] = (await dataOf('conversation-list', ({ rows }) => rows[0].tokens)).rows;
  assert.deepEqual([row.conversation, row.tokens], [CONVERSATIONS.runaway, tokensOf(part)]);

  await click('conversation-list >>> [aria-rowindex="2"]');
  assert.equal(tokensOf([await dataOf('conversation-insights', ({ costUsd }) => costUsd)]), row.tokens);
  assert.equal(Date.parse(query().get('since')), fromMs);
  await click('conversation-transcript >>> .excerpt-notice button');
  await dataOf('conversation-insights', (data) => tokensOf([data]) === tokensOf(calls));

  await click('[slot=back]');
  await patiently(async () => !(await isOpen()));
  assert.equal(query().toString(), place.toString());
  assert.ok(await page.$eval('>>> conversation-list', (list) => list.matches(':focus-within')));
  assert.deepEqual(page.problems, []);
});
