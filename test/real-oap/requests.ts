// The requests that the real OAP and the sample backend must answer alike.
import { durationOf, graphqlRequest } from './ask.js';
import { AGENT, LAPTOP, ODD_AGENT, ODD_RUNTIME, RUNNER } from './fixture.js';

const RESULT = '{ type error results { metric { labels { key value } } values { id value } } }';
const VARIABLES = '$e: String!, $entity: Entity!, $d: Duration!';
const idOf = (service) => `${Buffer.from(service).toString('base64')}.1`;

/** In an expression, `@` stands for the prefix of the layer's metric names. */
const execRequest = (expression, entity, d) => [
  `${expression} of ${JSON.stringify(entity)}, ${d.start} to ${d.end} by ${d.step}`,
  graphqlRequest(
    `query (${VARIABLES}) { m: execExpression(expression: $e, entity: $entity, duration: $d) ${RESULT} }`,
    {
      e: expression.replaceAll('@', 'meter_ai_agent_'),
      entity,
      d,
    },
  ),
];

function expressionRequests(zone, at) {
  const span = (step, first, last) => durationOf(zone, step, at(first), at(last));
  const minutes = span('MINUTE', '16:58', '17:45');
  const hours = span('HOUR', '08:00', '19:00');
  const day = span('DAY', '12:00', '12:00');
  const idle = span('MINUTE', '12:00', '12:02');
  const agent = { serviceName: AGENT, normal: true };
  const runtime = { ...agent, serviceInstanceName: RUNNER };
  const tool = { ...agent, endpointName: 'db/query' };
  const exec = (expression, entity: object = agent, d = minutes) => execRequest(expression, entity, d);
  // 10.1.0 loses the last day of a range that ends at an earlier time of day than it starts. These never do.
  const stepsBack = (step, stepMs, count) => durationOf(zone, step, at('22:00') - count * stepMs, at('22:00'));

  const atEveryStep = [minutes, hours, day, idle].flatMap((d) => [
    ...['tokens', 'tokens_by_type', 'tokens_by_model', 'tokens_by_source', 'cache_read_share', 'cost_by_model']
      .concat('active_time', 'commits', 'sessions', 'lines_of_code')
      .flatMap((name) => [exec(`@${name}`, agent, d), exec(`@instance_${name}`, runtime, d)]),
    ...['calls', 'calls_by_outcome', 'duration'].map((name) => exec(`@mcp_${name}`, tool, d)),
    ...['sum', 'avg', 'count'].flatMap((aggregate) =>
      ['@tokens', '@tokens_by_type', '@cache_read_share', '@commits'].map((metric) =>
        exec(`${aggregate}(${metric})`, agent, d),
      ),
    ),
    exec('aggregate_labels(@tokens_by_model, sum(model))', agent, d),
    exec('aggregate_labels(@tokens_by_source, sum(query_source))', agent, d),
    exec('aggregate_labels(@tokens_by_type, sum)', agent, d),
    exec('aggregate_labels(@cost_by_model, sum(model)) / 1000000', agent, d),
    exec('@mcp_duration / @mcp_calls', tool, d),
    exec('top_n(@mcp_calls, 20, des)', agent, d),
    exec('top_n(@mcp_duration, 2, asc)', agent, d),
    exec('top_n(@instance_tokens, 20, des)', agent, d),
  ]);

  const forms = [
    "@tokens_by_type{type='output,input'}",
    "@tokens_by_type{type='nothing'}",
    "@tokens_by_type{misspelled='input'}",
    "@tokens_by_model{type='input,output'}",
    "@tokens_by_model{model='opus',type='input,output'}",
    "aggregate_labels(@tokens_by_model{type='input,output'}, sum(model))",
    'aggregate_labels(@tokens_by_model, sum(misspelled))',
    'aggregate_labels(@tokens, sum)',
    'sum(aggregate_labels(@tokens_by_model, sum(type)))',
    '@active_time / 1000',
    '@tokens / 16000',
    '@commits / 32',
    '@tokens / @commits',
    '@commits / @commits',
    '@tokens / 0',
    'sum(@tokens) / sum(@sessions)',
    'top_n(@tokens_by_type, 5, des)',
    '@unheard_of',
    'sum(@unheard_of)',
    'top_n(@unheard_of, 5, des)',
    'sum(@tokens',
  ].map((expression) => exec(expression));

  const entities = [
    { serviceName: AGENT },
    { serviceName: AGENT, normal: false },
    { serviceName: 'claude code', normal: true },
    { serviceName: ODD_AGENT, normal: true, serviceInstanceName: ODD_RUNTIME },
    { ...agent, serviceInstanceName: LAPTOP, endpointName: 'no/such' },
    agent,
    {},
  ].flatMap((entity) =>
    ['@tokens', '@tokens_by_type', 'sum(@tokens)', '@instance_tokens', '@mcp_calls']
      .concat('top_n(@instance_tokens, 9, des)', 'top_n(@mcp_calls, 9, des)', 'top_n(@tokens, 9, des)')
      .map((expression) => exec(expression, entity)),
  );

  const durations = [
    span('MINUTE', '17:00', '17:00'),
    span('MINUTE', '17:01', '17:00'),
    span('HOUR', '18:00', '17:00'),
    span('SECOND', '17:00', '17:01'),
    ...[500, 501].flatMap((count) => [
      stepsBack('MINUTE', 60_000, count),
      stepsBack('HOUR', 3_600_000, count),
      stepsBack('DAY', 86_400_000, count),
    ]),
    { ...minutes, step: 'HOUR' },
    { ...day, step: 'MINUTE' },
    { start: 'yesterday', end: 'today', step: 'DAY' },
  ].flatMap((d) => [exec('@tokens', agent, d), exec('sum(@tokens_by_type)', agent, d)]);

  const topOverCap = exec('top_n(@mcp_calls, 9, des)', agent, stepsBack('MINUTE', 60_000, 900));
  return [...atEveryStep, ...forms, ...entities, ...durations, topOverCap];
}

function queryRequests(zone, at) {
  const d = durationOf(zone, 'MINUTE', at('17:00'), at('17:01'));
  const today = durationOf(zone, 'MINUTE', at('00:00'), at('23:59'));
  const series = (alias, metric, duration = '$d') =>
    `${alias}: execExpression(expression: "meter_ai_agent_${metric}", entity: $entity, duration: ${duration}) ${RESULT}`;
  const aliased = (...fields) =>
    graphqlRequest(`query ($entity: Entity!, $d: Duration!) { ${fields.join(' ')} }`, {
      entity: { serviceName: AGENT, normal: true },
      d,
    });
  const many = (count) => aliased(...Array.from({ length: count }, (_, index) => series(`m${index}`, 'commits')));
  const runtimes = (service, duration) =>
    graphqlRequest('query ($id: ID!, $d: Duration!) { listInstances(serviceId: $id, duration: $d) { id name } }', {
      id: idOf(service),
      d: duration,
    });
  const tools = (keyword) =>
    graphqlRequest(`{ findEndpoint(serviceId: "${idOf(AGENT)}", keyword: "${keyword}", limit: 20) { id name } }`);

  return Object.entries({
    'the zone': graphqlRequest('{ getTimeInfo { timezone } }'),
    'an agent by name': graphqlRequest(
      'query ($name: String!) { findService(serviceName: $name) { id name group shortName normal } }',
      { name: ODD_AGENT },
    ),
    'an unknown agent by name': graphqlRequest('{ findService(serviceName: "nobody") { id } }'),
    'the agents of an unknown layer': graphqlRequest('{ listServices(layer: "UNHEARD_OF") { id } }'),
    'runtimes today': runtimes(AGENT, today),
    'runtimes with odd names': runtimes(ODD_AGENT, today),
    'runtimes of an unknown agent': runtimes('nobody', today),
    'runtimes when their data was stamped, before it arrived': runtimes(AGENT, d),
    'runtimes after their data was stamped': runtimes(AGENT, durationOf(zone, 'MINUTE', at('19:00'), at('23:00'))),
    'runtimes after their data arrived': runtimes(AGENT, durationOf(zone, 'MINUTE', at('23:00'), at('23:30'))),
    'all tools': tools(''),
    'tools by keyword': tools('sear'),
    'a failing expression beside a good one': aliased(series('a', 'commits'), series('b', 'unheard_of')),
    'a bad duration beside a good one': aliased(
      series('a', 'commits'),
      series('b', 'commits', '{ start: "2020-01-01", end: "2025-01-01", step: DAY }'),
    ),
    'two bad durations': aliased(
      series('a', 'commits'),
      ...['b', 'c'].map((alias) => series(alias, 'commits', '{ start: "2020-01-01", end: "2025-01-01", step: DAY }')),
    ),
    'as many aliases as fit': many(272),
    'one alias too many': many(273),
    'an unknown field': graphqlRequest('{ unheardOf }'),
    'an unknown argument': graphqlRequest('{ listServices(unheardOf: 1) { id } }'),
    'an unknown type': graphqlRequest('query ($d: UnheardOf) { version }'),
    'a syntax error': graphqlRequest('{ version'),
    'a missing variable': graphqlRequest('query ($name: String!) { findService(serviceName: $name) { id } }'),
    'a bad step in a variable': runtimes(AGENT, { ...d, step: 'WEEK' }),
    'an unknown member in a variable': runtimes(AGENT, { ...d, unheardOf: true }),
  });
}

function transportRequests() {
  const good = graphqlRequest('{ getTimeInfo { timezone } }');
  const withHeaders = (headers) => ({ ...good, headers: { ...good.headers, ...headers } });
  return Object.entries({
    'a text/plain body': withHeaders({ 'content-type': 'text/plain' }),
    'a body without a type': { method: 'POST', body: new TextEncoder().encode(good.body) },
    'an application/graphql body': {
      ...withHeaders({ 'content-type': 'application/graphql' }),
      body: '{ getTimeInfo { timezone } }',
    },
    'a body that is not JSON': { ...good, body: '{' },
    'a batch as an array': { ...good, body: `[${good.body}]` },
    'no query': { ...good, body: '{}' },
    'accepting JSON': withHeaders({ accept: 'application/json' }),
    "graphql-request's Accept": withHeaders({ accept: 'application/graphql-response+json, application/json' }),
    'accepting only HTML': withHeaders({ accept: 'text/html' }),
    'accepting gzip': withHeaders({ 'accept-encoding': 'gzip' }),
    'another origin': withHeaders({ origin: 'http://wiki.example' }),
    'a preflight': {
      method: 'OPTIONS',
      headers: { origin: 'http://wiki.example', 'access-control-request-method': 'POST' },
    },
    'a GET': { path: '/graphql?query={version}' },
    'an unknown path': { ...good, path: '/unheard-of' },
  });
}

/** `[name, options of fetch and a path]` */
export const sharedRequests = (zone, at) => [
  ...expressionRequests(zone, at),
  ...queryRequests(zone, at),
  ...transportRequests(),
];

/** What only a newer OAP takes. The sample backend must refuse it alike when it plays 10.1.0. */
export const NEWER_REQUESTS = Object.entries({
  retention: graphqlRequest('{ version getMetricsTTL { minute } }'),
  'the layer': graphqlRequest('{ listServices(layer: "AI_AGENT") { id } }'),
  conversations: graphqlRequest(
    `{ listConversations(condition: { service: { serviceName: "a" } },
        duration: { start: "2025-01-01", end: "2025-01-01", step: DAY }) { errorReason } }`,
  ),
  'the view route': { path: '/ai-agent/conversations/c/v1/view?service=a&instance=b' },
});

export const DAYLIGHT_SAVING_ZONE = 'America/New_York';

/** Across both of that zone's clock changes in 2025. No data can be stored so far back, so only ids are compared. */
export const DAYLIGHT_SAVING_REQUESTS = [
  ['MINUTE', '2025-03-09 0158', '2025-03-09 0301'],
  ['MINUTE', '2025-03-09 0230', '2025-03-09 0330'],
  ['HOUR', '2025-03-09 00', '2025-03-09 05'],
  ['HOUR', '2025-03-08 22', '2025-03-09 02'],
  ['DAY', '2025-03-08', '2025-03-11'],
  ['MINUTE', '2025-11-02 0058', '2025-11-02 0201'],
  ['MINUTE', '2025-11-02 0130', '2025-11-02 0131'],
  ['HOUR', '2025-11-02 00', '2025-11-02 03'],
  ['DAY', '2025-11-01', '2025-11-04'],
].map(([step, start, end]) => execRequest('@tokens', { serviceName: AGENT, normal: true }, { start, end, step }));
