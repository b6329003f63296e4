/** What senders report, in the whole numbers that OAP stores, and the labels each report carries. */
export type EventMetric =
  | 'tokens' // type, model, query_source
  | 'cache_read_share' // percent; worked out from the tokens of each batch unless reported
  | 'cost_by_model' // model; millionths of a dollar
  | 'active_time' // type; milliseconds
  | 'sessions'
  | 'lines_of_code' // type
  | 'commits'
  | 'pull_requests'
  | 'edit_decisions' // decision
  | 'mcp_calls' // outcome
  | 'mcp_duration'; // milliseconds

/** One reported value. It feeds every metric made from it, for its agent, its runtime and its MCP tool. */
export interface MetricEvent {
  atMs: number;
  service: string;
  instance?: string;
  /** `server/tool` */
  tool?: string;
  metric: EventMetric;
  labels?: Record<string, string>;
  value: number;
  /** For history that was sent late. The lists of runtimes and tools go by this time. */
  arrivedMs?: number;
}

export type Scope = 'Service' | 'ServiceInstance' | 'Endpoint';

export interface Rule {
  scope: Scope;
  source: EventMetric;
  /** Sorted, as OAP sends them. */
  labelKeys: string[];
}

type Row = [name: string, source: EventMetric, ...labelKeys: string[]];

const AGENT_ROWS: Row[] = [
  ['tokens', 'tokens'],
  ['tokens_by_type', 'tokens', 'type'],
  ['tokens_by_model', 'tokens', 'model', 'type'],
  ['tokens_by_source', 'tokens', 'query_source', 'type'],
  ['cache_read_share', 'cache_read_share'],
  ['cost_by_model', 'cost_by_model', 'model'],
  ['active_time', 'active_time', 'type'],
  ['sessions', 'sessions'],
  ['lines_of_code', 'lines_of_code', 'type'],
  ['commits', 'commits'],
  ['pull_requests', 'pull_requests'],
  ['edit_decisions', 'edit_decisions', 'decision'],
];

const MCP_ROWS: Row[] = [
  ['calls', 'mcp_calls'],
  ['calls_by_outcome', 'mcp_calls', 'outcome'],
  ['duration', 'mcp_duration'],
];

const family = (prefix: string, scope: Scope, rows: Row[]) =>
  rows.map(([name, source, ...labelKeys]): [string, Rule] => [prefix + name, { scope, source, labelKeys }]);

/** Every metric of the AI_AGENT layer, by its full name. */
export const RULES = new Map([
  ...family('meter_ai_agent_', 'Service', AGENT_ROWS),
  ...family('meter_ai_agent_instance_', 'ServiceInstance', AGENT_ROWS),
  ...family('meter_ai_agent_mcp_', 'Endpoint', MCP_ROWS),
]);
