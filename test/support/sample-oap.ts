import { createSampleOap } from '../../demo/sample-oap/index.js';

/**
 * A sample backend inside the page, with the options of `createSampleOap`. Give widgets both `endpoint` and
 * `fetch`. Every call has its own endpoint, because clients and their caches are kept per endpoint.
 */
export function sampleOap(options = {}) {
  const contextPath = `/sample-oap-${Math.random().toString(36).slice(2)}`;
  const oap = createSampleOap({ ...options, contextPath });
  const origin = globalThis.location?.origin ?? 'http://127.0.0.1';
  // A Request follows its signal only while it is alive itself.
  const sent = [];
  return {
    endpoint: origin + contextPath,
    fetch(input, init?) {
      sent.push(new Request(input, init));
      return oap.fetch(sent.at(-1));
    },
    oap,
    requests: oap.requests,
  };
}

/** One model call's tokens as events: `tokenEvents({ atMs, service, instance }, { input: 5, cacheRead: 900 })`. */
export function tokenEvents({ model = 'model-a', source = 'main', ...where }, countByType) {
  return Object.entries(countByType).map(([type, value]) => ({
    ...where,
    metric: 'tokens',
    labels: { type, model, query_source: source },
    value,
  }));
}

/** One MCP call as events: `mcpEvents({ atMs, service, tool: 'docs/search' }, { durationMs: 40 })`. */
export function mcpEvents(where, { durationMs = 100, outcome = 'returned' } = {}) {
  return [
    { ...where, metric: 'mcp_calls', labels: { outcome }, value: 1 },
    { ...where, metric: 'mcp_duration', value: durationMs },
  ];
}
