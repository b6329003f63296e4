// Key-shaped values are made when the tests run, so that none is in the repository for a scanner to report.
export const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const [UPPER, HEX, DIGITS] = ['ABCDEFGHIJKLMNOPQRSTUVWXYZ234567', '0123456789abcdef', '0123456789'];

let state = 20_270_102;
export function random(length: number, alphabet = ALPHANUMERIC): string {
  const next = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  return Array.from({ length }, () => alphabet[Math.floor(next() * alphabet.length)]).join('');
}

const base64Url = (value: object) => btoa(JSON.stringify(value)).replace(/=+$/, '');

/** Each kind's prefix, which stays, and the rest, which must not. */
export const KEYS: Record<string, [prefix: string, rest: string]> = {
  anthropic: ['sk-ant-api03-', `${random(93)}AA`],
  openAi: ['sk-proj-', `${random(74)}T3Blbk${'FJ'}${random(74)}`],
  aws: ['AKIA', random(16, UPPER)],
  google: ['AIza', `Sy${random(20)}-${random(12)}`],
  github: ['ghp_', random(36)],
  githubFineGrained: ['github_pat_', `${random(22)}_${random(59)}`],
  gitlab: ['glpat-', random(20)],
  slack: ['xoxb-', `${random(12, DIGITS)}-${random(13, DIGITS)}-${random(24)}`],
  slackHook: ['https://hooks.slack.com/services/', `T${random(8, UPPER)}/B${random(10, UPPER)}/${random(24)}`],
  stripe: ['sk_live_', random(24)],
  npm: ['npm_', random(36)],
  huggingFace: ['hf_', random(34, ALPHANUMERIC.slice(0, 52))],
  sendGrid: ['SG.', `${random(22)}.${random(43)}`],
  shopify: ['shpat_', random(32, HEX)],
  linear: ['lin_api_', random(40)],
  jwt: ['eyJ', `${base64Url({ alg: 'HS256' }).slice(3)}.${base64Url({ sub: random(12) })}.${random(43)}`],
};

export const keyOf = (kind: string) => KEYS[kind].join('');
export const PASSWORD = `${random(9)}7q`;

export const KEY_LINES = [`MIIEow${random(58)}`, ...Array.from({ length: 8 }, () => random(64)), `${random(10)}==`];
const armour = (word: string) => `-----${word} RSA PRIVATE ${'KEY'}-----`;
export const [FIRST_KEY_LINE, LAST_KEY_LINE] = [armour('BEGIN'), armour('END')];
export const PRIVATE_KEY = [FIRST_KEY_LINE, ...KEY_LINES, LAST_KEY_LINE].join('\n');

/** One of every kind, as an agent might read them from a file. */
export const ALL_SECRETS = [
  ...Object.keys(KEYS).map((kind) => `${kind} ${keyOf(kind)}`),
  `DATABASE_URL=postgres://app:${PASSWORD}@db.internal:5432/app`,
  PRIVATE_KEY,
].join('\n');

/** The secrets of which any ten characters in a row are in a text. */
export function leaksIn(text: string): string[] {
  const secrets = [...Object.values(KEYS).map(([, rest]) => rest), PASSWORD, ...KEY_LINES];
  const shows = (secret: string) => [...secret.slice(9)].some((_, at) => text.includes(secret.slice(at, at + 10)));
  return secrets.filter(shows);
}
