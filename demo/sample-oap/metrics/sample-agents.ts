export interface SampleRuntime {
  service: string;
  instance: string;
  /** The UTC hour at which its nine-hour working day starts. Without one it works around the clock. */
  dayStartsAtUtc?: number;
  /** The share of its working hours in which it is used. */
  busyShare: number;
  longestSessionMinutes: number;
  model: string;
  hasExporter: boolean;
  usesMcp: boolean;
}

export const SMALL_MODEL = 'claude-haiku-4-5';
const MEDIUM_MODEL = 'claude-sonnet-4-5';
const LARGE_MODEL = 'claude-opus-4-5';

/** Made-up prices: millionths of a dollar for one input token, and how the other types compare with it. */
export const PRICE_BY_MODEL: Record<string, number> = { [SMALL_MODEL]: 1, [MEDIUM_MODEL]: 3, [LARGE_MODEL]: 5 };
export const PRICE_FACTORS = { input: 1, output: 5, cacheRead: 0.1, cacheCreation: 1.25 };

const interactive = { service: 'Claude Code', hasExporter: true, usesMcp: true, longestSessionMinutes: 55 };
const pipeline = { service: 'Claude Code CI', hasExporter: false, usesMcp: false, model: MEDIUM_MODEL };

export const RUNTIMES: SampleRuntime[] = [
  { ...interactive, instance: 'sample-laptop-1', dayStartsAtUtc: 8, busyShare: 0.85, model: LARGE_MODEL },
  { ...interactive, instance: 'sample-laptop-2', dayStartsAtUtc: 14, busyShare: 0.7, model: MEDIUM_MODEL },
  { ...interactive, instance: 'sample-devbox', dayStartsAtUtc: 4, busyShare: 0.5, model: MEDIUM_MODEL },
  // Never idle for an hour, so that a page opened at any time has something to show.
  { ...interactive, instance: 'sample-review-bot', busyShare: 1, longestSessionMinutes: 12, model: MEDIUM_MODEL },
  { ...pipeline, instance: 'sample-ci-runner-1', busyShare: 0.5, longestSessionMinutes: 10 },
  { ...pipeline, instance: 'sample-ci-runner-2', busyShare: 0.15, longestSessionMinutes: 1 },
];

/** The busiest tool is called singly and often, and the rare ones in bursts, so that `top_n` ranks them wrongly. */
export const MCP_TOOLS = [
  { tool: 'docs/search', chancePerMinute: 0.3, burst: 1, typicalMs: 320, failureShare: 0.01 },
  { tool: 'github/get_pull_request', chancePerMinute: 0.1, burst: 2, typicalMs: 650, failureShare: 0.02 },
  { tool: 'github/create_comment', chancePerMinute: 0.05, burst: 1, typicalMs: 900, failureShare: 0.04 },
  { tool: 'postgres/query', chancePerMinute: 0.03, burst: 4, typicalMs: 2400, failureShare: 0.14 },
  { tool: 'sentry/list_issues', chancePerMinute: 0.02, burst: 1, typicalMs: 1300, failureShare: 0 },
  { tool: 'browser/screenshot', chancePerMinute: 0.003, burst: 24, typicalMs: 1800, failureShare: 0.06 },
];
