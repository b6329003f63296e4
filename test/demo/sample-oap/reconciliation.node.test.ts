// The sample's metrics must add up to what its documents say, or the demo would teach people to distrust the widgets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SENDERS } from '../../../demo/sample-oap/conversations/index.js';
import { rowOf } from '../../../demo/sample-oap/conversations/stored.js';
import { SampleData } from '../../../demo/sample-oap/sample-data.js';
import { factsOf, open } from './conversations/protocol.js';

const DAY_MS = 86_400_000;
const NOW_MS = Date.UTC(2026, 5, 10, 15, 20);
const add = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);

/** The devbox has the documents that take seconds to write, and the one whose files have expired. */
const isChecked = ({ instance }) => instance !== SENDERS.devbox;

function tally(entries) {
  const sums = {};
  for (const [key, amount] of entries) if (amount) sums[key] = (sums[key] ?? 0) + amount;
  return sums;
}

test('each runtime’s tokens of each minute, and its MCP calls, are those of its conversations', () => {
  const sample = new SampleData({ seed: 1, nowMs: NOW_MS }, NOW_MS - DAY_MS);
  const routine = sample.takeConversations(NOW_MS);
  const [tokens, mcpCalls] = [[], []];
  for (const stored of [...sample.stories, ...routine].filter(isChecked)) {
    const { service, instance } = stored;
    const document = JSON.parse(Buffer.from(stored.view()));
    const visit = ({ at, usage, children }) => {
      children?.forEach(visit);
      if (!usage) return;
      const { in: input = 0, out, cache_read = 0, cache_write = 0 } = usage;
      const uncached = service === 'LangGraph' ? input - cache_read - cache_write : input;
      const counts = { input: uncached, output: out, cacheRead: cache_read, cacheCreation: cache_write };
      for (const type in counts) tokens.push([`${instance} ${Math.floor(at / 60_000)} ${type}`, counts[type]]);
    };
    document.talks.forEach(visit);
    for (const { outcome } of document.tool_executions) mcpCalls.push([`${instance} ${outcome}`, 1]);
    if (routine.includes(stored)) assert.deepEqual(stored.row, rowOf(document));
  }
  const events = sample.takeEvents(NOW_MS).filter(isChecked);
  const longest = routine.toSorted((a, b) => b.row.steps - a.row.steps)[0];
  open({ ...longest, facts: factsOf(JSON.parse(Buffer.from(longest.view()))) });
  const reported = (name, keyOf) =>
    tally(
      events.filter(({ metric }) => metric === name).map((event) => [`${event.instance} ${keyOf(event)}`, event.value]),
    );
  assert.ok(routine.length > 40);
  assert.deepEqual(
    reported('tokens', ({ atMs, labels }) => `${Math.floor(atMs / 60_000)} ${labels.type}`),
    tally(tokens),
  );
  assert.deepEqual(
    reported('mcp_calls', ({ labels }) => labels.outcome),
    tally(mcpCalls),
  );
});

test('on any day, three days’ spend is up by about 40%, and one runtime has nearly all of the rise', () => {
  for (let nowMs = NOW_MS; nowMs < NOW_MS + 7 * DAY_MS; nowMs += 2.3 * DAY_MS) {
    const events = new SampleData({ seed: 1, nowMs }, nowMs - 6 * DAY_MS).takeEvents(nowMs);
    const spent = (isRecent, runtime = '') =>
      add(
        events
          .filter(({ metric, instance }) => metric === 'cost_by_model' && instance.includes(runtime))
          .filter(({ atMs }) => atMs >= nowMs - 3 * DAY_MS === isRecent)
          .map(({ value }) => value),
      );
    const rise = spent(true) - spent(false);
    assert.ok(Math.abs(rise / spent(false) - 0.4) < 0.12, `${rise / spent(false)}`);
    assert.ok(spent(true, 'laptop-2') - spent(false, 'laptop-2') > 0.8 * rise);
  }
});
