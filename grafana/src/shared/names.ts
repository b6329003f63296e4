// The names that variables and option editors offer.
import type { DataSourceInstanceSettings, TimeRange } from '@grafana/data';
import { rankTools } from '../../../src/metrics/rankings/tools.js';
import { findRuntimes } from '../../../src/metrics/runtimes.js';
import { clientFor } from '../../../src/oap/client.js';
import { ALL_AGENTS, findAgents } from '../../../src/oap/server.js';
import { endpointOf, grafanaFetch } from './proxy.js';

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
  const service = agent || ALL_AGENTS;
  const [fromMs, toMs] = [range.from.valueOf(), range.to.valueOf()];
  return client.withServer(demand, async (server) => {
    if (kind === 'agents') return server.agents.map(({ name }) => name);
    if (kind === 'runtimes')
      return (await findRuntimes(client, findAgents(server, service), fromMs, server, demand)).names;
    const { rows } = await rankTools(client, { service, from: String(fromMs), to: String(toMs) }, demand);
    return rows.toSorted((a, b) => (b.calls ?? 0) - (a.calls ?? 0)).map(({ name }) => name);
  });
}
