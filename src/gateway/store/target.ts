import type { ConversationAddress } from '../../oap/conversation-routes.js';
import { conversationsOff, otherAgent, Refused } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';

const PARAMETERS = {
  view: ['service', 'instance', 'coldStage'],
  files: ['service', 'instance', 'coldStage', 'session', 'seq'],
};

export type Route = keyof typeof PARAMETERS;

/** A document, or some stored files, that the flags allow. */
export interface Target {
  route: Route;
  /** What to request from OAP. It is rebuilt from the checked id and parameters, so nothing else gets through. */
  path: string;
  address: ConversationAddress;
  seqs: number[];
}

/** A proxy in front of OAP may decode the id and resolve dots in it, which would lead to another route. */
const canLeaveRoute = (id: string) =>
  id.split(/[/\\]|%2f|%5c/i).some((segment) => /^(\.|%2e){1,2}(;|$)/i.test(segment)) || /[?#\p{Cc}]/u.test(id);

/** Every request is checked here before anything is looked up, so nothing kept is served past the flags. */
export function checkTarget(
  { allowConversations, services }: OapSettings,
  route: Route,
  conversation: string,
  given: URLSearchParams,
): Target {
  if (!allowConversations) throw conversationsOff();
  if (canLeaveRoute(conversation)) throw new Refused('query', 'This is not a conversation id.', 400);
  const repeated = PARAMETERS[route].find((name) => name !== 'seq' && given.getAll(name).length > 1);
  if (repeated) throw new Refused('query', `${repeated} can be given only once.`, 400);
  const [service, instance, coldStage] = PARAMETERS.view.map((name) => given.get(name) ?? '');
  if (services.length > 0 && !services.includes(service)) throw otherAgent();

  const query = PARAMETERS[route].flatMap((name) =>
    given.getAll(name).map((value) => `${name}=${encodeURIComponent(value)}`),
  );
  return {
    route,
    path: `/ai-agent/conversations/${encodeURIComponent(conversation)}/v1/${route}?${query.join('&')}`,
    address: { service, instance, conversation, coldStage: coldStage.toLowerCase() === 'true' },
    seqs: given.getAll('seq').map(Number),
  };
}
