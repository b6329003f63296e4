// Reads what a link's inputs let it reach. The same checks run when a link is signed and each time it is used.
import type { ExcerptBounds } from '../../conversation/excerpt/excerpt.js';
import { parseName, parseRefreshMs, parseSwitch, parseTimeZone } from '../../inputs/parse.js';
import type { ConversationAddress } from '../../oap/conversation-routes.js';
import { isAllAgents } from '../../oap/server.js';
import { parsePriceTable } from '../../prices/price-table.js';
import { excerpt, WidgetError } from '../../widget-error.js';
import { LinkFault } from './link-fault.js';
import { metricScopeOf, type MetricScope } from './metric-scope.js';
import type { LinkInputs } from './token.js';
import { SHARED_WIDGETS } from './widgets.js';

/** Only these may be empty. Any other is likely an unset variable, and would lift a limit. */
const MAY_BE_EMPTY = ['compare', 'cold-stage', 'frameless', 'hide-empty', 'compact', 'quote', 'heading'];
const NAMES = ['service', 'instance', 'tool', 'conversation', 'conversation-instance'];

export interface Link {
  tag: string;
  /** The widget's attributes. */
  inputs: LinkInputs;
  /** An agent's name, or `*`. */
  service: string;
  metrics?: MetricScope;
  /** Its sender is empty if the link names none. */
  conversation?: ConversationAddress;
  excerpt?: ExcerptBounds;
}

function checkNames(tag: string, inputs: LinkInputs): void {
  const widget = SHARED_WIDGETS.get(tag);
  if (!widget) {
    const tags = [...SHARED_WIDGETS.keys()].join(', ');
    throw new LinkFault(`widget=${excerpt(tag)} cannot be shared. A link shows one of these: ${tags}.`);
  }
  const taken = [...widget.required, ...widget.optional];
  for (const [name, value] of Object.entries(inputs)) {
    if (!taken.includes(name))
      throw new LinkFault(`A link to ${tag} takes no ${excerpt(name)}. It takes: ${taken.sort().join(', ')}.`);
    if (!value.trim() && !MAY_BE_EMPTY.includes(name))
      throw new LinkFault(`${name} is empty. Give it a value, or leave it out.`);
    if (NAMES.includes(name)) parseName(name, value);
  }
  const missing = widget.required.filter((name) => !(name in inputs));
  if (missing.length > 0) throw new LinkFault(`A link to ${tag} needs ${missing.join(' and ')}.`);
}

function checkPrices(prices = 'none'): void {
  if (/^\s*[{[]/.test(prices)) parsePriceTable(prices);
  else if (prices.trim().toLowerCase() !== 'none')
    throw new LinkFault('In a link, prices is none or the table itself, as JSON. A link reaches no other address.');
}

/** The gateway has to work out the same range as the page, and does not know the reader's zone. */
function zoneOf({ 'time-zone': typed = 'utc' }: LinkInputs): string {
  const zone = parseTimeZone(typed);
  if (!zone) throw new LinkFault('In a link, time-zone is utc or a name such as Europe/Berlin.');
  return zone;
}

function toLink(tag: string, inputs: LinkInputs): Link {
  checkNames(tag, inputs);
  checkPrices(inputs.prices);
  parseRefreshMs(inputs.refresh ?? '');
  const { service, conversation, since, until } = inputs;
  const zone = zoneOf(inputs);
  if (!conversation)
    return { tag, service, inputs: { ...inputs, 'time-zone': zone }, metrics: metricScopeOf(tag, inputs, zone) };

  if (isAllAgents(service)) throw new LinkFault('A link to a conversation needs its agent’s name as service.');
  const instance = inputs['conversation-instance'] ?? inputs.instance ?? '';
  return {
    tag,
    service,
    inputs,
    conversation: { service, instance, conversation, coldStage: parseSwitch(inputs['cold-stage']) },
    excerpt: since || until ? { since, until, zone } : undefined,
  };
}

/** Throws a `LinkFault` for inputs that cannot be shared. */
export function readLink({ widget = '', ...inputs }: LinkInputs): Link {
  try {
    return toLink(widget.trim().toLowerCase(), inputs);
  } catch (error) {
    throw error instanceof WidgetError ? new LinkFault(error.message) : error;
  }
}
