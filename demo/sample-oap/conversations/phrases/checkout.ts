/** The code and the longer texts of the showcase, in which a retried checkout charges twice. */

export const CHARGE = 'src/payments/charge.ts';
export const CHECKOUT = 'src/checkout/submit.ts';
export const REFUND = 'src/payments/refund.ts';
export const TEST = 'test/payments/charge.test.ts';

export const FILES = {
  [CHARGE]: `import { randomUUID } from 'node:crypto';
import { db } from '../db/client.js';
import { withRetry } from '../http/retry.js';
import type { Order } from '../orders/order.js';
import { gateway } from './gateway.js';

const TIMEOUT_MS = 8_000;

/** Charges the order's total to its saved payment method. */
export async function charge(order: Order) {
  const payment = await withRetry({ attempts: 3, timeoutMs: TIMEOUT_MS }, () =>
    gateway.createPayment({
      amountCents: order.totalCents,
      currency: order.currency,
      method: order.paymentMethodId,
      idempotencyKey: randomUUID(),
    }),
  );
  await db.payments.insert({ orderId: order.id, gatewayId: payment.id });
  return payment;
}
`,
  [CHECKOUT]: `import { reserveStock } from '../inventory/reserve.js';
import { createOrder } from '../orders/create.js';
import { charge } from '../payments/charge.js';

export async function submit(basket: Basket) {
  const order = await createOrder(basket);
  await reserveStock(order);
  const payment = await charge(order);
  return { orderId: order.id, status: payment.status };
}
`,
  [REFUND]: `import { randomUUID } from 'node:crypto';
import { withRetry } from '../http/retry.js';
import { gateway } from './gateway.js';

export function refund(request: RefundRequest) {
  return withRetry({ attempts: 3 }, () =>
    gateway.createRefund({
      payment: request.gatewayId,
      amountCents: request.amountCents,
      idempotencyKey: randomUUID(),
    }),
  );
}
`,
  'src/payments/legacy-dedupe.ts':
    '// Nightly clean-up of duplicate payments.\nexport const DEDUPE_WINDOW_MINUTES = 5;\n',
  'src/db/types.generated.ts': 'export interface PaymentRow {\n  orderId: string;\n  gatewayId: string;\n}\n',
};

export const TEST_CODE = `import { expect, it } from 'vitest';
import { charge } from '../../src/payments/charge.js';
import { anOrder, fakeGateway } from '../support/index.js';

it('charges once when the first answer is lost', async () => {
  const gateway = fakeGateway({ dropAnswers: 1 });

  await charge(anOrder({ totalCents: 4_990 }));

  expect(gateway.requests).toHaveLength(2);
  expect(gateway.payments).toHaveLength(1);
});
`;

export const MIGRATION = `-- One payment per order, whatever the application does.
CREATE UNIQUE INDEX CONCURRENTLY payments_order_id_key
  ON payments (order_id)
  WHERE status <> 'refunded';
`;

export const TEST_FAILURE = `\x1b[41m\x1b[1m FAIL \x1b[0m ${TEST} > charges once when the first answer is lost
\x1b[31mAssertionError: expected [ { id: 'pay_1' }, { id: 'pay_2' } ] to have a length of 1 but got 2\x1b[0m

\x1b[32m- Expected  1\x1b[0m
\x1b[31m+ Received  2\x1b[0m

\x1b[36m ❯ ${TEST}:11:28\x1b[0m
\x1b[90m     10|\x1b[0m   expect(gateway.requests).toHaveLength(2);
\x1b[90m     11|\x1b[0m   expect(gateway.payments).toHaveLength(1);
\x1b[90m       |\x1b[0m                            \x1b[31m^\x1b[0m

\x1b[2m      Tests \x1b[0m \x1b[1m\x1b[31m1 failed\x1b[0m | \x1b[32m41 passed\x1b[0m (42)`;

export const ERRORS = JSON.stringify([
  { id: 'SHOP-4127', title: 'TimeoutError: gateway.createPayment exceeded 8000 ms', events: 37, users: 31 },
  { id: 'SHOP-4131', title: 'ReconciliationError: payment without an order', events: 29, users: 0 },
]);

export const DIAGNOSIS = `I found the cause: **every retry gets a new idempotency key.**

\`\`\`ts
withRetry({ attempts: 3, timeoutMs: TIMEOUT_MS }, () =>
  gateway.createPayment({ /* … */ idempotencyKey: randomUUID() }),
);
\`\`\`

1. The gateway takes the money, but answers after our 8 s timeout.
2. \`withRetry\` runs the callback again, which makes a new UUID.
3. The gateway sees a new payment, and charges again.

That fits the 37 timeouts in SHOP-4127. The key should come from the order, as the [idempotency guide](https://example.com/docs/idempotency) advises. Shall I write a failing test first?`;

export const AUDIT = `The audit found one more place with the same fault, and I have fixed it.

| Call | Retried | Key | Verdict |
| --- | --- | --- | --- |
| \`createPayment\` | 3 times | order id | fixed earlier |
| \`createRefund\` | 3 times | random | **fixed now** |
| \`createLabel\` | twice | shipment id | safe |
| \`sendReceipt\` | never | none | safe |

29 orders were charged twice, for **€2,184.60** in all. Nothing has been refunded yet.`;

export const NOTICES = `Here is the notice for the 29 customers:

- **English:** We charged you twice by mistake. The second charge will be back in your account within five days.
- **Deutsch:** Wir haben den Betrag versehentlich doppelt abgebucht. Sie erhalten ihn innerhalb von fünf Tagen zurück.
- **日本語:** 誤って二重に請求してしまいました。5日以内に返金いたします。
- **简体中文:** 很抱歉，我们重复扣款了。多扣的款项将在五天内退回。
- **العربية:** تم خصم المبلغ مرتين عن طريق الخطأ، وسنعيده خلال خمسة أيام.

> Have a native speaker read these before they go out.`;

export const SUMMARY = `This conversation continues from an earlier one that was compacted.

1. Goal: stop checkout from charging twice when the gateway answers late.
2. Cause: ${CHARGE} made a new idempotency key on every retry, and so did ${REFUND}.
3. Done: both keys are now stable, ${TEST} covers it, and migration 0042 adds a unique index.
4. Impact: 29 orders, €2,184.60. A customer notice is drafted in five languages.
5. Left: run all tests, commit, and open the pull request.`;

export const WRAP_UP = `The pull request is open: [#482 Charge once when the gateway answers late](https://example.com/shop/pull/482).

### What changed
- Payments and refunds use a stable idempotency key.
- A unique index refuses a second payment for an order.
- The nightly clean-up is gone, since nothing is left for it to do.

### Before you merge
Refund the 29 duplicates first, or the index cannot be built:

\`\`\`sh
npm run refund-duplicates -- --since 14d --dry-run
\`\`\``;
