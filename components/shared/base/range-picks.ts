import type { InputNode } from '../../../src/inputs/node.js';
import { zoomBack, zoomTo } from '../../../src/inputs/zoom.js';
import { emit, type RangeDetail } from './events.js';

/** Applies a range that the reader dragged over, unless the host prevents it. `rangeBeforeZoom` then has a value. */
export function dragRange(widget: Element, inputs: InputNode, { fromMs, toMs }: RangeDetail): void {
  const range = { fromMs: Math.round(fromMs), toMs: Math.round(toMs) };
  if (emit(widget, 'oap-range', { ...range })) zoomTo(inputs, range.fromMs, range.toMs);
}

/** Goes back to the range before the first drag. `resolved` is `rangeBeforeZoom` as instants, for the host. */
export function undoDraggedRange(widget: Element, inputs: InputNode, resolved: RangeDetail): void {
  if (emit(widget, 'oap-range', resolved)) zoomBack(inputs);
}
