/** The part of SkyWalking OAP 11.1.0's GraphQL schema that the widgets read. The server has more. */
export const SCHEMA = `
schema {
  query: Query
}

# 64-bit integer, sent as a JSON number.
scalar Long

type Query {
  # Release number, a dash, then seven characters of the commit.
  version: String
  # The server's clock and present UTC offset.
  getTimeInfo: TimeInfo
  # How many days of metrics are kept.
  getMetricsTTL: MetricsTTL
  # Every layer this build knows, with or without data.
  listLayers: [String!]!
  # Pass "AI_AGENT" to get the agents.
  listServices(layer: String): [Service!]!
  # Exact name, in any layer; null when there is none.
  findService(serviceName: String!): Service
  # The runtimes (senders) of one agent.
  listInstances(duration: Duration!, serviceId: ID!): [ServiceInstance!]!
  # The MCP tools of one agent.
  findEndpoint(keyword: String, serviceId: ID!, limit: Int!, duration: Duration): [Endpoint!]!
  # Evaluates one MQE expression. Leave debug and dumpDBRsp out.
  execExpression(expression: String!, entity: Entity!, duration: Duration!, debug: Boolean, dumpDBRsp: Boolean): ExpressionResult!
  # One row per conversation, most recent activity first. Leave debug out.
  listConversations(condition: ConversationListCondition!, duration: Duration!, debug: Boolean): ConversationList
}

# Both ends are included and are wall-clock text in the server's zone.
input Duration {
  start: String!
  end: String!
  step: Step!
  # BanyanDB only: true reads the cold stage in place of hot and warm.
  coldStage: Boolean
}

enum Step {
  # yyyy-MM-dd
  DAY
  # yyyy-MM-dd HH
  HOUR
  # yyyy-MM-dd HHmm
  MINUTE
  # yyyy-MM-dd HHmmss; for conversations, never for metrics.
  SECOND
}

type TimeInfo {
  # Sign and four digits, for example +0530.
  timezone: String
  # Epoch milliseconds.
  currentTimestamp: Long
}

# All in days; a cold value of -1 says there is no cold stage.
type MetricsTTL {
  metadata: Int!
  minute: Int!
  hour: Int!
  day: Int!
  coldMinute: Int!
  coldHour: Int!
  coldDay: Int!
}

# An agent.
type Service {
  id: ID!
  name: String!
  # The text before "::" in the name, or empty.
  group: String!
  shortName: String!
  layers: [String!]!
  normal: Boolean
}

# An agent runtime.
type ServiceInstance {
  id: ID!
  name: String!
}

# An MCP tool, named server/tool.
type Endpoint {
  id: ID!
  name: String!
}

# Whose metric to read, by name. Always send normal: true with serviceName.
input Entity {
  serviceName: String
  normal: Boolean
  serviceInstanceName: String
  endpointName: String
}

type ExpressionResult {
  type: ExpressionResultType!
  # One entry per label combination; may be empty.
  results: [MQEValues!]!
  # Set when the expression failed; read it before anything else.
  error: String
}

enum ExpressionResultType {
  UNKNOWN
  SINGLE_VALUE
  TIME_SERIES_VALUES
  SORTED_LIST
  RECORD_LIST
}

type MQEValues {
  metric: Metadata!
  values: [MQEValue!]!
}

type Metadata {
  labels: [KeyValue!]!
}

type KeyValue {
  key: String!
  value: String
}

type MQEValue {
  # Bucket start in epoch milliseconds (series), entity name (top_n), or null (sum, avg, count).
  id: ID
  # Filled by top_n only.
  owner: Owner
  # A decimal as text, or null for a bucket without data.
  value: String
}

type Owner {
  scope: Scope
  serviceID: ID
  serviceName: String
  normal: Boolean
  serviceInstanceID: ID
  serviceInstanceName: String
  endpointID: ID
  endpointName: String
}

enum Scope {
  All
  Service
  ServiceInstance
  Endpoint
  Process
  ServiceRelation
  ServiceInstanceRelation
  EndpointRelation
  ProcessRelation
}

# Leave layer out.
input ServiceCondition {
  serviceName: String!
  layer: String
}

# Repeats the service name. Leave layer out.
input InstanceCondition {
  serviceName: String!
  instanceName: String!
  layer: String
}

input ConversationListCondition {
  service: ServiceCondition!
  instance: InstanceCondition
  # Exact conversation id.
  conversation: ID
  # Substring of the title, any case.
  title: String
  # A budget of rounds, not of rows.
  limit: Int
}

type ConversationList {
  # Text to show the reader when not empty.
  errorReason: String
  conversations: [ConversationRow!]!
}

type ConversationRow {
  conversation: ID!
  serviceInstanceId: ID!
  serviceInstanceName: String!
  title: String
  # Number of the round the row was taken from.
  round: Int!
  talks: Int!
  steps: Int!
  streams: Int!
  segments: Int!
  unresolved: Int!
  # The next six are null when the sender did not report them.
  changes: Int
  linesAdded: Int
  linesRemoved: Int
  llmCalls: Int
  subagents: Int
  bashRuns: Int
  # Start of the conversation, epoch milliseconds.
  from: Long!
  # Last activity as of this round, epoch milliseconds.
  to: Long!
}
`;
