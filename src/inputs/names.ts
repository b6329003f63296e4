/** The inputs that every widget and scope takes: each property, with its attribute. */
export const INPUT_ATTRIBUTES = {
  endpoint: 'endpoint',
  service: 'service',
  instance: 'instance',
  tool: 'tool',
  from: 'from',
  to: 'to',
  refresh: 'refresh',
  timeZone: 'time-zone',
  compare: 'compare',
  prices: 'prices',
  conversation: 'conversation',
  src: 'src',
  conversationInstance: 'conversation-instance',
  step: 'step',
  since: 'since',
  until: 'until',
  search: 'search',
  only: 'only',
  secrets: 'secrets',
  theme: 'theme',
  hideEmpty: 'hide-empty',
  coldStage: 'cold-stage',
  frameless: 'frameless',
  crosshair: 'crosshair',
} as const;

export type InputName = keyof typeof INPUT_ATTRIBUTES;
export const INPUT_NAMES = Object.keys(INPUT_ATTRIBUTES) as InputName[];

/** Inputs that are on or off. */
export const isSwitch = (name: InputName) => ['compare', 'hideEmpty', 'coldStage', 'frameless'].includes(name);

/** Inputs that name a place in one conversation, and mean nothing in another. */
export const PLACE_NAMES = ['step', 'since', 'until'] as const;
export const isPlaceName = (name: InputName) => (PLACE_NAMES as readonly string[]).includes(name);

/** Inputs that the widgets showing one conversation have in common. */
export const SELECTION_NAMES = [...PLACE_NAMES, 'search', 'only'] as const;
export type SelectionName = (typeof SELECTION_NAMES)[number];
export const isSelectionName = (name: InputName): name is SelectionName =>
  (SELECTION_NAMES as readonly string[]).includes(name);

export type InputValues = Partial<Record<InputName, string>>;
