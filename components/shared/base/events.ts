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

interface Details {
  'oap-status': StatusDetail;
  'oap-select': SelectDetail;
  'oap-range': RangeDetail;
}

/** Fires one of our events, and says whether the host let it go ahead. */
export function emit<Type extends keyof Details>(target: EventTarget, type: Type, detail: Details[Type]): boolean {
  const cancelable = type !== 'oap-status';
  return target.dispatchEvent(new CustomEvent(type, { detail, cancelable, bubbles: true, composed: true }));
}

declare global {
  interface GlobalEventHandlersEventMap {
    'oap-status': CustomEvent<StatusDetail>;
    'oap-select': CustomEvent<SelectDetail>;
    'oap-range': CustomEvent<RangeDetail>;
  }
}
