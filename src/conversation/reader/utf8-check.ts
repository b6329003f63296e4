import { WidgetError } from '../../widget-error.js';

/**
 * Checks a document piece by piece. In another encoding it would show with letters replaced, yet as "verified": that
 * state is its writer's verdict on the stored files, and says nothing of these bytes.
 */
export function utf8Check(): (piece: Uint8Array) => void {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return (piece) => {
    try {
      decoder.decode(piece, { stream: true });
    } catch {
      throw new WidgetError('not-utf-8', ({ msg }) =>
        msg('This file is not UTF-8 text. It may have been saved as Windows-1252 ("ANSI"). Save it again as UTF-8.'),
      );
    }
  };
}
