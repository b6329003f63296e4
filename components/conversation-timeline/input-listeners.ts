export const CANVAS_EVENTS = [
  'pointerdown',
  'pointermove',
  'pointerup',
  'pointercancel',
  'pointerleave',
  'dblclick',
  'wheel',
] as const;

export type InputType = (typeof CANVAS_EVENTS)[number] | 'keydown';
export type InputListeners = { [Type in InputType]?: (event: HTMLElementEventMap[Type]) => unknown };
