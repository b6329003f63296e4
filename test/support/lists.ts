import { expect } from '@open-wc/testing';
import axe from 'axe-core';
import { NOW_MS } from './charts.js';
import { all, button, find } from './dom.js';
import { until } from './wait.js';
import { loaded, press } from './widgets.js';

export const drawnRows = (widget) => all(widget, '.table-body [role=row]');
export const cells = (row) => [...row.children].map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim());
export const rowNamed = (widget, name) => drawnRows(widget).find((row) => cells(row)[0] === name);
export const header = (widget, label) =>
  all(widget, '[role=columnheader]').find((each) => each.textContent.trim() === label);
export const activeCell = (widget) =>
  widget.shadowRoot.getElementById(find(widget, '[role=grid]').getAttribute('aria-activedescendant'));

async function afterUpdates(widget) {
  while (!(await widget.updateComplete));
  await loaded(widget);
}

export async function pressKeys(widget, ...keys) {
  for (const key of keys) {
    press(find(widget, '[role=grid]'), key);
    await afterUpdates(widget);
  }
}

/** Types into a field, or chooses in a select, and commits. */
export async function enter(widget, selector, value) {
  const field = find(widget, selector);
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
  await afterUpdates(widget);
}

/** Opens the widget's export menu, unless it is open, and gives the item with this text. */
export function exportItem(widget, label) {
  if (!find(widget, '[role=menu]')) find(widget, '.actions .opens-menu').click();
  return until(() => button(widget, label), `the item "${label}"`);
}

/** Presses a button, and returns the file in place of saving it. */
export async function download(control) {
  let link;
  HTMLAnchorElement.prototype.click = function () {
    link = { href: this.href, name: this.download };
  };
  try {
    control.click();
    await until(() => link, 'nothing was downloaded');
  } finally {
    delete HTMLAnchorElement.prototype.click;
  }
  return { name: link.name, blob: await (await fetch(link.href)).blob() };
}

export async function downloadCsv(widget) {
  const { name, blob } = await download(find(widget, 'button.csv') ?? (await exportItem(widget, 'CSV')));
  return { name, lines: (await blob.text()).trimEnd().split('\r\n') };
}

export async function expectAccessible(element) {
  const { violations } = await axe.run(element);
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).to.eql([]);
}

/** Lets a test change the data of each GraphQL reply. */
export const editingReplies = (edit) => (fetch) => async (url, init) => {
  const reply = await (await fetch(url, init)).json();
  edit(reply.data, JSON.parse(init.body));
  return Response.json(reply);
};

/** Makes OAP report a storage fault for the expressions that `fails(expression, entity)` picks. */
export const failingExpressions = (fails) =>
  editingReplies((data, { query, variables }) => {
    for (const [, alias, expression, entity] of query.matchAll(
      /(\w+):execExpression\(expression:\$(\w+),entity:\$(\w+)/g,
    )) {
      if (!fails(variables[expression], variables[entity])) continue;
      data[alias] = { error: 'Internal IO exception, query metrics error.', results: [] };
    }
  });

/** A listed conversation with no document. */
export function listed(conversation, { instance = 'a', ...row } = {}) {
  const counts = { round: 1, talks: 1, steps: 1, streams: 1, segments: 1, unresolved: 0 };
  const unreported = { changes: null, linesAdded: null, linesRemoved: null, llmCalls: null, subagents: null };
  const times = { from: NOW_MS - 120_000, to: NOW_MS - 60_000 };
  return {
    service: 'Agent',
    instance,
    row: { conversation, title: conversation, ...counts, ...unreported, bashRuns: null, ...times, ...row },
  };
}
