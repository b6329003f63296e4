import { Deferred } from '../../src/async/deferred.js';
import { CANVAS_EVENTS, type InputListeners, type InputType } from './input-listeners.js';

export const INTERACTION_CODE = new Deferred(() => import('./interaction.js'));

/**
 * Hands the reader's input to listeners that come with `INTERACTION_CODE`. Input from before that code has arrived
 * waits for it, in order, so that a first tap or key is not lost.
 * @param load Fetches the code, and reports a failure.
 */
export function listenForInput(
  { canvas, focusable }: { canvas: HTMLElement; focusable: HTMLElement },
  load: () => Promise<unknown>,
  makeListeners: () => InputListeners,
): void {
  let listeners: InputListeners | undefined;
  const deliver = (event: Event) => (listeners ??= makeListeners())[event.type as InputType]?.(event as never);
  const onInput = (event: Event) => {
    if (INTERACTION_CODE.isLoaded) deliver(event);
    else void load().then(() => INTERACTION_CODE.isLoaded && deliver(event));
  };
  for (const type of CANVAS_EVENTS) canvas.addEventListener(type, onInput, { passive: false });
  for (const type of ['focus', 'keydown']) focusable.addEventListener(type, onInput);
}
