// A share token is a JWT: {v, exp, inputs}. Hosts sign their own, so docs/sharing.md describes it.
import { errors, jwtVerify, SignJWT, type JWTPayload } from 'jose';
import { isObject } from '../../conversation/content/json-value.js';
import { LinkFault } from './link-fault.js';

/** Goes up when a token must be read differently. Tokens of every earlier version keep opening. */
const VERSION = 1;
const ALGORITHM = 'HS256';
/** A greater `exp` was surely written in milliseconds, and would never pass. */
const MAX_EXPIRY_SECONDS = 1e11;

/** The parameters of `/embed`, by name. */
export type LinkInputs = Record<string, string>;

const notValid = () =>
  new LinkFault('This link is not valid. It was changed, cut short or withdrawn. Ask for a new one.', 403);

export function signToken(inputs: LinkInputs, expiresMs: number, key: Uint8Array): Promise<string> {
  return new SignJWT({ v: VERSION, inputs })
    .setProtectedHeader({ alg: ALGORITHM })
    .setExpirationTime(Math.floor(expiresMs / 1000))
    .sign(key);
}

async function verifiedClaims(token: string, key: Uint8Array): Promise<JWTPayload> {
  // Base64's last character has spare bits, so four spellings would pass as one signature.
  const signature = token.slice(token.lastIndexOf('.') + 1);
  if (Buffer.from(signature, 'base64url').toString('base64url') !== signature) throw notValid();
  try {
    return (await jwtVerify(token, key, { algorithms: [ALGORITHM], requiredClaims: ['exp'] })).payload;
  } catch (error) {
    if (error instanceof errors.JWTExpired) throw new LinkFault('This link has expired. Ask for a new one.', 410);
    if (error instanceof errors.JWTClaimValidationFailed)
      throw new LinkFault(`This link’s token has a fault: ${error.message}.`);
    throw notValid();
  }
}

/** The inputs that a token fixes, or a `LinkFault`. */
export async function openToken(token: string, key: Uint8Array): Promise<LinkInputs> {
  const { v: version, exp = 0, inputs } = await verifiedClaims(token, key);
  if (version !== VERSION) throw new LinkFault(`This gateway opens only tokens with "v": ${VERSION}.`);
  if (exp > MAX_EXPIRY_SECONDS) throw new LinkFault('A token’s "exp" is in seconds, not milliseconds.');
  if (!isObject(inputs) || Object.values(inputs).some((value) => typeof value === 'object'))
    throw new LinkFault('A token’s "inputs" is an object whose values are text.');
  return Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, String(value)]));
}
