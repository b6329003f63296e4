import { listConversations, type ConversationQuery } from './conversation-list.js';
import { spanOf, type Duration } from './duration.js';
import { memberId, serviceId } from './ids.js';
import { execExpression, type ExpressionQuery } from './metrics/mqe.js';
import type { Scope } from './metrics/rules.js';
import type { Entity } from './metrics/store.js';
import type { ServerState } from './server-state.js';

interface MemberQuery {
  serviceId: string;
  duration?: Duration | null;
}

const OTHER_LAYERS = ['UNDEFINED', 'MESH', 'GENERAL', 'OS_LINUX', 'K8S', 'BROWSER', 'SO11Y_OAP'];
const MAX_INSTANCES = 10_000;

function describeService(name: string) {
  const [, group = '', shortName] = /^(?:(.+?)::)?(.*)$/s.exec(name)!;
  return { id: serviceId(name), name, group, shortName, layers: ['AI_AGENT'], normal: true };
}

const describeMember = ({ service, name }: Entity) => ({ id: memberId(service, name), name });

/** The fields of the schema's `Query`. */
export function createResolvers(server: ServerState): object {
  const hasLayer = server.isAtLeast('11.1');
  const agents = () => (hasLayer ? server.store.services : []);

  function membersSeen(scope: Scope, { serviceId: id, duration }: MemberQuery): Entity[] {
    const { fromMs, toMs } = duration ? spanOf(duration, server.zone) : { fromMs: -Infinity, toMs: Infinity };
    return agents()
      .filter((service) => serviceId(service) === id)
      .flatMap((service) => server.store.list(scope, service))
      .filter(({ firstSeenMs, lastSeenMs }) => firstSeenMs < toMs && lastSeenMs >= fromMs);
  }

  return {
    version: `${server.version}-sample`,
    getTimeInfo: () => ({ timezone: server.zone.offsetText(server.now()), currentTimestamp: server.now() }),
    getMetricsTTL: server.retention,
    listLayers: hasLayer ? [...OTHER_LAYERS, 'AI_AGENT'] : OTHER_LAYERS,
    listServices: ({ layer }: { layer?: string | null }) =>
      !layer || layer === 'AI_AGENT' ? agents().map(describeService) : [],
    findService: ({ serviceName }: { serviceName: string }) =>
      agents().includes(serviceName) ? describeService(serviceName) : null,
    listInstances(query: MemberQuery) {
      // Sending a conversation counts as being seen, too.
      for (const stored of server.conversations.filter(({ service }) => serviceId(service) === query.serviceId)) {
        const sender = server.store.register('ServiceInstance', stored.service, stored.instance);
        sender.see(stored.row.from);
        sender.see(stored.row.to);
      }
      return membersSeen('ServiceInstance', query).slice(0, MAX_INSTANCES).map(describeMember);
    },
    findEndpoint: (query: MemberQuery & { keyword?: string | null; limit: number }) =>
      membersSeen('Endpoint', query)
        .filter(({ name }) => name.includes(query.keyword ?? ''))
        .sort((a, b) => b.firstSeenMs - a.firstSeenMs)
        .slice(0, query.limit)
        .map(describeMember),
    execExpression: (query: ExpressionQuery) => execExpression(query, server),
    listConversations: (query: ConversationQuery) => listConversations(query, server),
  };
}
