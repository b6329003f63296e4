// The known values that are pushed to the real OAP and given to the sample backend.
import { mcpEvents, tokenEvents } from '../support/sample-oap.js';
import { offsetMsOf } from './ask.js';

export const AGENT = 'Claude Code';
export const ODD_AGENT = 'R&D "助手", a+b/c';
export const [LAPTOP, RUNNER, ODD_RUNTIME] = ['laptop-1', 'runner@ci', 'büro 1/2'];

/**
 * A half-hour zone in which it is now between 20:00 and 21:00. Embedded storage takes points for the server's
 * present day only, so this leaves hours behind for the fixture, and hours ahead before midnight.
 */
export function eveningZone(nowMs) {
  const utcHour = new Date(nowMs + 30 * 60_000).getUTCHours();
  const offsetHours = ((20 - utcHour + 36) % 24) - 12 + 0.5;
  return `${offsetHours < 0 ? '-' : '+'}${String(Math.trunc(Math.abs(offsetHours))).padStart(2, '0')}30`;
}

/** Turns `17:05` on the server's clock, on the day of `nowMs`, into epoch milliseconds. */
export function clockOf(zone, nowMs) {
  const day = new Date(nowMs + offsetMsOf(zone)).toISOString().slice(0, 10);
  return (time) => Date.parse(`${day}T${time}Z`) - offsetMsOf(zone);
}

export function fixtureEvents(at) {
  const on = (time, instance, service = AGENT) => ({ atMs: at(time), service, instance });
  const tokens = (where, model, source, [input, output, cacheRead, cacheCreation]) =>
    tokenEvents({ ...where, model, source }, { input, output, cacheRead, cacheCreation });
  const calls = (time, tool, count, call) =>
    Array.from({ length: count }, () => mcpEvents({ ...on(time, LAPTOP), tool }, call)).flat();
  const report = (where, metric, value, labels?) => ({ ...where, metric, value, labels });

  return [
    ...tokens(on('09:15', LAPTOP), 'opus', 'main', [1000, 2000, 5_000_000_000, 3000]),
    // The last minute of one hour and the first of the next, where a wrong offset would show.
    ...tokens(on('16:59', LAPTOP), 'opus', 'main', [100, 50, 800, 100]),
    ...tokens(on('17:00', LAPTOP), 'opus', 'main', [10, 400, 98_000, 1990]),
    ...tokens(on('17:00', RUNNER), 'Sonnet 4.5', 'subagent', [300, 70, 600, 100]),
    ...tokens(on('17:01', LAPTOP), 'haiku', 'auxiliary', [500, 20, 0, 0]),
    ...tokens(on('17:30', RUNNER), 'Sonnet 4.5', 'main', [1, 7, 2, 0]),
    ...tokens(on('18:00', LAPTOP), 'opus', 'subagent', [40, 900, 7000, 2960]),
    ...tokens(on('17:10', ODD_RUNTIME, ODD_AGENT), 'opus', 'main', [11, 22, 33, 44]),

    report(on('17:00', LAPTOP), 'cost_by_model', 1_250_000, { model: 'opus' }),
    report(on('17:01', LAPTOP), 'cost_by_model', 300, { model: 'haiku' }),
    report(on('17:30', RUNNER), 'cost_by_model', 40_500, { model: 'opus' }),
    report(on('17:00', LAPTOP), 'active_time', 12_500, { type: 'user' }),
    report(on('17:00', LAPTOP), 'active_time', 47_250, { type: 'cli' }),
    report(on('17:00', LAPTOP), 'commits', 2),
    report(on('17:00', LAPTOP), 'lines_of_code', 120, { type: 'added' }),
    report(on('17:00', LAPTOP), 'edit_decisions', 4, { decision: 'accept' }),
    report(on('17:30', RUNNER), 'edit_decisions', 1, { decision: 'reject' }),
    report(on('17:30', RUNNER), 'pull_requests', 1),
    report(on('17:02', LAPTOP), 'commits', 0),

    // Twelve calls over twelve minutes, against nine in one: `top_n` puts the nine first.
    ...Array.from({ length: 12 }, (_, index) => calls(`17:${10 + index}`, 'docs/search', 1, { durationMs: 50 })).flat(),
    ...calls('17:05', 'browser/screenshot', 7, { durationMs: 1000 }),
    ...calls('17:05', 'browser/screenshot', 2, { durationMs: 10, outcome: 'failed' }),
    ...calls('17:06', 'db/query', 3, { durationMs: 943 }),
    ...calls('17:40', 'db/query', 2, { durationMs: 1, outcome: 'interrupted' }),
  ];
}
