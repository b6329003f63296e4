import { holderOf } from './holder.js';
import type { InputNode } from './node.js';

/** Sets a dragged range, and remembers the one before the first drag. */
export function zoomTo(node: InputNode, fromMs: number, toMs: number): void {
  const holder = holderOf(node, 'from');
  holder.dragTo({ from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() }, node);
  holder.changed();
}

/** The `from` and `to` that `zoomBack` would bring back, or undefined when the range was not dragged. */
export function rangeBeforeZoom(node: InputNode): { from: string; to: string } | undefined {
  const { rangeBeforeDrag, parent } = holderOf(node, 'from');
  const before = (name: 'from' | 'to') => rangeBeforeDrag?.[name]?.value ?? parent?.get(name) ?? '';
  return rangeBeforeDrag && { from: before('from'), to: before('to') };
}

export function zoomBack(node: InputNode): void {
  const holder = holderOf(node, 'from');
  holder.undoDrag();
  holder.changed();
}
