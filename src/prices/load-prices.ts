import { Deferred } from '../async/deferred.js';
import { LINGER_MS, SharedTasks, type Demand } from '../async/shared-tasks.js';
import { badInput, parseFileUrl } from '../inputs/parse.js';
import { pageFetch, withTimeout } from '../oap/http.js';
import { str } from '../text/locale.js';
import { WidgetError } from '../widget-error.js';
import { Prices } from './prices.js';

const TIMEOUT_SECONDS = 15;

const listCode = new Deferred(() => import('./list-prices.js'));
const tableCode = new Deferred(() => import('./price-table.js'));
const loads = new SharedTasks<{ done: Promise<Prices> }>(LINGER_MS);

async function downloadTable(input: string, signal: AbortSignal): Promise<string> {
  // A server must not fetch whatever address a request names.
  const url = typeof document === 'undefined' ? undefined : parseFileUrl(input);
  if (!url) throw badInput('prices', '…', ({ msg }) => msg('none, a price table or, in a page, the URL of one'));
  const read = async () => {
    const response = await pageFetch(url, { signal });
    return { status: response.status, text: response.ok ? await response.text() : undefined };
  };
  const reply = await withTimeout(read(), signal, TIMEOUT_SECONDS).catch(() => undefined);
  if (reply?.text !== undefined) return reply.text;
  const cause = reply ? ` (HTTP ${reply.status})` : '';
  throw new WidgetError(
    'no-prices',
    ({ msg }) =>
      msg(str`The table in prices could not be loaded${cause}. Check its URL, and that this page may read it.`),
    { transient: !reply || reply.status >= 500 },
  );
}

async function readPrices(input: string, signal: AbortSignal): Promise<Prices> {
  if (input.toLowerCase() === 'none') return new Prices();
  const readTable = async () => {
    const json = /^[{[]/.test(input) ? input : downloadTable(input, signal);
    const [{ parsePriceTable }, text] = await Promise.all([tableCode.load(), json]);
    return parsePriceTable(text);
  };
  const [{ LIST_PRICES }, hostPrices] = await Promise.all([listCode.load(), input ? readTable() : []]);
  return new Prices(LIST_PRICES, hostPrices);
}

/**
 * The prices that the `prices` input asks for. Empty is the built-in list alone and `none` is no prices at all. A table,
 * as JSON or by its URL, goes on top of the list.
 */
export function loadPrices(input: string, demand: Demand): Promise<Prices> {
  return loads.join(input.trim(), demand, (signal) => ({ done: readPrices(input.trim(), signal) })).done;
}
