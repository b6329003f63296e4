import { createHash } from 'node:crypto';

/** Node's own SHA-256 is many times faster than the one that pages use. */
export const sha256Of = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');
