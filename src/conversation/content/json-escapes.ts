/** An escape, or a whole escaped colour code. */
export const JSON_ESCAPES = /\\(?:u001[bB]\[[\d;]*[mK]|u[\da-fA-F]{4}|["\\/bfnrt])/g;

const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

export function readEscape(escape: string): string {
  if (escape[1] !== 'u') return ESCAPED[escape[1]] ?? escape[1];
  return escape.length > 6 ? '' : String.fromCharCode(parseInt(escape.slice(2), 16));
}

/** Tool input is JSON inside a string, and often cut off, so its escapes are undone without parsing it. */
export const unescapeJson = (json: string): string => json.replace(JSON_ESCAPES, readEscape);
