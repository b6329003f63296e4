// What a dashboard stores for a panel.
import type { InputName } from '../../../src/inputs/names.js';
import type { NameKind } from '../shared/names.js';

export type InputOption = { label: string; description?: string; category: string } & (
  | { editor: 'name'; kind: NameKind; placeholder: string }
  | { editor: 'text'; placeholder?: string }
  | { editor: 'keyword'; keywords: Record<string, string> }
  | { editor: 'switch' }
);

const PICK_SETS_IT = 'With a variable here, a pick in the panel sets that variable.';

/** The shared inputs that are options. The dashboard gives the rest, such as the range and the theme. */
// prettier-ignore
export const INPUT_OPTIONS = {
  service: { category: 'Data', label: 'Agent', editor: 'name', kind: 'agents', placeholder: 'All agents', description: PICK_SETS_IT },
  instance: { category: 'Data', label: 'Runtime', editor: 'name', kind: 'runtimes', placeholder: 'All runtimes' },
  tool: { category: 'Data', label: 'MCP tool', editor: 'name', kind: 'tools', placeholder: 'server/tool' },
  compare: { category: 'Data', label: 'Compare with the period before', editor: 'switch' },
  prices: { category: 'Data', label: 'Prices', editor: 'text', placeholder: 'List prices', description: 'The URL of a price table, the table as JSON, or none for no estimates.' },
  coldStage: { category: 'Data', label: 'Read the cold stage', editor: 'switch' },
  conversation: { category: 'Conversation', label: 'Conversation', editor: 'text', placeholder: '$conversation', description: `Its id. ${PICK_SETS_IT}` },
  conversationInstance: { category: 'Conversation', label: 'Sender', editor: 'text', placeholder: 'Looked up' },
  src: { category: 'Conversation', label: 'Saved file', editor: 'text', description: 'The URL of a saved conversation, in place of an id.' },
  step: { category: 'Conversation', label: 'Selected step', editor: 'text' },
  since: { category: 'Conversation', label: 'Since', editor: 'text', description: 'A step’s id or a time, such as ${__from}.' },
  until: { category: 'Conversation', label: 'Until', editor: 'text' },
  search: { category: 'Conversation', label: 'Search', editor: 'text' },
  only: { category: 'Conversation', label: 'Only', editor: 'keyword', keywords: { '': 'All steps', failures: 'Failures', messages: 'Messages', tools: 'Tools' } },
  secrets: { category: 'Conversation', label: 'Secrets', editor: 'keyword', keywords: { mask: 'Mask', show: 'Show' }, description: 'What the gateway masked stays masked.' },
} satisfies Partial<Record<InputName, InputOption>>;

export type InputOptionName = keyof typeof INPUT_OPTIONS;

export type PanelOptions = Partial<Record<InputOptionName, string | boolean>> & {
  widget?: string;
  /** A uid or a variable. Empty for the default one. */
  datasource?: string;
  /** Each widget's own attributes, by tag, since `metric` or `sort` takes other keywords in another widget. */
  attributes?: Record<string, Record<string, string | string[] | boolean | undefined> | undefined>;
};

export function textOption(options: PanelOptions, name: InputOptionName): string {
  const value = options[name];
  return typeof value === 'string' ? value : '';
}
