import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { describe, it } from 'node:test';
import { Batcher } from '../../../src/oap/batcher.js';
import { clientFor } from '../../../src/oap/client.js';
import { toDuration } from '../../../src/oap/duration.js';
import { download } from '../../../src/oap/download.js';
import { execExpression } from '../../../src/oap/queries.js';
import { aliasOf } from '../../../src/oap/question.js';
import { findAgent, parseOffsetMinutes } from '../../../src/oap/server.js';
import { sampleOap } from '../../support/sample-oap.js';
import { pause, until } from '../../support/wait.js';

const NOW = Date.UTC(2026, 8, 26, 10);
const HOUR = { start: '2026-09-26 15', end: '2026-09-26 15', step: 'HOUR' };
const ask = (more = {}) => ({ signal: new AbortController().signal, ...more });

function setUp(options = {}, runtimes = 3) {
  const events = Array.from({ length: runtimes }, (_, index) => ({
    atMs: NOW - 60_000,
    service: 'Claude Code',
    instance: `box-${index}`,
    metric: 'commits',
    value: index + 1,
  }));
  const backend = sampleOap({ now: NOW, events, ...options });
  const client = clientFor(backend.endpoint, backend.fetch);
  const commits = async (index, asked = ask(), duration = HOUR, expression = 'meter_ai_agent_instance_commits') => {
    const entity = { serviceName: 'Claude Code', serviceInstanceName: `box-${index}` };
    return Number((await execExpression(client, { expression, entity, duration }, asked))[0].values[0].value);
  };
  return { ...backend, client, commits, server: (asked = ask()) => client.withServer(asked, (server) => server) };
}

describe('batching', () => {
  it('sends questions together, and equal ones once', async () => {
    const { commits, requests } = setUp();
    assert.deepEqual(await Promise.all([0, 1, 2, 1].map((index) => commits(index))), [1, 2, 3, 2]);
    assert.deepEqual(
      requests.map(({ query }) => query.match(/execExpression/g).length),
      [3],
    );
    await commits(1);
    assert.equal(requests.length, 1);
    await commits(1, ask({ notBeforeMs: performance.now() }));
    assert.equal(requests.length, 2);
  });

  for (const maxComplexity of [3000, 200]) {
    it(`splits 1,000 questions under a complexity limit of ${maxComplexity}, with few in flight`, async () => {
      const { commits, requests, oap } = setUp({ maxComplexity }, 1000);
      oap.fault = { name: 'silent', times: 4 };
      const answers = Promise.all(Array.from({ length: 1000 }, (_, index) => commits(index)));
      await until(() => requests.length >= 4);
      await pause(30);
      assert.equal(requests.length, 4);
      oap.resume();
      assert.deepEqual(
        await answers,
        Array.from({ length: 1000 }, (_, index) => index + 1),
      );
    });
  }

  it("keeps one question's failure from the others", async () => {
    const { commits } = setUp();
    const tooLong = { ...HOUR, start: '2026-01-01 00' };
    const results = await Promise.allSettled([
      commits(0),
      commits(1, ask(), tooLong),
      commits(2, ask(), HOUR, 'nonesuch'),
      commits(2),
    ]);
    assert.deepEqual(
      results.map(({ value, reason }) => value ?? reason.code),
      [1, 'bad-duration', 'unknown-metric', 3],
    );
  });

  it('aborts a request only when nobody waits for it', async () => {
    const { commits, requests, oap } = setUp();
    oap.fault = 'silent';
    const [first, second] = [new AbortController(), new AbortController()];
    const results = Promise.allSettled([commits(0, first), commits(1, second)]);
    await until(() => requests.length > 0);
    first.abort();
    await pause(20);
    assert.equal(requests[0].outcome, 'open');
    second.abort();
    await results;
    await until(() => requests[0].outcome !== 'open');
    assert.equal(requests[0].outcome, 'aborted');
  });

  it('adds no abort listener when it sends a question again', async () => {
    let sent = 0;
    // The first question of each request fails, and takes the answers of all others with it.
    const batcher = new Batcher(async () => (sent++, { data: null, errors: [{ message: 'No', path: [aliasOf(0)] }] }));
    const signals = Array.from({ length: 12 }, () => new AbortController().signal);
    await Promise.allSettled(signals.map((signal) => batcher.ask({ field: 'version' }, signal)));
    assert.equal(sent, 12);
    assert.equal(getEventListeners(signals.at(-1), 'abort').length, 1);
  });

  it('checks the clock again in the same request, and redoes the work if it jumped', async () => {
    let nowMs = NOW;
    const { client, commits, requests, server } = setUp({ now: () => nowMs });
    await server();
    const refresh = () => {
      const fresh = ask({ notBeforeMs: performance.now() });
      return client.withServer(fresh, async (server) => (await commits(0, fresh), server.nowMs));
    };
    await refresh();
    assert.equal(requests.length, 2);
    nowMs += 3_600_000;
    assert.ok(Math.abs((await refresh()) - nowMs) < 20_000);
  });
});

describe('failures', () => {
  it('gives each its own code, and never repeats what the server said', async () => {
    const codes = {
      refused: 'unreachable',
      cut: 'bad-reply',
      401: 'unauthorized',
      403: 'forbidden',
      404: 'not-found',
      429: 'rate-limited',
      500: 'server-error',
      503: 'unavailable',
      html: 'login-page',
    };
    for (const [name, code] of Object.entries(codes)) {
      await assert.rejects(setUp({ fault: { name, afterBytes: 20 } }).server(), (error) => {
        assert.equal(error.code, code);
        assert.doesNotMatch(error.message, /[<{]/);
        return true;
      });
    }
    await assert.rejects(setUp({ fault: 'refused' }).server(), /CORS.*mixed content/);
    await assert.rejects(setUp({ fault: { name: '429', retryAfter: 7 } }).server(), {
      recovery: { transient: true, retryAfterMs: 7000 },
    });
  });

  it('names an old OAP', async () => {
    await assert.rejects(setUp({ version: '11.0.0' }).server(), /OAP 11\.0\.0.*11\.1/);
    await assert.rejects(setUp({ version: '10.1.0' }).server(), /OAP 10\.1\.0.*11\.1/);
  });

  it('lists the real agents for a misspelled one, and takes the only one for none', async () => {
    const server = await setUp().server();
    assert.throws(() => findAgent(server, 'claude-code'), /“claude-code”.*“Claude Code”/);
    assert.equal(findAgent(server, '').name, 'Claude Code');
    assert.throws(() => findAgent({ agents: [{ name: 'A' }, { name: 'B' }] }, ''), /several.*“A”, “B”/);
  });

  it("gives up on silence, even when the host's fetch ignores its signal", async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const never = () => new Promise(() => {});
    const turn = () => new Promise(setImmediate);
    const query = assert.rejects(
      clientFor('http://127.0.0.1', never).withServer(ask(), () => {}),
      { code: 'timeout' },
    );
    t.mock.timers.tick(10);
    await turn();
    t.mock.timers.tick(30_000);
    await query;

    let isOver = false;
    const silent = download({ fetch: never, url: 'http://127.0.0.1/', ...ask() }).finally(() => (isOver = true));
    t.mock.timers.tick(121_000);
    await turn();
    assert.equal(isOver, false, 'OAP may take two minutes to build a document');
    t.mock.timers.tick(30_000);
    await assert.rejects(silent, { code: 'timeout' });

    const body = await download({
      fetch: async () => new Response(new ReadableStream()),
      url: 'http://127.0.0.1/',
      ...ask(),
    });
    const read = body.getReader().read();
    await turn();
    t.mock.timers.tick(30_000);
    await assert.rejects(read, { code: 'stalled' });
  });
});

describe("the server's zone", () => {
  it('is read as hours and minutes, and never guessed', () => {
    assert.deepEqual(['+0530', '-0330', '+0000', '530', '-800'].map(parseOffsetMinutes), [330, -210, 0, 330, -480]);
    for (const text of [null, '', 'UTC', '+0575']) assert.throws(() => parseOffsetMinutes(text), /time zone/);
  });

  it('is the zone of durations', () => {
    const endMs = Date.UTC(2026, 8, 26, 19, 2, 5);
    assert.deepEqual(toDuration(NOW, endMs, 'SECOND', 330), {
      start: '2026-09-26 153000',
      end: '2026-09-27 003205',
      step: 'SECOND',
    });
    assert.deepEqual(toDuration(NOW, endMs, 'DAY', -210, true), {
      start: '2026-09-26',
      end: '2026-09-26',
      step: 'DAY',
      coldStage: true,
    });
  });
});
