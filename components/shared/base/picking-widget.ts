import type { CSSResultGroup } from 'lit';
import type { InputValues } from '../../../src/inputs/names.js';
import type { InputNode } from '../../../src/inputs/node.js';
import { applyPick, changesOf } from '../../../src/inputs/picks.js';
import { emit, type RangeDetail } from './events.js';
import { widgetStyles } from '../ui/styles.js';
import { Widget } from './widget.js';

/** A widget in which the reader chooses something, such as an agent or a step. */
export abstract class PickingWidget<Result, Data = Result> extends Widget<Result, Data> {
  static override styles: CSSResultGroup = widgetStyles;

  /** Applies the reader's choice, unless the host prevents it. */
  protected pick(picked: InputValues): void {
    const changes = changesOf(this.inputs, picked);
    if (Object.keys(changes).length > 0 && emit(this, 'oap-select', { ...changes })) applyPick(this.inputs, changes);
  }
}

/** Applies a range that the reader chose or typed. `resolved` is the same range as instants, for the host. */
export function chooseRange(
  widget: Element,
  inputs: InputNode,
  range: { from: string; to: string },
  resolved: RangeDetail,
): void {
  if (emit(widget, 'oap-range', resolved) && emit(widget, 'oap-select', { ...range })) applyPick(inputs, range);
}
