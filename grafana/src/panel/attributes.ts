// From a panel's options and its dashboard to the attributes of one element.
import type { PanelProps, TimeRange } from '@grafana/data';
import { INPUT_ATTRIBUTES } from '../../../src/inputs/names.js';
import { ALL_AGENTS } from '../../../src/oap/server.js';
import { endpointOf, findDataSource } from '../shared/proxy.js';
import { resolve } from '../shared/variables.js';
import type { PanelOptions } from './options.js';
import { DEFAULT_TAG, WIDGETS, type Tag } from './widgets.js';

/** An empty value stands for no attribute. */
export type Attributes = Record<string, string>;

/** What the widgets read as Grafana does. Weeks and fiscal periods start where the dashboard's settings say. */
const PORTABLE_RELATIVE_TIME = /^now([+-]\d+[smhdwMy]|\/[smhdMy])*$/;

/**
 * A relative time is passed on as it is, where possible. The attributes then stay the same through a refresh, which
 * keeps the picture, and `compare` can follow the calendar.
 */
function toTime(range: TimeRange, edge: 'from' | 'to'): string {
  const raw = range.raw[edge];
  if (typeof raw === 'string' && PORTABLE_RELATIVE_TIME.test(raw)) return raw;
  const epochMs = range[edge].valueOf();
  // Grafana ends a period on its last millisecond, and `to` is exclusive.
  return String(edge === 'to' && epochMs % 1000 === 999 ? epochMs + 1 : epochMs);
}

/** Throws an error for the reader if the options cannot be used. */
export function describeElement(props: PanelProps<PanelOptions>): { tag: Tag; attributes: Attributes } {
  const { options, timeRange, timeZone, replaceVariables } = props;
  const tag = (options.widget ?? DEFAULT_TAG) as Tag;
  if (!Object.hasOwn(WIDGETS, tag)) throw new Error(`There is no widget “${tag}”. Choose one in the panel’s options.`);
  const { inputs, choices = {}, isLayout } = WIDGETS[tag];

  const sourceName = resolve(options.datasource, replaceVariables);
  const source = findDataSource(sourceName);
  if (!source) {
    throw new Error(
      sourceName
        ? `There is no “AI agents (OAP)” data source “${sourceName}”. Choose one in the panel’s options.`
        : 'Add an “AI agents (OAP)” data source first.',
    );
  }

  const toText = (value: string | string[] | boolean | undefined) =>
    typeof value === 'boolean' ? (value ? 'true' : '') : resolve(value?.toString(), replaceVariables);
  const attributes: Attributes = {
    endpoint: endpointOf(source),
    from: toTime(timeRange, 'from'),
    to: toTime(timeRange, 'to'),
    'time-zone': timeZone,
    frameless: toText(!isLayout),
  };
  for (const name of inputs) attributes[INPUT_ATTRIBUTES[name]] = toText(options[name]);
  for (const name of Object.keys(choices)) attributes[name] = toText(options.attributes?.[tag]?.[name]);
  attributes.service ||= ALL_AGENTS;
  return { tag, attributes };
}
