import { listAgents } from '../upstream/agents.js';
import { conversationsOff, otherAgent, Refused } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';
import { isMissingRoute } from '../upstream/failures.js';
import { acceptsGzip, relay, whileConnected, type GatewayContext } from '../upstream/relay.js';
import { askOap } from '../upstream/request.js';

const PARAMETERS = {
  view: ['service', 'instance', 'coldStage'],
  files: ['service', 'instance', 'coldStage', 'session', 'seq'],
};
export const CONVERSATION_PATH = '/ai-agent/conversations/:id/v1/:route{(?:view|files)}';

/** A proxy in front of OAP may decode the id and resolve dots in it, which would lead to another route. */
const canLeaveRoute = (id: string) =>
  id.split(/[/\\]|%2f|%5c/i).some((segment) => /^(\.|%2e){1,2}(;|$)/i.test(segment)) || /[?#\p{Cc}]/u.test(id);

/** The path to request from OAP. It is rebuilt from the checked id and parameters, so nothing else gets through. */
function upstreamPath({ req }: GatewayContext, { allowConversations, services }: OapSettings): string {
  if (!allowConversations) throw conversationsOff();
  const { id, route } = req.param() as { id: string; route: keyof typeof PARAMETERS };
  if (canLeaveRoute(id)) throw new Refused('query', 'This is not a conversation id.', 400);

  const given = new URL(req.url).searchParams;
  const repeated = PARAMETERS[route].find((name) => name !== 'seq' && given.getAll(name).length > 1);
  if (repeated) throw new Refused('query', `${repeated} can be given only once.`, 400);
  if (services.length > 0 && !services.includes(given.get('service') ?? '')) throw otherAgent();
  const query = PARAMETERS[route].flatMap((name) =>
    given.getAll(name).map((value) => `${name}=${encodeURIComponent(value)}`),
  );
  return `/ai-agent/conversations/${encodeURIComponent(id)}/v1/${route}?${query.join('&')}`;
}

export function conversationRoute(settings: OapSettings): (context: GatewayContext) => Promise<Response> {
  return async (context) => {
    // Hono answers HEAD by running the GET handler, which would make OAP build a whole document.
    if (context.req.method !== 'GET') throw new Refused('query', 'Only GET is served here.', 405);
    const path = upstreamPath(context, settings);
    const signal = whileConnected(context);
    const reply = await askOap(settings, { path, gzip: acceptsGzip(context), signal });
    if (isMissingRoute(reply) && !reply.headers['content-type']?.includes('problem+json')) {
      // Either OAP has conversations switched off, or --oap is wrong. Listing the agents fails only in the second case.
      await listAgents(settings, signal).catch((error: unknown) => {
        reply.destroy();
        throw error;
      });
    }
    return relay(context, reply);
  };
}
