import type { Masker } from '../../text/masking/masker.js';
import { UsageError } from '../cli/flags.js';
import { maskerOf, type FlagValues } from '../cli/settings.js';

/** It has no flag, since other users can see a command line. */
export const SECRET_VARIABLE = 'OAP_WIDGETS_SHARE_SECRET';
/** RFC 7518 asks for a key as long as the hash. A shorter one could be guessed from any link. */
const MIN_SECRET_LENGTH = 32;

export interface Sharing {
  key: Uint8Array;
  /** Masks what links serve, whatever `--reveal-secrets` says. */
  masker: Masker;
}

/** The key that signs links, or undefined if none is set. */
export function readShareKey(env: NodeJS.ProcessEnv): Uint8Array | undefined {
  const secret = env[SECRET_VARIABLE]?.trim();
  if (secret === undefined) return undefined;
  if (secret.length >= MIN_SECRET_LENGTH) return new TextEncoder().encode(secret);
  throw new UsageError(
    `${SECRET_VARIABLE} needs at least ${MIN_SECRET_LENGTH} characters. Make one with: openssl rand -hex 32`,
  );
}

/** Undefined if share links are off. */
export function readSharing(values: FlagValues, env: NodeJS.ProcessEnv): Sharing | undefined {
  const key = readShareKey(env);
  return key && { key, masker: maskerOf(values) };
}
