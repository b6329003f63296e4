import { ConversationExplorer } from './conversation-explorer/conversation-explorer.js';
import { ConversationInsights } from './conversation-insights/conversation-insights.js';
import { ConversationTimeline } from './conversation-timeline/conversation-timeline.js';
import { ConversationTranscript } from './conversation-transcript/conversation-transcript.js';
import { EvidencePanel } from './evidence-panel/evidence-panel.js';
import { register } from './shared/base/register.js';

export * from './agent-dashboard/define.js';
export * from './agent-list/define.js';
export * from './agent-metric-chart/define.js';
export * from './agent-stat/define.js';
export * from './agent-tokens-chart/define.js';
export * from './cache-share-gauge/define.js';
export * from './conversation-list/define.js';
export * from './mcp-tool-chart/define.js';
export * from './mcp-tool-list/define.js';
export * from './oap-controls/define.js';
export * from './oap-scope/define.js';

// Not through their `define.ts`, which brings in the code that reads and draws a conversation. Here that code is
// fetched on first use, so that a page of charts does without it.
register('conversation-insights', ConversationInsights);
register('conversation-timeline', ConversationTimeline);
register('conversation-transcript', ConversationTranscript);
register('evidence-panel', EvidencePanel);
register('conversation-explorer', ConversationExplorer);
export { ConversationExplorer, ConversationInsights, ConversationTimeline, ConversationTranscript, EvidencePanel };
