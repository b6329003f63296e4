import { html, nothing } from 'lit';
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { formatBytes, formatPercent } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { boundsNote, pricesNote, totalOf } from './bounds.js';
import type { InsightsInputs } from './subview.js';

/** Where the ledger stands while it is not there. Empty once it is, or if it would add nothing. */
export function renderLedgerState(inputs: InsightsInputs, proceed: () => void) {
  const { locale, ledger, scope } = inputs;
  const { reportedCalls, unreportedCalls } = totalOf(inputs);
  const wantsModels = reportedCalls > 0 && !scope.prices?.isOff;
  if (ledger.name === 'done' || !(wantsModels || unreportedCalls > 0)) return nothing;
  const line = (text: string, action?: string) =>
    html`<p class="ledger muted">
      <span role="status">${text}</span>${action ? html`<button @click=${proceed}>${action}</button>` : nothing}
    </p>`;
  switch (ledger.name) {
    case 'reading': {
      const percent = ledger.share === undefined ? '' : formatPercent(locale, Math.floor(100 * ledger.share));
      return line(`${locale.msg('Reading models and costs…')} ${percent}`);
    }
    case 'offered':
      return line(
        locale.msg('Models, costs and the tokens of unfinished calls are in the stored files.'),
        locale.msg(str`Read ${formatBytes(locale, ledger.bytes)}`),
      );
    case 'failed':
      return line(
        `${locale.msg('Models and costs could not be read.')} ${ledger.failure.describe(locale)}`,
        locale.msg('Retry'),
      );
  }
}

/** What the marks on the figures mean, and why money is missing. */
export function renderNotes(inputs: InsightsInputs) {
  const { locale, conversation, scope, ledger, shown } = inputs;
  const { pricedModels, unpricedModels } = tokenTotals(conversation, scope);
  const namesNoModel = pricedModels.size === 0 && unpricedModels.size === 1 && unpricedModels.has('');
  let prices = '';
  if (!namesNoModel) prices = pricesNote(locale, inputs);
  else if (ledger.name === 'done' && scope.prices?.isOff === false) {
    prices = shown.fetchFiles
      ? locale.msg('No costs: no stored record names a model.')
      : locale.msg('No costs: this file names no model.');
  }
  const bounds = boundsNote(locale, inputs);
  if (!bounds && !prices) return nothing;
  return html`<p class="remarks muted" part="notes">
    ${bounds ? html`<span class="bounds">${bounds}</span>` : nothing} <span class="basis">${prices}</span>
  </p>`;
}
