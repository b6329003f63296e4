import { isAllAgents } from '../../oap/server.js';
import { excerpt } from '../../widget-error.js';
import type { OapStore } from '../store/store.js';
import { LinkFault } from './link-fault.js';
import type { Link } from './link.js';

/**
 * Throws if OAP lists agents, but not the link's. Its widget sees no other agent, and would say that none has reported.
 * Any other failure is left for the widget to report.
 */
export async function checkAgent({ service }: Link, { client }: OapStore, signal: AbortSignal): Promise<void> {
  if (isAllAgents(service)) return;
  const agents = await client.withServer({ signal }, (server) => server.agents).catch(() => []);
  if (agents.length > 0 && !agents.some(({ name }) => name === service))
    throw new LinkFault(
      `OAP has no agent “${excerpt(service)}”. It is misspelled in this link, or its data has expired.`,
    );
}
