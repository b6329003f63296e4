/** A small job that an ordinary conversation is about: one line of one file is wrong. */
export interface SampleTask {
  title: string;
  ask: string;
  path: string;
  /** The function around the line, with its parameters. */
  signature: string;
  before: string;
  after: string;
  cause: string;
}

const rows = [
  [
    'Fix VAT rounding on mixed baskets',
    'Baskets with both 7% and 19% items are sometimes a cent off from the invoice. Can you find out why?',
    'src/pricing/vat.ts',
    'vatCents(lines: Line[], rate: number)',
    'return sum(lines.map((line) => Math.round(line.netCents * rate)));',
    'return Math.round(sum(lines.map((line) => line.netCents)) * rate);',
    'The basket rounded VAT on each line, while the invoice rounds once per rate.',
  ],
  [
    'Stop the flaky session expiry test',
    'session.test.ts fails about one run in ten on CI and never locally. Please make it reliable.',
    'src/auth/session.ts',
    'isExpired(session: Session, clock: Clock)',
    'return Date.now() > session.expiresAtMs;',
    'return clock.nowMs() >= session.expiresAtMs;',
    'The check read the real clock instead of the injected one, so a slow runner crossed the deadline.',
  ],
  [
    'Paginate the order history endpoint',
    'GET /orders times out for customers with thousands of orders. Add cursor pagination.',
    'src/orders/history.ts',
    'orderHistory(customerId: string, page: Page)',
    'return db.orders.findMany({ where: { customerId } });',
    'return db.orders.findMany({ where: { customerId }, cursor: page.after, take: page.size });',
    'The query loaded every order a customer ever placed.',
  ],
  [
    '修复中文商品搜索',
    '搜索“保温杯”没有结果，但搜索“不锈钢保温杯”可以找到。请帮我查一下原因。',
    'src/search/tokenize.ts',
    'tokenize(query: string)',
    'return query.split(/\\s+/);',
    "return [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(query)].map((word) => word.segment);",
    '分词只按空格切分，而中文商品名没有空格，所以整个名称被当成了一个词。',
  ],
  [
    'Back off when the carrier API returns 429',
    'We got rate limited by the carrier last night and made it worse by retrying at once. Add a backoff.',
    'src/shipping/retry.ts',
    'retryDelayMs(attempt: number, response: Response)',
    'return 100;',
    "return Number(response.headers.get('retry-after')) * 1000 || 250 * 2 ** attempt;",
    'Every retry waited a flat 100 ms and ignored `Retry-After`.',
  ],
  [
    'Keep email addresses out of the logs',
    'The privacy review found customer emails in the request logs. Find where they get in and stop it.',
    'src/http/request-log.ts',
    'logRequest(request: Request)',
    'logger.info({ url: request.url });',
    'logger.info({ path: new URL(request.url).pathname });',
    'The whole URL was logged, and the unsubscribe link carries the address in its query.',
  ],
  [
    'Umlaute im CSV-Export reparieren',
    'Im CSV-Export zeigt Excel Zeichensalat statt „Größe“. Kannst du das beheben?',
    'src/reports/csv.ts',
    'toCsvFile(rows: string[][])',
    'return new Blob([unparse(rows)]);',
    "return new Blob(['\\ufeff', unparse(rows)]);",
    'Ohne Byte-Order-Mark liest Excel die Datei als Windows-1252.',
  ],
  [
    'Remove the N+1 query on the product page',
    'The product page makes 60 queries. I think it is the variants. Can you get it down to a handful?',
    'src/catalog/variants.ts',
    'stockOf(variantIds: string[])',
    'return Promise.all(variantIds.map((id) => db.stock.findUnique({ where: { id } })));',
    'return db.stock.findMany({ where: { id: { in: variantIds } } });',
    'Stock was fetched with one query per variant.',
  ],
  [
    'Coupons expire a day early',
    'Support says coupons that are valid "until 31 March" are refused on the 31st. Please fix.',
    'src/promotions/coupon.ts',
    'isValid(coupon: Coupon, now: Date)',
    'return now < coupon.lastDay;',
    'return now < addDays(coupon.lastDay, 1);',
    '`lastDay` is midnight at the start of that day, so the day itself was left out.',
  ],
  [
    'Compare webhook signatures in constant time',
    'Have a look at how we verify payment webhooks and tighten anything that looks weak.',
    'src/payments/webhook.ts',
    'isAuthentic(given: Buffer, expected: Buffer)',
    'return given.toString() === expected.toString();',
    'return given.length === expected.length && timingSafeEqual(given, expected);',
    'Signatures were compared as strings, which stops at the first difference.',
  ],
  [
    '郵便番号の全角入力に対応する',
    '郵便番号を全角（１５０−０００１）で入力するとエラーになります。直してもらえますか。',
    'src/addresses/postcode.ts',
    'digitsOf(postcode: string)',
    "return postcode.replace(/\\D/g, '');",
    "return postcode.normalize('NFKC').replace(/\\D/g, '');",
    '全角の数字が `\\D` に一致して、すべて取り除かれていました。',
  ],
  [
    'Drain the queue before shutting down',
    'Every deploy loses a few confirmation emails. I suspect the worker is killed mid-job.',
    'src/queue/worker.ts',
    'onShutdown(worker: Worker)',
    'process.exit(0);',
    'return worker.drain({ timeoutMs: 25_000 }).then(() => process.exit(0));',
    'The worker exited on SIGTERM without waiting for the jobs it had taken.',
  ],
  [
    'Sort sizes as numbers',
    'Shoe sizes are listed as 10, 11, 7, 8, 9 in the filter. They should be in numeric order.',
    'src/catalog/facets.ts',
    'sortSizes(sizes: string[])',
    'return sizes.toSorted();',
    "return sizes.toSorted(new Intl.Collator('en', { numeric: true }).compare);",
    'Sizes are strings, and were sorted as text.',
  ],
  [
    'Key the price cache by currency',
    'A customer in Zürich saw euro prices with a CHF sign for a minute. Is that the cache?',
    'src/pricing/cache.ts',
    'cacheKey(sku: string, currency: string)',
    'return `price:${sku}`;',
    'return `price:${sku}:${currency}`;',
    'The key left out the currency, so whoever asked first decided the price for everyone.',
  ],
  [
    'Evitar stock negativo',
    'Dos pedidos simultáneos dejaron el stock en −1. ¿Puedes hacer que la reserva sea atómica?',
    'src/inventory/reserve.ts',
    'reserve(sku: string, count: number)',
    'return sql`UPDATE stock SET free = free - ${count} WHERE sku = ${sku}`;',
    'return sql`UPDATE stock SET free = free - ${count} WHERE sku = ${sku} AND free >= ${count}`;',
    'La comprobación y la resta eran dos consultas distintas.',
  ],
  [
    'Make the readiness probe check the database',
    'Pods get traffic before they can reach Postgres and serve 500s for ten seconds. Fix the probe.',
    'src/http/health.ts',
    'isReady(pool: Pool)',
    'return true;',
    "return pool.query('SELECT 1').then(() => true, () => false);",
    'The probe answered as soon as the port was open.',
  ],
];

export const TASKS: SampleTask[] = rows.map(([title, ask, path, signature, before, after, cause]) => {
  return { title, ask, path, signature, before, after, cause };
});
