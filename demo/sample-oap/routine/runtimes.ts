export interface SampleRuntime {
  service: string;
  instance: string;
  /** The UTC hour at which its nine-hour working day starts. Without one it works around the clock. */
  dayStartsAtUtc?: number;
  /** The share of its working hours in which it is used. */
  busyShare: number;
  longestSessionMinutes: number;
  model: string;
  usesMcp: boolean;
  /** What its sessions are called. `$noun` and the like are filled in. */
  titles: string[];
}

export const SMALL_MODEL = 'claude-haiku-4-5';
const MEDIUM_MODEL = 'claude-sonnet-4-5';
const LARGE_MODEL = 'claude-opus-4-5';

const CHORES = ['Add tests for $verb$Noun', 'Tidy up the $noun module', 'Find out why $verb$Noun is slow'];

const interactive = { service: 'Claude Code', usesMcp: true, longestSessionMinutes: 55, titles: CHORES };
const pipeline = { service: 'Claude Code CI', usesMcp: false, model: MEDIUM_MODEL, titles: ['Check the $noun build'] };

export const RUNTIMES: SampleRuntime[] = [
  { ...interactive, instance: 'sample-laptop-1', dayStartsAtUtc: 8, busyShare: 0.85, model: LARGE_MODEL },
  { ...interactive, instance: 'sample-laptop-2', dayStartsAtUtc: 14, busyShare: 0.7, model: MEDIUM_MODEL },
  { ...interactive, instance: 'sample-devbox', dayStartsAtUtc: 4, busyShare: 0.5, model: MEDIUM_MODEL },
  // Never idle for an hour, so that a page opened at any time has something to show.
  {
    ...interactive,
    instance: 'sample-review-bot',
    busyShare: 1,
    longestSessionMinutes: 1,
    model: MEDIUM_MODEL,
    titles: ['Triage a report about $nouns'],
  },
  { ...pipeline, instance: 'sample-ci-runner-1', busyShare: 0.5, longestSessionMinutes: 10 },
  { ...pipeline, instance: 'sample-ci-runner-2', busyShare: 0.15, longestSessionMinutes: 1 },
];

/** The busiest tool is called singly and often, and the rare ones in bursts, so that `top_n` ranks them wrongly. */
export const MCP_TOOLS = [
  { tool: 'docs/search', chancePerCall: 0.15, burst: 1, typicalMs: 320, failureShare: 0.01 },
  { tool: 'github/get_pull_request', chancePerCall: 0.05, burst: 2, typicalMs: 650, failureShare: 0.02 },
  { tool: 'github/create_comment', chancePerCall: 0.025, burst: 1, typicalMs: 900, failureShare: 0.04 },
  { tool: 'postgres/query', chancePerCall: 0.015, burst: 4, typicalMs: 2400, failureShare: 0.14 },
  { tool: 'sentry/list_issues', chancePerCall: 0.01, burst: 1, typicalMs: 1300, failureShare: 0 },
  { tool: 'browser/screenshot', chancePerCall: 0.0015, burst: 24, typicalMs: 1800, failureShare: 0.06 },
];
