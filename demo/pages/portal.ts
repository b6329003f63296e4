// How a host uses the widgets' outputs: it listens for `oap-status`, and reads `data`.
import type { Chart } from '../../src/metrics/chart.js';

const tokens = document.querySelector('agent-tokens-chart')!;
const cost = document.querySelector('agent-metric-chart')!;
const gauge = document.querySelector('cache-share-gauge')!;
const list = document.querySelector('conversation-list')!;

function totalOf(chart: Chart | null): number | null {
  const totals = chart?.series.flatMap(({ total }) => total ?? []) ?? [];
  return totals.length > 0 ? totals.reduce((sum, total) => sum + total) : null;
}

function show(id: string, { status }: { status: string }, value?: number | null, format?: Intl.NumberFormatOptions) {
  const absent = { loading: '…', error: 'Failed' }[status] ?? 'No data';
  document.getElementById(id)!.textContent = value?.toLocaleString('en', format) ?? absent;
}

function showTiles(): void {
  show('tokens', tokens, totalOf(tokens.data), { notation: 'compact', maximumSignificantDigits: 3 });
  show('share', gauge, gauge.data?.share, { style: 'unit', unit: 'percent', maximumFractionDigits: 1 });
  show('cost', cost, totalOf(cost.data), { style: 'currency', currency: 'USD' });
  show('conversations', list, list.data?.rows.length);
}

document.addEventListener('oap-status', showTiles);
// A refresh changes `data` without changing the status.
setInterval(showTiles, 5000);
