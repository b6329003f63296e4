/** A route's whole answer, before it is sent in pieces. */
export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array[];
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export function textReply(status: number, text: string, type = 'text/plain; charset=utf-8'): Reply {
  return { status, headers: { 'content-type': type }, body: [utf8(text)] };
}

export const STATUS_TITLES: Record<number, string> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  413: 'Request Entity Too Large',
  415: 'Unsupported Media Type',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

export const statusReply = (status: number) => textReply(status, `${status} ${STATUS_TITLES[status]}`);

export function problemReply(status: number, detail: string): Reply {
  const problem = { type: 'about:blank', title: STATUS_TITLES[status], status, detail };
  return textReply(status, JSON.stringify(problem), 'application/problem+json; charset=utf-8');
}
