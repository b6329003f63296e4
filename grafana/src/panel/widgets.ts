// The one table of what the panel offers. Its editors and the attributes that it sets both follow from it.
import { VIEWS } from '../../../components/conversation-insights/view-names.js';
import { TABS } from '../../../components/evidence-panel/tab-names.js';
import { metricsOf, TOKEN_TYPES, type Metric } from '../../../src/metrics/catalog.js';
import type { InputOptionName } from './options.js';

/** One of an element's own attributes. */
export interface Choice {
  label: string;
  /** Labels by keyword. The first is the element's default. With none, it is a switch. */
  keywords?: Record<string, string>;
  /** It takes several, and none means all. */
  isList?: boolean;
  /** It has an effect only with this `metric`. */
  forMetric?: string;
}

export interface WidgetKind {
  label: string;
  /** The shared inputs that it reads, or that a pick in it sets. */
  inputs: InputOptionName[];
  /** Its own attributes. */
  choices?: Record<string, Choice>;
  /** It draws a cursor over the dashboard's time range. */
  hasCrosshair?: boolean;
  /** It holds several widgets, which need their own frames and headings. */
  isLayout?: boolean;
}

/** `lines-of-code` reads "Lines of code", and `cacheRead` "Cache read". */
function toLabel(keyword: string): string {
  const words = keyword.replace(/-|(?=[A-Z])/g, ' ').toLowerCase();
  return words[0].toUpperCase() + words.slice(1);
}

const choice = (label: string, keywords: readonly string[]): Choice => ({
  label,
  keywords: Object.fromEntries(keywords.map((keyword) => [keyword, toLabel(keyword)])),
});
const keywordsOf = (group: Metric['group']) => metricsOf(group).map(({ keyword }) => keyword);

const AGENT: InputOptionName[] = ['service', 'instance', 'compare', 'coldStage'];
const MCP: InputOptionName[] = ['service', 'tool', 'compare', 'coldStage'];
const CONVERSATION: InputOptionName[] = [
  'service',
  'conversation',
  'conversationInstance',
  'secrets',
  'prices',
  'coldStage',
];
const VIEW: InputOptionName[] = [...CONVERSATION, 'src', 'step', 'since', 'until', 'search', 'only'];

const scale = choice('Scale', ['auto', 'linear', 'log']);
const tab = choice('Evidence tab', TABS);

const TABLE = {
  'agent-stat': {
    label: 'One figure',
    inputs: [...AGENT, 'prices'],
    choices: { metric: choice('Metric', ['tokens', ...keywordsOf('agent')]) },
  },
  'agent-tokens-chart': {
    label: 'Tokens over time',
    inputs: AGENT,
    choices: {
      by: choice('By', keywordsOf('tokens')),
      types: { ...choice('Token types', TOKEN_TYPES), isList: true },
      scale,
    },
    hasCrosshair: true,
  },
  'agent-metric-chart': {
    label: 'Cost or activity over time',
    inputs: [...AGENT, 'prices'],
    choices: {
      metric: choice('Metric', keywordsOf('agent')),
      by: { ...choice('By', ['model', ...keywordsOf('cost')]), forMetric: 'cost' },
      scale,
    },
    hasCrosshair: true,
  },
  'cache-share-gauge': { label: 'Cache share', inputs: AGENT },
  'agent-list': {
    label: 'Agents or runtimes',
    inputs: [...AGENT, 'prices'],
    choices: { of: choice('List', ['agents', 'runtimes']), sort: choice('Sort by', ['tokens', 'cost', 'change']) },
  },
  'mcp-tool-list': {
    label: 'MCP tools',
    inputs: MCP,
    choices: { sort: choice('Sort by', ['calls', 'time', 'failures']) },
  },
  'mcp-tool-chart': {
    label: 'One MCP tool over time',
    inputs: MCP,
    choices: { metric: choice('Metric', keywordsOf('tool')), scale },
    hasCrosshair: true,
  },
  'conversation-list': {
    label: 'Conversations',
    inputs: [...CONVERSATION, 'instance'],
    choices: { sort: choice('Sort by', ['activity', 'tokens', 'cost']) },
  },
  'conversation-timeline': { label: 'Conversation timeline', inputs: VIEW, choices: { compact: { label: 'Compact' } } },
  'conversation-transcript': { label: 'Conversation transcript', inputs: VIEW },
  'conversation-insights': {
    label: 'Conversation insights',
    inputs: VIEW,
    choices: { view: choice('View', VIEWS) },
  },
  'evidence-panel': { label: 'Evidence for a step', inputs: VIEW, choices: { tab } },
  'conversation-explorer': {
    label: 'Conversation explorer',
    inputs: [...VIEW, 'instance'],
    choices: { tab },
    isLayout: true,
  },
  'agent-dashboard': {
    label: 'Whole agent dashboard',
    inputs: [...AGENT, 'tool', 'prices'],
    hasCrosshair: true,
    isLayout: true,
  },
  'oap-controls': { label: 'Agent and range pickers', inputs: ['service', 'instance'] },
} satisfies Partial<Record<keyof HTMLElementTagNameMap, WidgetKind>>;

export type Tag = keyof typeof TABLE;
export const WIDGETS: Record<Tag, WidgetKind> = TABLE;
export const DEFAULT_TAG: Tag = 'agent-tokens-chart';
