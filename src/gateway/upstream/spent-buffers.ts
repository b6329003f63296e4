// Keeps the gateway's memory flat while it relays large replies. Each chunk is a new buffer, and V8 lets some 60 MB of
// used ones pile up before it frees them.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const COLLECT_EVERY_BYTES = 8_000_000;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as (options: { type: 'minor' }) => void;
let spentBytes = 0;

/** Call it for each chunk that was passed on. Now and then it runs a minor garbage collection, which is quick. */
export function noteSpentBuffer({ length }: Buffer): void {
  spentBytes += length;
  if (spentBytes < COLLECT_EVERY_BYTES) return;
  spentBytes = 0;
  collect({ type: 'minor' });
}
