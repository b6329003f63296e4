// A proxy such as Grafana's gives up on a reply whose headers are late. So if a download's `Accept` names the type
// below and its document is queued or slow, the gateway answers 202 at once and tells the rest in the body: one line of
// JSON for each notice, the last with the real status, and after a 200 the document, gzipped. All of it is one request,
// so it needs no state in a load balancer, and leaving still aborts the build.

export const EARLY_REPLY_TYPE = 'application/vnd.oap-widgets.early';

export type Notice = { isQueued: boolean } | { status: number; headers?: Record<string, string> };
