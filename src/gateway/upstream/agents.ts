import type { Question } from '../../oap/question.js';
import { AGENT_LAYER, type IdAndName } from '../../oap/server.js';
import type { OapSettings } from '../cli/settings.js';
import { UpstreamFailure } from './failures.js';
import { queryOap, readReply } from './request.js';

/** As long as OAP itself caches its list of services. */
const AGENT_IDS_MAX_AGE_MS = 10_000;

const AGENTS_QUESTION: Question = {
  field: 'listServices',
  alias: 'agents',
  args: { layer: ['String', AGENT_LAYER] },
  selection: '{id name}',
};

/** OAP makes a service's id from its name. */
export const serviceIdOf = (name: string) => `${Buffer.from(name).toString('base64')}.1`;

export const isServed = ({ services }: OapSettings, name: string) => services.length === 0 || services.includes(name);

/** All of OAP's agents, whatever `--service` says. */
export async function listAgents(settings: OapSettings, signal?: AbortSignal): Promise<IdAndName[]> {
  const { data } = await readReply<{ agents?: IdAndName[] }>(await queryOap(settings, [AGENTS_QUESTION], signal));
  if (!Array.isArray(data?.agents)) throw new UpstreamFailure('OAP did not list its agents. Check its log.');
  return data.agents;
}

/**
 * Returns a function that gives the ids of the served agents, and reads them again when a wanted id is missing or they
 * are stale. An id does not show its layer, so only OAP can tell an agent from any other service.
 */
export function servedIdReader(settings: OapSettings): (wanted: unknown[]) => Promise<Set<unknown>> {
  let known = { ids: new Set<unknown>(), atMs: -Infinity };
  let refreshing: Promise<void> | undefined;
  const refresh = async () => {
    const served = (await listAgents(settings)).filter(({ name }) => isServed(settings, name));
    known = { ids: new Set(served.map(({ id }) => id)), atMs: performance.now() };
  };
  return async (wanted) => {
    if (wanted.some((id) => !known.ids.has(id) || performance.now() - known.atMs > AGENT_IDS_MAX_AGE_MS)) {
      await (refreshing ??= refresh().finally(() => (refreshing = undefined)));
    }
    return known.ids;
  };
}
