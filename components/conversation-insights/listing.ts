// The tables of the insights, and the columns that several of them have.
import { html, type TemplateResult } from 'lit';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import type { Cell } from '../../src/text/csv.js';
import { formatDuration, formatInstant } from '../../src/text/format.js';
import type { Locale } from '../../src/text/locale.js';
import type { Column, Table } from '../shared/table/table.js';
import { durationWidthEm } from '../../src/table/duration-width.js';
import { formatCost } from './bounds.js';
import type { InsightsInputs } from './subview.js';

export interface InsightsColumn<Row> extends Column<Row> {
  /** The CSV heading and cell, where they differ from what is shown. */
  csvLabel?: string;
  csvValue?(row: Row): Cell;
}

/** A table's content. Each row stands for a step. */
export interface Listing<Row extends { step: number }> {
  label: string;
  columns: InsightsColumn<Row>[];
  rows: readonly Row[];
}

export function renderListing<Row extends { step: number }>(
  table: Table<Row>,
  inputs: InsightsInputs,
  listing: Listing<Row>,
): TemplateResult {
  return table.render({
    ...listing,
    locale: inputs.locale,
    keyOf: ({ step }) => inputs.conversation.idOf(step),
    isSelected: ({ step }) => step === inputs.selectedStep,
    onSelect: ({ step }) => inputs.select(step),
  });
}

export function listingCsv<Row extends { step: number }>(
  table: Table<Row>,
  { locale, conversation }: InsightsInputs,
  { columns, rows }: Listing<Row>,
): Cell[][] {
  return [
    [...columns.map((column) => column.csvLabel ?? column.label), locale.msg('Step')],
    ...table
      .sorted({ locale, columns, rows })
      .map((row) => [
        ...columns.map((column) => (column.csvValue ?? column.value)?.(row) ?? null),
        conversation.idOf(row.step),
      ]),
  ];
}

/** Null for a step without a time of its own. */
export const timeOf = (conversation: Conversation, step: number): number | null =>
  conversation.is(step, StepFlag.untimed) ? null : conversation.steps.timeMs[step];

export function timeColumn({ locale, zone, conversation }: InsightsInputs): InsightsColumn<{ step: number }> {
  const ifTimed = (step: number, format: (timeMs: number) => string) => {
    const timeMs = timeOf(conversation, step);
    return timeMs === null ? undefined : format(timeMs);
  };
  return {
    key: 'time',
    label: locale.msg('Time'),
    widthEm: 9,
    optional: true,
    value: ({ step }) => timeOf(conversation, step),
    render: ({ step }) => ifTimed(step, (timeMs) => formatInstant(locale, timeMs, zone)),
    title: ({ step }) => ifTimed(step, (timeMs) => formatInstant(locale, timeMs, zone, 'full')),
    csvValue: ({ step }) => ifTimed(step, (timeMs) => new Date(timeMs).toISOString()) ?? null,
  };
}

export function agentColumn({ locale, conversation }: InsightsInputs): InsightsColumn<{ step: number }> {
  return {
    key: 'agent',
    label: locale.msg('Agent'),
    widthEm: 8,
    grow: 1,
    value: ({ step }) => streamTitle(locale, conversation, conversation.steps.stream[step]),
  };
}

export function numberColumn<Row>(
  key: string,
  label: string,
  value: (row: Row) => number | null,
  rest: Partial<InsightsColumn<Row>> = {},
): InsightsColumn<Row> {
  return { key, label, value, numeric: true, ...rest };
}

export function costColumn<Row>(
  locale: Locale,
  label: string,
  usd: (row: Row) => number | null,
  { isBound, hint }: { isBound?: (row: Row) => boolean; hint?: string } = {},
): InsightsColumn<Row> {
  const render = (row: Row) => (usd(row) === null ? undefined : formatCost(locale, usd(row), isBound?.(row)));
  return numberColumn('cost', label, usd, { render, hint, csvLabel: `${label} (≈ USD)`, widthEm: 7.5 });
}

const defaultSortKeys = new WeakMap<object, string>();

/** Sorts by this column, largest first. The reader's own choice stands until the default changes, as when prices come. */
export function sortByDefault<Row>(table: Table<Row>, key: string): void {
  if (defaultSortKeys.get(table) !== key) table.sort = { key, descending: true };
  defaultSortKeys.set(table, key);
}

export function durationColumn<Row>(
  locale: Locale,
  key: string,
  label: string,
  valueMs: (row: Row) => number | null,
  rest: Partial<InsightsColumn<Row>>,
): InsightsColumn<Row> {
  const render = (row: Row) => {
    const durationMs = valueMs(row);
    return durationMs === null ? undefined : formatDuration(locale, durationMs);
  };
  return numberColumn(key, label, valueMs, {
    render,
    widthEm: durationWidthEm(locale),
    csvLabel: `${label} (ms)`,
    ...rest,
  });
}

export const failureCount = (locale: Locale, failures: number) =>
  failures > 0 ? html`<strong class="failed">${locale.number(failures)}</strong>` : undefined;
