import type { Locale, Phrase } from '../text/locale.js';
import type { Metric } from './catalog.js';

const LABELS = new Map<string, Phrase>([
  ['input', ({ msg }) => msg('Input')],
  ['output', ({ msg }) => msg('Output')],
  ['cacheRead', ({ msg }) => msg('Cache read')],
  ['cacheCreation', ({ msg }) => msg('Cache write')],
  ['main', ({ msg }) => msg('Main')],
  ['subagent', ({ msg }) => msg('Subagent')],
  ['auxiliary', ({ msg }) => msg('Auxiliary')],
  ['user', ({ msg }) => msg('User')],
  ['cli', ({ msg }) => msg('CLI')],
  ['added', ({ msg }) => msg('Added')],
  ['removed', ({ msg }) => msg('Removed')],
  ['accept', ({ msg }) => msg('Accepted')],
  ['reject', ({ msg }) => msg('Rejected')],
  ['returned', ({ msg }) => msg('Returned')],
  ['failed', ({ msg }) => msg('Failed')],
  ['interrupted', ({ msg }) => msg('Interrupted')],
  ['', ({ msg }) => msg('(not named)')],
]);

/** A label value in the reader's language. Senders can add new values, and those are shown as OAP sends them. */
export function labelText(locale: Locale, name: string): string {
  return LABELS.get(name)?.(locale) ?? name;
}

/** Sorts known labels into their usual order, ahead of all others. */
export function labelRank(name: string): number {
  return (name && [...LABELS.keys()].indexOf(name) + 1) || Number.MAX_SAFE_INTEGER;
}

export function seriesLabel(locale: Locale, metric: Metric, name: string): string {
  return metric.label && !metric.dividedBy ? labelText(locale, name) : metric.title(locale);
}
