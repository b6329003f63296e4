// Keys that say what they are by how they begin. That beginning stays, and the rest is masked.
import { endsAt, matchAt, type Span } from './plain-view.js';

const ALPHANUMERIC = /[A-Za-z\d]*/y;
const UPPER_CASE = /[A-Z\d]*/y;
const HEX = /[a-f\d]*/y;
const BASE64 = /[A-Za-z\d+/=]*/y;
const BASE64_URL = /[\w-]*/y;
const DOTTED = /[\w-]*(?:\.[\w-]+){0,4}/y;
const URL_PATH = /[\w/-]*/y;

/** A prefix, the characters that follow it, and the fewest of them that make a key. */
const FORMATS: [prefix: string, body: RegExp, minLength: number][] = [
  ['sk-(?:ant-(?:[a-z]{3,5}\\d\\d-)?|proj-|svcacct-|admin-|or-v1-|lf-)?', BASE64_URL, 20], // Anthropic, OpenAI and alike
  ['A[KS]IA', UPPER_CASE, 16], // AWS
  ['ABSK', BASE64, 60], // Amazon Bedrock
  ['AIza', BASE64_URL, 30], // Google
  ['GOCSPX-', BASE64_URL, 20],
  ['ya29\\.', DOTTED, 20],
  ['gh[pousr]_', /\w*(?:\.[\w-]{10,}){0,2}/y, 20], // GitHub
  ['github_pat_', BASE64_URL, 20],
  ['gl(?:pat|ptt|dt|rt|cbt|ft|oas|soat|agent)-', DOTTED, 20], // GitLab
  ['xox[abeoprs]-', BASE64_URL, 10], // Slack
  ['xapp-', BASE64_URL, 20],
  ['hooks\\.slack\\.com/(?:services|workflows|triggers)/', URL_PATH, 20],
  ['discord(?:app)?\\.com/api/webhooks/', URL_PATH, 40],
  ['[sr]k_(?:live|test)_', ALPHANUMERIC, 16], // Stripe
  ['whsec_', BASE64, 24],
  ['npm_', ALPHANUMERIC, 30],
  ['pypi-', BASE64_URL, 50],
  ['hf_', ALPHANUMERIC, 30], // Hugging Face
  ['gsk_', ALPHANUMERIC, 40], // Groq
  ['(?:xai|pplx)-', ALPHANUMERIC, 40], // xAI, Perplexity
  ['r8_', ALPHANUMERIC, 30], // Replicate
  ['lsv2_(?:pt|sk)_', BASE64_URL, 30], // LangSmith
  ['SG\\.', DOTTED, 50], // SendGrid
  ['shp(?:at|ca|pa|ss)_', ALPHANUMERIC, 30], // Shopify
  ['lin_api_', ALPHANUMERIC, 30], // Linear
  ['ntn_', ALPHANUMERIC, 40], // Notion
  ['figd_', BASE64_URL, 30], // Figma
  ['ops_(?=ey)', BASE64, 50], // 1Password
  ['hv[sbr]\\.', BASE64_URL, 24], // Vault
  ['gl(?:c|sa)_', /[\w+/=]*/y, 30], // Grafana
  ['do[opr]_v1_', HEX, 60], // DigitalOcean
  ['dckr_[po]at_', BASE64_URL, 20], // Docker
  ['dapi', HEX, 32], // Databricks
  ['vc[piark]_', ALPHANUMERIC, 20], // Vercel
  ['sbp_', ALPHANUMERIC, 40], // Supabase
  ['sb_secret_', BASE64_URL, 20],
  ['sntry[su]_', /[\w+/=]*/y, 40], // Sentry
  ['tskey-', BASE64_URL, 20], // Tailscale
  ['ATATT', /[\w=-]*/y, 50], // Atlassian
  ['PMAK-', BASE64_URL, 50], // Postman
  ['AGE-SECRET-KEY-', UPPER_CASE, 50],
];

/** A text without one of these has no such key. */
export const KEY_HINT = `${FORMATS.map(([prefix]) => prefix.replaceAll('/', '\\\\*/')).join('|')}|eyJ`;

const PREFIXES = new RegExp(FORMATS.map(([prefix]) => `(${prefix})`).join('|'), 'g');
/** Inside a word or a long run of base64. A percent escape is no word, nor a colour code that lost its first character. */
const AFTER_WORD = /(?<=[A-Za-z\d])(?<!%[\dA-F]{2}|\[[\d;]{0,12}[mK])|(?<=[A-Za-z\d+/]{60})/y;
/** As in `sk-learn-pipeline-v2` and `ghp_xxxxxxxx`. */
const WORDS = /^(?:(?:[a-z]{1,16}\d{0,2}|[A-Z]{1,12}|\d{1,4})(?:[_.-]|$)){2,12}$|^(?:x+|X+|0+)$/;
/** A part of a key that is shorter than this gives nothing away. */
const MIN_CUT_LENGTH = 4;
/** A longer run that is no key is not searched again from each prefix in it, which keeps the time linear. */
const MAX_RETRIED_LENGTH = 200;

function isKeyBody(body: string, minLength: number, isCut: boolean): boolean {
  if (WORDS.test(body)) return false;
  return body.length >= minLength || (isCut && body.length >= MIN_CUT_LENGTH && /[A-Z\d]/.test(body));
}

export function findKeys(text: string, found: Span[]): void {
  PREFIXES.lastIndex = 0;
  for (let match; (match = PREFIXES.exec(text));) {
    AFTER_WORD.lastIndex = match.index;
    if (AFTER_WORD.test(text)) continue;
    const [, characters, minLength] = FORMATS[match.indexOf(match[0], 1) - 1];
    const start = PREFIXES.lastIndex;
    const body = matchAt(characters, text, start);
    const end = start + body.length;
    const isKey = isKeyBody(body, minLength, endsAt(text, end));
    if (isKey) found.push([start, end, match.index]);
    if (isKey || body.length > MAX_RETRIED_LENGTH) PREFIXES.lastIndex = end;
  }
}

const WEB_TOKEN = /eyJ[\w-]{10}[\w-]*((?:\.[\w-]*){0,4})/g;

/** JSON Web Tokens. Any JSON in base64 begins with `eyJ`, so it takes three parts, unless it was cut. */
export function findWebTokens(text: string, found: Span[]): void {
  for (const { 0: token, 1: rest, index } of text.matchAll(WEB_TOKEN)) {
    const isCut = (rest.length > 1 || token.startsWith('eyJhbGci')) && endsAt(text, index + token.length);
    if (isCut || (rest.split('.').length > 2 && rest.length > 16))
      found.push([index + 'eyJ'.length, index + token.length - (token.endsWith('.') ? 1 : 0), index]);
  }
}
