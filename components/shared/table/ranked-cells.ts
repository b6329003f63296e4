import { html } from 'lit';
import type { RankedCell, RankedColumn } from '../../../src/metrics/rankings/columns.js';
import type { Column } from '../../../src/table/columns.js';
import { renderSparkline } from '../chart/sparkline.js';
import { ALERT, icon } from '../ui/icons.js';
import { styleProps } from '../ui/style-props.js';

function renderCell(cell: RankedCell | undefined): unknown {
  if (typeof cell !== 'object') return cell;
  switch (cell.kind) {
    case 'sparkline':
      return renderSparkline(cell.values, cell.label);
    case 'bar':
      return html`<span class="bar" ${styleProps({ width: `${100 * cell.fraction}%` })}></span>`;
    case 'unread':
      return html`<span class="unread danger" title=${cell.reason}>${icon(ALERT)}${cell.text}</span>`;
    default:
      return html`<span class=${cell.kind}>${cell.text}</span>`;
  }
}

export const toTableColumn = <Row>(column: RankedColumn<Row>): Column<Row> => ({
  ...column,
  render: (row) => renderCell(column.render?.(row)),
});
