// Each piece of a reply is a new buffer, and V8 lets some 60 MB of spent ones pile up before it frees them.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const COLLECT_EVERY_BYTES = 8_000_000;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as (options: { type: 'minor' }) => void;
let spentBytes = 0;

/** Call it for each piece that was passed on. It collects only young objects, which is quick. */
export function noteSpentBuffer({ length }: Buffer): void {
  spentBytes += length;
  if (spentBytes < COLLECT_EVERY_BYTES) return;
  spentBytes = 0;
  collect({ type: 'minor' });
}
