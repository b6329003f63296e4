import { parse, print, visit } from 'graphql';
import { listen } from '../support/serve-sample-oap.js';
import { graphqlRequest } from './ask.js';

const RETENTION_DAYS = { minute: 7, hour: 15, day: 30, coldMinute: -1, coldHour: -1, coldDay: -1 };

const layerIn10 = (value) => (value === 'AI_AGENT' ? 'GENERAL' : value);

/**
 * Gives OAP 10.1.0 the two things that the widgets require of an 11.1: the AI_AGENT layer, which is its GENERAL
 * layer under another name, and `getMetricsTTL`. Expressions, durations and their answers pass untouched.
 */
export function startBridge(oapUrl) {
  return listen(async (request) => {
    const { query, variables = {} } = await request.json();
    const patches = [];
    const document = visit(parse(query), {
      StringValue: (node) => ({ ...node, value: layerIn10(node.value) }),
      Field(field) {
        const key = field.alias ?? field.name;
        if (field.name.value === 'listLayers') patches.push((data) => data[key.value].push('AI_AGENT'));
        if (field.name.value !== 'getMetricsTTL') return undefined;
        patches.push((data) => (data[key.value] = RETENTION_DAYS));
        return { ...field, alias: key, name: { ...field.name, value: '__typename' }, selectionSet: undefined };
      },
    });
    const values = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, layerIn10(value)]));
    const response = await fetch(`${oapUrl}/graphql`, graphqlRequest(print(document), values)).catch(() => undefined);
    if (!response) return new Response('OAP is down.', { status: 502 });
    const reply = await response.json();
    if (reply.data) for (const patch of patches) patch(reply.data);
    return Response.json(reply, { status: response.status });
  });
}
