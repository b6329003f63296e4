import fc from 'fast-check';
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { checkQuery } from '../../../src/gateway/query/check-query.js';
import { Refused } from '../../../src/gateway/access/refusal.js';
import { allowedExpressions } from '../../../src/metrics/allowed-expressions.js';
import { toRequest } from '../../../src/oap/question.js';
import { checkProperty } from '../../support/property.js';

const KIB = 1024;
const POLICY = { services: [], allowConversations: true };
const DURATION = '{start:"2026-01-01",end:"2026-01-02",step:DAY}';
const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join(' ');
const rewrite = (body) => JSON.stringify(toRequest(checkQuery(body, POLICY)));
const commitsOf = (entity) =>
  `execExpression(expression:"meter_ai_agent_commits",entity:{normal:true,${entity}},duration:${DURATION}){error}`;

it('refuses a query that swells when it is written anew', () => {
  for (const request of [
    {
      query: `{${times(1500, (n) => `a${n}:getTimeInfo{...F}`)}} fragment F on TimeInfo{${'x'.repeat(50_000)}:timezone}`,
    },
    {
      query: `query($v:String){${times(300, (n) => `a${n}:${commitsOf(`serviceName:$v,endpointName:"${n}"`)}`)}}`,
      variables: { v: 'x'.repeat(450_000) },
    },
    { query: `{${times(2000, () => '...F')}} fragment F on Query{${'x'.repeat(50_000)}:version}` },
    {
      query: `{${times(2000, () => '...F')}} fragment F on Query{listServices(layer:[${'1 '.repeat(7000)}],layer:"AI_AGENT"){id}}`,
    },
  ]) {
    assert.throws(() => checkQuery(JSON.stringify(request), POLICY), { status: 413 });
  }
});

it('passes a full batch of the longest expression, for long names', () => {
  const expression = [...allowedExpressions()].sort((a, b) => b.length - a.length)[0];
  const questions = Array.from({ length: 300 }, (_, n) => ({
    field: 'execExpression',
    args: {
      expression: ['String!', expression],
      entity: [
        'Entity!',
        { serviceName: '語'.repeat(70), normal: true, serviceInstanceName: '語'.repeat(70) + (n % 2) },
      ],
      duration: ['Duration!', { start: '2026-01-01 0000', end: '2026-01-02 0000', step: 'MINUTE' }],
    },
    selection: '{error results{metric{labels{key value}}values{id value}}}',
  }));
  assert.equal(checkQuery(JSON.stringify(toRequest(questions)), POLICY).length, 300);
});

/** As often small as large. */
const upTo = (max) => fc.noBias(fc.nat(100)).map((percent) => Math.round(max ** (percent / 100)));
const swelling = fc
  .record({
    uses: upTo(1500),
    fanOut: upTo(30),
    levels: fc.nat(3),
    length: upTo(450_000),
    depth: upTo(7000),
    letter: fc.constantFrom('x', ' x', '語', '"', '\u0001', '\ud800'),
    place: fc.constantFrom('alias', 'leaf', 'literal', 'variable', 'default', 'replaced', 'nested', 'comments'),
  })
  .map(({ uses, fanOut, levels, length, depth, letter, place }) => {
    const [name, text] = ['x'.repeat(length), letter.repeat(length)];
    const field = {
      alias: `${name}:version`,
      leaf: `getTimeInfo{${name}:timezone}`,
      literal: commitsOf(`serviceName:${JSON.stringify(text)}`),
      variable: commitsOf('serviceName:$v,serviceInstanceName:$v,endpointName:$v'),
      default: commitsOf('serviceName:$v'),
      replaced: `listServices(layer:[${'1 '.repeat(depth)}],layer:"AI_AGENT"){id}`,
      nested: commitsOf(`serviceName:${'['.repeat(depth)}$v${']'.repeat(depth)},serviceName:"a"`),
      comments: `version ${'#\n'.repeat(length)}`,
    }[place];
    const isShared = place === 'variable' || place === 'default';
    const use = (n) => (isShared && n % 2 ? commitsOf(`serviceName:$v,endpointName:"${n}"`) : `...F${levels}`);
    const fragments = times(levels, (n) => `fragment F${n + 1} on Query{${times(fanOut, () => `...F${n}`)}}`);
    const fallback = place === 'default' ? `=${JSON.stringify(text)}` : '';
    return JSON.stringify({
      query: `query($v:String${fallback}){${times(uses, use)}} ${fragments} fragment F0 on Query{${field}}`,
      variables: place === 'variable' ? { v: text } : {},
    });
  })
  .filter((body) => Buffer.byteLength(body) <= 512 * KIB);

it('refuses a query, or writes one whose size is bounded by what came in', async () => {
  const outcomes = new Set();
  await checkProperty(
    fc.asyncProperty(swelling, async (body) => {
      let written;
      try {
        written = rewrite(body);
      } catch (error) {
        assert.ok(error instanceof Refused, error);
        return void outcomes.add(error.status);
      }
      outcomes.add(200);
      assert.ok(Buffer.byteLength(written) <= Math.min(513 * KIB, 33 * KIB + 16 * Buffer.byteLength(body)));
    }),
    200,
  );
  assert.deepEqual([...outcomes].sort(), [200, 400, 413]);
});
