// What an `oap-controls` shows, the widgets under it need not repeat: the range, and a failure that they share.
import type { InputNode } from '../../../src/inputs/node.js';
import type { WidgetError } from '../../../src/widget-error.js';

export const controlsOver = (inputs: InputNode) => inputs.chain().find(({ controls }) => controls)?.controls;

export function controlsShowRange(inputs: InputNode): boolean {
  const shown = controlsOver(inputs)?.inputs;
  return (['from', 'to', 'timeZone'] as const).every((name) => shown?.get(name) === inputs.get(name));
}

export function controlsShowFailure(inputs: InputNode, failure: WidgetError | undefined): boolean {
  return !!failure && controlsOver(inputs)?.failureMessage === failure.message;
}
