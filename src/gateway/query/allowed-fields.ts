// Everything that may pass to OAP's GraphQL API. What is not listed here is refused.
import { allowedExpressions } from '../../metrics/allowed-expressions.js';
import { CONVERSATION_ROW_FIELDS } from '../../oap/conversation-list.js';
import { AGENT_LAYER } from '../../oap/server.js';

export type Check = (value: unknown) => boolean;

/** The fields that may be selected; null for a leaf. */
export interface Fields {
  [name: string]: Fields | null;
}

type Args = Record<string, unknown>;

export interface AllowedField {
  args?: Record<string, [graphqlType: string, check: Check]>;
  fields?: Fields;
  /** The agent names in its arguments, which `--service` limits. */
  agentNames?(args: Args): unknown[];
  /** Served only with `--allow-conversations`. */
  isConversation?: true;
}

const EXPRESSIONS = allowedExpressions();

const text: Check = (value) => typeof value === 'string';
/** Not blank: without an agent name, `top_n` would rank across all agents. */
const name: Check = (value) => typeof value === 'string' && value.trim() !== '';
const integer: Check = Number.isInteger;
const oneOf =
  (...allowed: unknown[]): Check =>
  (value) =>
    allowed.includes(value);
const optional =
  (check: Check): Check =>
  (value) =>
    value == null || check(value);
const object =
  (members: Record<string, Check>): Check =>
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.keys(value).every((key) => Object.hasOwn(members, key)) &&
    Object.entries(members).every(([key, check]) => check((value as Args)[key]));

const leaves = (names: string): Fields => Object.fromEntries(names.split(' ').map((name) => [name, null]));

const duration = object({
  start: text,
  end: text,
  step: oneOf('SECOND', 'MINUTE', 'HOUR', 'DAY'),
  coldStage: optional(oneOf(true, false)),
});
const entity = object({
  serviceName: name,
  normal: oneOf(true),
  serviceInstanceName: optional(text),
  endpointName: optional(text),
});
const condition = object({
  service: object({ serviceName: name }),
  instance: optional(object({ serviceName: name, instanceName: text })),
  conversation: optional(text),
  title: optional(text),
  limit: optional(integer),
});

export const ALLOWED_FIELDS = new Map(
  Object.entries<AllowedField>({
    __typename: {},
    version: {},
    listLayers: {},
    getTimeInfo: { fields: leaves('timezone currentTimestamp') },
    getMetricsTTL: { fields: leaves('metadata minute hour day coldMinute coldHour coldDay') },
    listServices: { args: { layer: ['String', oneOf(AGENT_LAYER)] }, fields: leaves('id name group shortName normal') },
    listInstances: { args: { duration: ['Duration!', duration], serviceId: ['ID!', text] }, fields: leaves('id name') },
    findEndpoint: {
      args: {
        keyword: ['String', optional(text)],
        serviceId: ['ID!', text],
        limit: ['Int!', integer],
        duration: ['Duration', optional(duration)],
      },
      fields: leaves('id name'),
    },
    execExpression: {
      args: {
        expression: ['String!', (value) => EXPRESSIONS.has(value as string)],
        entity: ['Entity!', entity],
        duration: ['Duration!', duration],
      },
      fields: {
        ...leaves('type error'),
        results: { metric: { labels: leaves('key value') }, values: leaves('id value') },
      },
      agentNames: (args) => [(args.entity as Args).serviceName],
    },
    listConversations: {
      args: { condition: ['ConversationListCondition!', condition], duration: ['Duration!', duration] },
      fields: {
        errorReason: null,
        conversations: leaves(CONVERSATION_ROW_FIELDS),
      },
      agentNames(args) {
        const { service, instance } = args.condition as Record<string, Args | undefined>;
        return [service, instance].flatMap((named) => (named ? [named.serviceName] : []));
      },
      isConversation: true,
    },
  }),
);
