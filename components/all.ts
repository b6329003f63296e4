export * from './oap-scope/define.js';
export * from './agent-tokens-chart/define.js';
export * from './cache-share-gauge/define.js';
export * from './agent-metric-chart/define.js';
export * from './mcp-tool-chart/define.js';
