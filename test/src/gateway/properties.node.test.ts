import fc from 'fast-check';
import { parse, valueFromASTUntyped, visit } from 'graphql';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { after, before, it } from 'node:test';
import { startGateway } from '../../support/gateway.js';
import { checkProperty } from '../../support/property.js';
import { postQuery, rawRequest } from './requests.js';

const arrived = [];
const upstream = createServer(async (request, reply) => {
  arrived.push({ url: request.url, body: await text(request) });
  if (request.url.includes('/v1/files?')) return reply.end();
  reply.end('{"data":{"agents":[{"id":"mine","name":"Mine"},{"id":"theirs","name":"Theirs"}]}}');
});
let gateway;
before(async () => {
  await once(upstream.listen(0, '127.0.0.1'), 'listening');
  gateway = await startGateway(
    `http://127.0.0.1:${upstream.address().port}/base`,
    '--allow-conversations',
    '--service',
    'Mine',
  );
});
after(async () => {
  await gateway.close();
  upstream.close().closeAllConnections();
});

/** Mostly the allowed choice, so that many generated queries do get through. */
const mostly = (good, ...bad) =>
  fc.oneof({ weight: 8, arbitrary: fc.constant(good) }, { weight: 1, arbitrary: fc.constantFrom(...bad) });
const duration = { start: '2026-01-01', end: '2026-01-02', step: 'DAY' };
const agent = mostly('Mine', 'Theirs', 'mine', ' Mine', '', null, ['Mine', 'Theirs']);
const extra = mostly({}, { debug: true }, { dumpDBRsp: true });
const call = (field, args, selection) =>
  fc.record({ field, args: fc.tuple(fc.record(args), extra).map(([a, b]) => ({ ...a, ...b })), selection });
const calls = fc.oneof(
  call(mostly('version', 'queryLogs', 'toString', '__schema'), {}, fc.constant('')),
  call(fc.constant('listServices'), { layer: mostly('AI_AGENT', 'GENERAL', null) }, mostly('{id name}', '{layers}')),
  call(
    fc.constant('listInstances'),
    { serviceId: mostly('mine', 'theirs', 'other'), duration: fc.constant(duration) },
    mostly('{name}', '{attributes{value}}'),
  ),
  call(
    fc.constant('execExpression'),
    {
      expression: mostly(
        'meter_ai_agent_commits',
        'service_cpm',
        'meter_ai_agent_commits+service_cpm',
        'top_n(meter_ai_agent_commits,5,des)',
      ),
      entity: fc
        .tuple(agent, mostly({}, { destServiceName: 'Theirs' }))
        .map(([serviceName, more]) => ({ serviceName, normal: true, ...more })),
      duration: fc.constant(duration),
    },
    mostly('{error}', '{error:debuggingTrace{condition}}', '{...on ExpressionResult{debuggingTrace{condition}}}'),
  ),
  call(
    fc.constant('listConversations'),
    {
      condition: fc.record({
        service: fc.record({ serviceName: agent }),
        instance: fc.record({ serviceName: agent, instanceName: fc.constant('box') }),
      }),
      duration: fc.constant(duration),
    },
    fc.constant('{errorReason}'),
  ),
);
const disguised = fc.record({
  call: calls,
  alias: fc.constantFrom('', 'version:', 'a:'),
  values: fc.constantFrom('literal', 'variable', 'default'),
  wrap: fc.constantFrom('none', 'inline', 'fragment'),
});

const literal = (value) => JSON.stringify(value).replace(/"(\w+)":/g, '$1:');

function write(operation, parts) {
  const [declarations, fragments, variables] = [[], [], {}];
  const fields = parts.map(({ call: { field, args, selection }, alias, values, wrap }, index) => {
    const passed = Object.entries(args).map(([name, value]) => {
      if (values === 'literal') return `${name}:${literal(value)}`;
      declarations.push(`$${name}${index}:Any${values === 'default' ? `=${literal(value)}` : ''}`);
      if (values === 'variable') variables[name + index] = value;
      return `${name}:$${name}${index}`;
    });
    const text = `${alias}${field}${passed.length ? `(${passed})` : ''}${selection}`;
    if (wrap === 'fragment') fragments.push(`fragment F${index} on Query{${text}}`);
    return { none: text, inline: `...on Query{${text}}`, fragment: `...F${index}` }[wrap];
  });
  return [
    `${operation}${declarations.length ? `(${declarations})` : ''}{${fields.join(' ')}}${fragments.join('')}`,
    variables,
  ];
}

it('lets no query outside its allow-list reach OAP', async () => {
  const FIELDS = 'version listServices listInstances execExpression listConversations id name error errorReason'.split(
    ' ',
  );
  const mine = { serviceName: 'Mine' };
  const VALUES = {
    layer: 'AI_AGENT',
    serviceId: 'mine',
    duration,
    expression: 'meter_ai_agent_commits',
    entity: { ...mine, normal: true },
    condition: { service: mine, instance: { ...mine, instanceName: 'box' } },
  };
  const statuses = new Set();
  await checkProperty(
    fc.asyncProperty(
      mostly('query', 'mutation', 'subscription'),
      fc.array(disguised, { minLength: 1, maxLength: 3 }),
      async (operation, parts) => {
        statuses.add((await postQuery(gateway.url, ...write(operation, parts))).status);
        for (const { url, body } of arrived.splice(0)) {
          const { query, variables } = JSON.parse(body);
          assert.equal(url, '/base/graphql');
          visit(parse(query), {
            OperationDefinition: ({ operation }) => assert.equal(operation, 'query'),
            Field: ({ name }) => assert.ok(FIELDS.includes(name.value), name.value),
            Argument: ({ name, value }) => assert.deepEqual(valueFromASTUntyped(value, variables), VALUES[name.value]),
          });
        }
      },
    ),
    400,
  );
  assert.deepEqual([...statuses].sort(), [200, 403]);
});

it('lets no odd path leave its routes', async () => {
  const piece = fc.constantFrom(
    '..',
    '.',
    '/',
    '\\',
    '%2e',
    '%2E%2e',
    '%2f',
    '%252f',
    '%252e',
    '%5c',
    '%3f',
    '%23',
    '%00',
    '%',
    ';',
    '@',
    'a',
    'status',
    'package.json',
    'node',
  );
  const odd = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
  let passed = 0;
  await checkProperty(
    fc.asyncProperty(
      odd,
      fc.constantFrom('view', 'files', 'view/../../status', 'viewer', 'myfiles'),
      async (text, route) => {
        const { status } = await rawRequest(
          gateway.url,
          `/oap/ai-agent/conversations/${text}/v1/${route}?service=Mine&debug=1`,
        );
        assert.ok(status < 500);
        // A repeated path is kept, and the gateway then asks for its latest round.
        for (const { url } of arrived.splice(0).filter(({ url }) => url !== '/base/graphql')) {
          passed++;
          assert.match(url, /^\/base\/ai-agent\/conversations\/[^/]+\/v1\/(view|files)\?service=Mine$/);
          // As a proxy in front of OAP might: decode, then resolve dots.
          assert.match(
            new URL(decodeURIComponent(url), 'http://127.0.0.1').pathname,
            /^\/base\/ai-agent\/conversations\/.+\/v1\/(view|files)$/,
          );
        }
        for (const target of ['package.json', 'gateway.js']) {
          assert.ok([400, 404].includes((await rawRequest(gateway.url, `/widgets/${text}/${target}`)).status));
        }
      },
    ),
    300,
  );
  assert.ok(passed > 0);
});
