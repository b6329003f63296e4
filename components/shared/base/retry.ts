// One outage fails many widgets, so one click on Retry reloads all that failed in the same way.
import type { ErrorInfo } from './events.js';

interface Retriable {
  error: ErrorInfo | null;
  reload(): void;
}

const widgets = new Set<Retriable>();

export function joinRetries(widget: Retriable, connection: AbortSignal): void {
  widgets.add(widget);
  connection.addEventListener('abort', () => widgets.delete(widget));
}

export function retryAll(clicked: Retriable, errorCode: string): void {
  for (const widget of [...widgets]) if (widget !== clicked && widget.error?.code === errorCode) widget.reload();
  clicked.reload();
}
