// Keys that say what they are by how they begin. That beginning stays, and the rest is masked.
import { endsAt, matchAt, type Span } from './plain-view.js';

const ALPHANUMERIC = /[A-Za-z\d]*/y;
const UPPER_CASE = /[A-Z\d]*/y;
const HEX = /[a-f\d]*/y;
const BASE64 = /[A-Za-z\d+/=]*/y;
const BASE64_URL = /[\w-]*/y;
const DOTTED = /[\w-]*(?:\.[\w-]+){0,4}/y;
const URL_PATH = /[\w/-]*/y;

/** Prefixes, longest first; the characters that follow them; and the fewest of them that make a key. */
const FORMATS: [prefixes: string, body: RegExp, minLength: number][] = [
  ['sk-ant-api03- sk-ant-admin01- sk-ant-oat01- sk-ant-ort01- sk-ant-', BASE64_URL, 20], // Anthropic
  ['sk-proj- sk-svcacct- sk-admin- sk-or-v1- sk-lf- sk-', BASE64_URL, 20], // OpenAI and those that follow it
  ['AKIA ASIA', UPPER_CASE, 16], // AWS
  ['ABSK', BASE64, 60], // Amazon Bedrock
  ['AIza', BASE64_URL, 30], // Google
  ['GOCSPX-', BASE64_URL, 20],
  ['ya29.', DOTTED, 20],
  ['ghp_ gho_ ghu_ ghs_ ghr_', /\w*(?:\.[\w-]{10,}){0,2}/y, 20], // GitHub
  ['github_pat_', BASE64_URL, 20],
  ['glpat- glptt- gldt- glrt- glcbt- glft- gloas- glsoat- glagent-', DOTTED, 20], // GitLab
  ['xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs-', BASE64_URL, 10], // Slack
  ['xapp-', BASE64_URL, 20],
  ['hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/', URL_PATH, 20],
  ['discord.com/api/webhooks/ discordapp.com/api/webhooks/', URL_PATH, 40],
  ['sk_live_ sk_test_ rk_live_ rk_test_', ALPHANUMERIC, 16], // Stripe
  ['whsec_', BASE64, 24],
  ['npm_', ALPHANUMERIC, 30],
  ['pypi-', BASE64_URL, 50],
  ['hf_', ALPHANUMERIC, 30], // Hugging Face
  ['gsk_', ALPHANUMERIC, 40], // Groq
  ['xai- pplx-', ALPHANUMERIC, 40], // xAI, Perplexity
  ['r8_', ALPHANUMERIC, 30], // Replicate
  ['lsv2_pt_ lsv2_sk_', BASE64_URL, 30], // LangSmith
  ['SG.', DOTTED, 50], // SendGrid
  ['shpat_ shpca_ shppa_ shpss_', ALPHANUMERIC, 30], // Shopify
  ['lin_api_', ALPHANUMERIC, 30], // Linear
  ['ntn_', ALPHANUMERIC, 40], // Notion
  ['figd_', BASE64_URL, 30], // Figma
  ['ops_ey', BASE64, 50], // 1Password
  ['hvs. hvb. hvr.', BASE64_URL, 24], // Vault
  ['glc_ glsa_', /[\w+/=]*/y, 30], // Grafana
  ['doo_v1_ dop_v1_ dor_v1_', HEX, 60], // DigitalOcean
  ['dckr_pat_ dckr_oat_', BASE64_URL, 20], // Docker
  ['dapi', HEX, 32], // Databricks
  ['vcp_ vci_ vca_ vcr_ vck_', ALPHANUMERIC, 20], // Vercel
  ['sbp_', ALPHANUMERIC, 40], // Supabase
  ['sb_secret_', BASE64_URL, 20],
  ['sntrys_ sntryu_', /[\w+/=]*/y, 40], // Sentry
  ['tskey-', BASE64_URL, 20], // Tailscale
  ['ATATT', /[\w=-]*/y, 50], // Atlassian
  ['PMAK-', BASE64_URL, 50], // Postman
  ['AGE-SECRET-KEY-', UPPER_CASE, 50],
];

const FORMAT_BY_PREFIX = new Map(FORMATS.flatMap((format) => format[0].split(' ').map((prefix) => [prefix, format])));
export const KEY_PREFIXES = [...FORMAT_BY_PREFIX.keys()];

const PREFIXES = new RegExp(KEY_PREFIXES.join('|').replaceAll('.', '\\.'), 'g');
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
    const [, characters, minLength] = FORMAT_BY_PREFIX.get(match[0])!;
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
