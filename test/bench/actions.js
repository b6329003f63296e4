// What a reader does with a chart or a list. Each action waits for its result to be on screen.
import { painted, ready, timed } from './clock.js';

let widget;
const find = (selector) => widget.shadowRoot.querySelector(selector);
const firstRowText = () => find('.table-body .table-row')?.textContent;

/** Times `act` until the first frame in which `read` gives something else. */
function changing(read, act) {
  const before = read();
  return timed(() => (act(), painted(() => read() !== before)));
}

export const show = (tag, inputs) =>
  timed(() => {
    document.body.append((widget = Object.assign(document.createElement(tag), inputs)));
    return ready(widget);
  });

/** The first request travels alone, and the others four at a time, as the widgets' own do. */
export const replay = (endpoint, bodies) =>
  timed(async () => {
    const ask = async () => (await fetch(`${endpoint}/graphql`, { method: 'POST', body: bodies.shift() })).json();
    const askAll = async () => {
      while (bodies.length > 0) await ask();
    };
    await ask();
    await Promise.all([1, 2, 3, 4].map(askAll));
  });

export const reload = () => timed(() => (widget.reload(), ready(widget)));

export const filter = (value) =>
  changing(firstRowText, () => Object.assign(find('input'), { value }).dispatchEvent(new Event('input')));

export const sortByFirstColumn = () =>
  changing(
    () => find('[aria-sort]').textContent,
    () => find('[role=columnheader]').click(),
  );

export const scroll = () => changing(firstRowText, () => find('[role=grid]').scrollBy(0, 5000));

export const showTable = () => changing(firstRowText, () => find('[aria-label="Show as a table"]').click());

export const hideSeries = () =>
  changing(
    () => find('canvas'),
    () => find('.legend button').click(),
  );

export function hover() {
  const { left, width } = find('.plot-area').getBoundingClientRect();
  return changing(
    () => find('.plot-tooltip'),
    () => find('.plot').dispatchEvent(new PointerEvent('pointermove', { clientX: left + width / 2 })),
  );
}

/** Until the file is handed to the browser. */
export const saveCsv = () =>
  timed(
    () =>
      new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = resolve;
        find('.opens-menu')?.click();
        painted(() => find('.csv')).then(() => find('.csv').click());
      }),
  );
