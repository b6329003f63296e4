/** The looking around in the showcase. Each row is one model call: a thought, a remark, a command and its output. */
export type Leg = [think: string, say: string, command: string, output: string];

export const AUDIT_RETRIES: Leg[] = [
  [
    'refund.ts makes its key inside the callback too. First I need to know what counts as retryable.',
    'The refund has the same shape. Checking when a retry happens.',
    'cat src/http/retry.ts',
    `export async function withRetry<T>({ attempts, timeoutMs }: Policy, run: () => Promise<T>) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await withTimeout(run(), timeoutMs ?? 10_000);
    } catch (error) {
      if (attempt === attempts || !isTransient(error)) throw error;
    }
  }
}`,
  ],
  [
    '',
    '',
    "rg -n -A2 'function isTransient' src",
    'src/http/errors.ts:14:export function isTransient(error: unknown) {\nsrc/http/errors.ts-15-  return error instanceof TimeoutError || statusOf(error) >= 500;\nsrc/http/errors.ts-16-}',
  ],
  [
    'A timeout does not cancel the request, so any retried write can land twice. Some code may retry without this helper.',
    'Timeouts are retried. Looking for other ways to retry.',
    "rg -n 'retries:|attempts:' src --glob '!src/payments'",
    'src/shipping/carrier.ts:22:  retries: 1,\nsrc/mail/receipt.ts:9:  attempts: 1,',
  ],
  [
    '',
    '',
    'sed -n 5,12p src/mail/receipt.ts',
    "export const sendReceipt = defineJob({\n  name: 'send-receipt',\n  queue: 'mail',\n  // A missing receipt is better than two.\n  attempts: 1,\n  run: ({ orderId }) => mailer.send(receiptFor(orderId)),\n});",
  ],
  [
    'Receipts are never retried. The carrier client is a generated SDK, and too large to read here.',
    'Receipts are safe. The carrier client needs a closer look.',
    'wc -l src/shipping/carrier.ts vendor/carrier-sdk/*.ts',
    '    64 src/shipping/carrier.ts\n  4120 vendor/carrier-sdk/client.ts\n  1873 vendor/carrier-sdk/types.ts\n  6057 total',
  ],
];

export const READ_CARRIER: Leg[] = [
  [
    '',
    'Starting with our wrapper.',
    "rg -A5 'function createLabel' src/shipping/carrier.ts",
    'export function createLabel(shipment: Shipment) {\n  return carrier.labels.create({\n    reference: shipment.id,\n    to: shipment.address,\n  });\n}',
  ],
  [
    'The reference is stable across attempts. It only helps if the carrier enforces it.',
    '',
    "rg -B1 'reference: string' vendor/carrier-sdk/types.ts",
    '  /** Unique per account. A repeat is answered with 409 and the first label. */\n  reference: string;',
  ],
  [
    '',
    'The carrier answers a repeat with 409. Do we handle that?',
    'rg -n 409 src/shipping',
    'src/shipping/carrier.ts:41:    if (error.status === 409) return error.body.label;',
  ],
  [
    '',
    '',
    'npm test -- test/shipping',
    '\x1b[32m✓\x1b[0m test/shipping/carrier.test.ts \x1b[2m(11 tests)\x1b[0m 184ms\n  \x1b[32m✓\x1b[0m returns the first label when the reference is repeated',
  ],
];

export const COUNT_IMPACT: Leg[] = [
  [
    'A customer can pay twice on purpose after a refund, so I should check how far apart the pairs are.',
    '29 orders. Checking that they are retries and not second purchases.',
    'npm run -s report -- payment-gaps --since 14d',
    'gap        orders\n8-9 s          27\n16-17 s         2\nover 1 min      0',
  ],
  [
    '8 and 16 seconds are one and two timeouts.',
    'Every gap is a multiple of the 8 s timeout.',
    'npm run -s report -- refunds --duplicates-only',
    'No refunds found.',
  ],
];

export const CHECK_BUTTON: Leg[] = [
  [
    '',
    'Finding the form.',
    'rg -l /api/checkout web/src',
    'web/src/checkout/PayButton.tsx\nweb/src/checkout/useCheckout.ts',
  ],
  [
    '',
    '',
    'cat web/src/checkout/PayButton.tsx',
    `export function PayButton({ total }: { total: Money }) {
  const { submit, pending } = useCheckout();
  return (
    <button type="submit" disabled={pending} onClick={submit}>
      {pending ? <Spinner /> : \`Pay \${format(total)}\`}
    </button>
  );
}`,
  ],
  [
    'Disabling depends on a re-render, so two very quick clicks could both get through. A reload could too.',
    'The button disables itself, but that is not enough alone.',
    'rg -n formToken web/src src',
    "web/src/checkout/useCheckout.ts:18:    await post('/api/checkout', { basketId, formToken });\nsrc/checkout/route.ts:12:  await consumeOnce(body.formToken);",
  ],
  [
    '',
    '',
    "rg -A3 'function consumeOnce' src",
    "export async function consumeOnce(token: string) {\n  const { count } = await db.formTokens.deleteMany({ where: { token } });\n  if (count === 0) throw new ConflictError('This form was already sent.');\n}",
  ],
  [
    'The delete is atomic, so only one request can win.',
    'The server takes each token once. Confirming it in a browser.',
    "npx playwright test checkout -g 'double click'",
    'Running 1 test using 1 worker\n  \x1b[32m✓\x1b[0m checkout.spec.ts:48 › a double click makes one order \x1b[2m(3.1s)\x1b[0m\n\n  \x1b[32m1 passed\x1b[0m',
  ],
];

export const PLAN_MIGRATION: Leg[] = [
  [
    '',
    'Let me see the table and the latest migrations.',
    'ls db/migrations | tail -3',
    '0039_saved_cards.sql\n0040_coupon_last_day.sql\n0041_shipment_reference.sql',
  ],
  [
    '',
    '',
    "psql -c '\\d payments'",
    '   Column     |  Type   | Nullable\n--------------+---------+----------\n id           | bigint  | not null\n order_id     | bigint  | not null\n gateway_id   | text    | not null\n amount_cents | integer | not null\n status       | text    | not null',
  ],
  [
    'An order can be paid again after a refund, so the index has to leave refunded rows out.',
    'A partial index fits. Does anything use the nightly job?',
    'rg -l DEDUPE_WINDOW .',
    './src/payments/legacy-dedupe.ts',
  ],
];

export const REVIEW: Leg[] = [
  [
    '',
    'Now the rest of the diff.',
    'git diff --stat main',
    ' db/migrations/0042_one_payment_per_order.sql |  4 \x1b[32m++++\x1b[0m\n docs/schema.png                              | Bin\n src/db/types.generated.ts                    |  1 \x1b[32m+\x1b[0m\n src/payments/charge.ts                       |  3 \x1b[32m+\x1b[31m--\x1b[0m\n src/payments/legacy-dedupe.ts                |  2 \x1b[31m--\x1b[0m\n src/payments/refund.ts                       |  3 \x1b[32m+\x1b[31m--\x1b[0m\n test/payments/charge.test.ts                 | 12 \x1b[32m++++++++++++\x1b[0m',
  ],
  [
    'With one key per order, a declined card followed by a good one would get the decline again, unless that makes a new order.',
    'What happens when a card is declined and the customer tries another?',
    'rg -n CardDeclined src',
    "src/checkout/route.ts:19:    if (error instanceof CardDeclined) await cancelOrder(error.orderId, 'declined');",
  ],
  [
    'The order is cancelled, so the next attempt has a new id. Good.',
    '',
    'npx tsc --noEmit && npx eslint src/payments && echo clean',
    'clean',
  ],
  [
    'The local database has no duplicates, but production has.',
    'Trying the migration on a copy of staging.',
    'npm run -s db:migrate -- --target staging-copy',
    'Exit code 1\n\x1b[31mERROR:\x1b[0m  could not create unique index "payments_order_id_key"\nDETAIL:  Key (order_id)=(8120) is duplicated.',
  ],
];

export const UPDATE_NOTES: Leg[] = [
  ['The notes should hold the rule, not the incident.', '', 'rg -c -i idempoten CLAUDE.md || echo 0', '0'],
];
