import { html } from 'lit';
import type { ListedConversation } from '../../src/conversation/list/listing.js';
import type { Measured } from '../../src/conversation/list/measured.js';
import type { Measurer } from '../../src/conversation/list/measurer.js';
import { markAmount } from '../../src/metrics/describe.js';
import { describeUnpriced, formatMoney, formatMoneyShort } from '../../src/prices/describe.js';
import { formatCompact } from '../../src/text/format.js';
import type { Locale } from '../../src/text/locale.js';
import type { Column } from '../shared/table/table.js';

type Figure = 'costUsd' | 'tokens' | 'failedTools';

interface SpendColumn {
  label: string;
  hint: string;
  widthEm: number;
  /** Undefined gives the plain number, or a dash for null. */
  render(measured: Measured): unknown;
  title?(measured: Measured): string | undefined;
}

const certaintyOfCost = ({ isLowerBound, unpricedModels }: Measured) => ({
  estimated: true,
  isLowerBound: isLowerBound || unpricedModels.length > 0,
});

/** Not measured yet, failed, not reported and zero each look different. */
export function spendColumns(locale: Locale, measurer: Measurer, showsCost: boolean): Column<ListedConversation>[] {
  const { msg } = locale;
  const pending = msg('Not measured yet');
  const column = (key: string, figure: Figure, spec: SpendColumn): Column<ListedConversation> => ({
    ...spec,
    key,
    numeric: true,
    value: (row) => measurer.answerFor(row)?.measured?.[figure] ?? null,
    title(row) {
      const { measured, failure } = measurer.answerFor(row) ?? {};
      return measured ? spec.title?.(measured) : (failure?.describe(locale) ?? pending);
    },
    render(row) {
      const { measured, failure } = measurer.answerFor(row) ?? {};
      if (measured) return spec.render(measured);
      return failure
        ? html`<span class="danger">${msg('Error')}</span>`
        : html`<span class="muted" role="img" aria-label=${pending}>…</span>`;
    },
  });
  const cost = column('cost', 'costUsd', {
    label: msg('Cost'),
    hint: msg('Estimated from the tokens within the range.'),
    widthEm: 6.5,
    render(measured) {
      if (measured.costUsd !== null) return formatMoneyShort(locale, measured.costUsd, certaintyOfCost(measured));
      return measured.unpricedModels.length > 0 ? html`<span class="muted">${msg('Unpriced')}</span>` : undefined;
    },
    title: (measured) =>
      [
        measured.costUsd !== null && formatMoney(locale, measured.costUsd, certaintyOfCost(measured)),
        describeUnpriced(locale, measured.unpricedModels),
      ]
        .filter(Boolean)
        .join('\n') || undefined,
  });
  const tokens = column('tokens', 'tokens', {
    label: msg('Tokens'),
    hint: msg('Input, output, cache reads and cache writes within the range.'),
    widthEm: 5.5,
    render: ({ tokens, isLowerBound }) =>
      tokens === null ? undefined : `${isLowerBound ? '≥\u00a0' : ''}${formatCompact(locale, tokens)}`,
    title: ({ tokens, isLowerBound }) =>
      tokens === null ? undefined : markAmount(locale, locale.number(tokens), { isLowerBound }),
  });
  const failures = column('failures', 'failedTools', {
    label: msg('Failed tools'),
    hint: msg('Tool calls that failed within the range.'),
    widthEm: 4,
    render: ({ failedTools }) =>
      failedTools > 0 ? html`<b class="danger">${locale.number(failedTools)}</b>` : undefined,
  });
  return showsCost ? [cost, tokens, failures] : [tokens, failures];
}
