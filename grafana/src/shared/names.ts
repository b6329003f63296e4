// The names that variables and option editors offer.
import type { DataSourceInstanceSettings, TimeRange } from '@grafana/data';
import { findRuntimes, rankTools } from '../../../src/metrics/rankings.js';
import { clientFor } from '../../../src/oap/client.js';
import { findAgent } from '../../../src/oap/server.js';
import { endpointOf, grafanaFetch } from './proxy.js';
import { ALL_AGENTS } from './variables.js';

export const NAME_KINDS = { agents: 'Agents', runtimes: 'Runtimes', tools: 'MCP tools' };
export type NameKind = keyof typeof NAME_KINDS;

export interface NamesQuery {
  kind: NameKind;
  /** Whose runtimes or tools. Empty for those of all agents. */
  agent: string;
  range: TimeRange;
}

/** Agents and runtimes by name. Tools come most called first, so that a variable starts on one with data. */
export function listNames(source: DataSourceInstanceSettings, { kind, agent, range }: NamesQuery): Promise<string[]> {
  const client = clientFor(endpointOf(source), grafanaFetch);
  const demand = { signal: new AbortController().signal };
  const [fromMs, toMs] = [range.from.valueOf(), range.to.valueOf()];
  return client.withServer(demand, async (server) => {
    if (kind === 'agents') return server.agents.map(({ name }) => name);
    const agents = agent && agent !== ALL_AGENTS ? [findAgent(server, agent)] : server.agents;
    if (kind === 'runtimes') {
      const found = await Promise.all(agents.map((each) => findRuntimes(client, each, fromMs, server, demand)));
      return [...new Set(found.flatMap(({ names }) => names))].sort();
    }
    const rankings = await Promise.all(
      agents.map(({ name }) => rankTools(client, { service: name, from: String(fromMs), to: String(toMs) }, demand)),
    );
    const rows = rankings.flatMap(({ rows }) => rows).sort((a, b) => (b.calls ?? 0) - (a.calls ?? 0));
    return [...new Set(rows.map(({ name }) => name))];
  });
}
