import type { InputValues } from '../../../src/inputs/names.js';
import { applyPick, changesOf } from '../../../src/inputs/picks.js';
import { emit, type RangeDetail } from './events.js';
import type { InputsElement } from './inputs-element.js';

/** Applies the reader's choice, such as an agent or a step, unless the host prevents it. */
export function pick(widget: InputsElement, picked: InputValues): void {
  if (picked.step && picked.step === widget.step) widget.inputs.returnToStep?.();
  const changes = changesOf(widget.inputs, picked);
  if (Object.keys(changes).length > 0 && emit(widget, 'oap-select', { ...changes })) applyPick(widget.inputs, changes);
}

/** Applies a range that the reader chose or typed. `resolved` is the same range as instants, for the host. */
export function chooseRange(widget: InputsElement, range: { from: string; to: string }, resolved: RangeDetail): void {
  if (emit(widget, 'oap-range', resolved) && emit(widget, 'oap-select', { ...range })) applyPick(widget.inputs, range);
}
