import type { InputValues } from '../../../src/inputs/names.js';

export type Status = 'idle' | 'loading' | 'streaming' | 'ready' | 'empty' | 'error';

export interface ErrorInfo {
  code: string;
  message: string;
}

export interface StatusDetail {
  status: Status;
  error: ErrorInfo | null;
}

/** The inputs that a pick would change, by property name. An empty string clears one. */
export type SelectDetail = InputValues & { tab?: string; position?: number };

export interface RangeDetail {
  fromMs: number;
  toMs: number;
}

export interface HoverDetail {
  /** The middle of the bucket under the cursor, in epoch milliseconds. Null when the cursor has left. */
  atMs: number | null;
}

interface Details {
  'oap-hover': HoverDetail;
  'oap-status': StatusDetail;
  'oap-select': SelectDetail;
  'oap-range': RangeDetail;
}

/** Fires one of our events, and says whether the host let it go ahead. */
export function emit<Type extends keyof Details>(target: EventTarget, type: Type, detail: Details[Type]): boolean {
  const cancelable = type === 'oap-select' || type === 'oap-range';
  return target.dispatchEvent(new CustomEvent(type, { detail, cancelable, bubbles: true, composed: true }));
}

declare global {
  interface GlobalEventHandlersEventMap {
    'oap-status': CustomEvent<StatusDetail>;
    'oap-select': CustomEvent<SelectDetail>;
    'oap-range': CustomEvent<RangeDetail>;
    'oap-hover': CustomEvent<HoverDetail>;
  }
}
