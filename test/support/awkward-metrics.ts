import { mcpEvents, tokenEvents } from './sample-oap.js';

const HOUR_MS = 3_600_000;

export const ODD_AGENT = `R&D <script>alert("1")</script> 代理 ]]>`;
export const LONG_RUNTIME = 'build-fleet-eu-central-1-spot-large-memory-optimised-runner-';

/** Four days of one agent with long and alike names, twenty models and tools, and a gap every seven hours. */
export function awkwardEvents(nowMs: number, service = ODD_AGENT) {
  return Array.from({ length: 96 }, (_, hours) => hours)
    .filter((hours) => hours % 7)
    .flatMap((hours) =>
      [0, 1, 2, 3, 4].flatMap((step) => {
        const kind = (hours * 3 + step) % 20;
        const where = { atMs: nowMs - hours * HOUR_MS, service, instance: `${LONG_RUNTIME}${10 + (kind % 14)}` };
        const model = kind < 4 ? 'claude-sonnet-4-5' : `a-model-with-a-name-that-goes-on-and-on-${kind}-preview`;
        const amount = 1000 * (1 + ((hours * 37 + kind * 11) % 23));
        const tool = `observability-platform/query_logs_by_label_and_time_${kind}`;
        return [
          ...tokenEvents({ ...where, model }, { input: amount, output: amount / 4, cacheRead: amount * (20 + hours) }),
          ...mcpEvents({ ...where, tool }, { durationMs: amount, outcome: kind % 6 ? 'returned' : 'failed' }),
        ];
      }),
    );
}
