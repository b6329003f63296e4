// Secrets known by where they stand: after a name such as `password`, in a header, or in a URL.
import { endsAt, matchAt, type PlainView, type Span } from './plain-view.js';
import {
  isPlaceholder,
  isSecretValue,
  isUpperCase,
  kindOfName,
  looksRandom,
  NAME_ENDINGS,
  type NameKind,
  type Writing,
} from './secret-names.js';

/** A value is judged by this much of its start, which keeps the time linear. */
const JUDGED_LENGTH = 200;

const NAME_END = new RegExp(`(?:${NAME_ENDINGS.join('|')})(?![\\w-])`, 'gi');
const NAME_START = /(?<=([\w.-]{0,64}))/y;
/** `=`, `:` and their kin, after any closing quote or type; a name and value pair; or the end of an XML tag. */
const ASSIGNS =
  /["']?(?:,|\r?\n)\s{0,40}["']?[Vv]alue["']?: ?|(?:["']\]?|\*\*|`)?[ \t]{0,24}(?:: ?(?:str|string|String) ?=|[:?]=|=>|=(?!=)|:(?!:)(?:\*\*(?= ))?)[ \t]{0,24}|>(?=[^<\s]{1,200}(?:<\/|<?$))/y;
const AFTER_FLAG = /["'], ?(?=["'][^-])| {1,8}(?!-)/y;
/** As in `define('DB_PASSWORD', '…')`. */
const NEXT_ARGUMENT = /["'], {0,24}(?=["'])/y;
const BARE_VALUE = /[^\s"'`]{0,200}/y;
const REST_OF_VALUE = /[^\s"'`&;]*/y;
/** Where the next setting or command, or the code around the value, begins. */
const AFTER_VALUE = /[&;,](?=[\w.-]{1,40}=)|&&|<\/|<$|\)\]\(|(?:[,;)}\]\\]{1,8}|\.)$/;
/** A line's start, also after its number in a listing, or after the quote that opens the text. */
const LINE_START = /(?:^|[\n"→\t])[ +-]*$/;
const LINE_END = /[ \t]{0,40}(?:[\r\n#"]|$)/y;

/** The inside of the quotes that open at `open`. They close at a quote of the same depth, or where the text was cut. */
function quotedSpan(view: PlainView, open: number, maxLength: number): Span | undefined {
  const { text } = view;
  const depth = text[open] === '"' ? view.backslashesAt(open) : 0;
  for (let at = open + 1; at - open <= maxLength && text[at] !== '\n'; at++) {
    if (at === text.length) return [open + 1, at];
    if (text[at] !== text[open]) continue;
    const backslashes = view.backslashesAt(at);
    if (backslashes < depth || backslashes % (2 * depth + 2) === depth) return [open + 1, at];
  }
  return undefined;
}

const SCHEME = /(?:Bearer|Basic|Token|Bot|Digest|Negotiate|NTLM|ApiKey|Key|SSWS|OAuth) {1,4}/iy;
const CREDENTIALS = /[\w.~+/=:|-]*/y;

function findAuthorization(text: string, from: number, found: Span[]): number {
  const scheme = matchAt(SCHEME, text, from);
  const start = from + scheme.length;
  const value = matchAt(CREDENTIALS, text, start);
  const judged = value.slice(0, JUDGED_LENGTH);
  const isSecret = scheme ? looksRandom(judged, 6) || /\d|.{16}/.test(judged) : isSecretValue('vague', judged, 'code');
  if (isSecret && !isPlaceholder(judged)) found.push([start, start + value.length]);
  return start + value.length;
}

const COOKIE = /(?:; ?)?([\w.%-]{1,100})=([^\s;"'`\\]*)/y;
const COOKIE_OPTION = /^(?:path|domain|expires|max-age|samesite|priority)$/i;

function findCookies(text: string, from: number, found: Span[]): number {
  let end = from;
  COOKIE.lastIndex = from;
  for (let cookie; (cookie = COOKIE.exec(text));) {
    const [, name, value] = cookie;
    end = COOKIE.lastIndex;
    if (value.length >= 6 && !COOKIE_OPTION.test(name) && !isPlaceholder(value.slice(0, JUDGED_LENGTH)))
      found.push([end - value.length, end]);
  }
  return end;
}

/** How a value without quotes is written, from what stands before its name and after its `end`. */
function bareWriting(text: string, name: string, before: string, sign: string, end: number): Writing {
  const isFlag = name.startsWith('-');
  if (sign === '=') {
    const isArgument = /[(,] ?$/.test(before) || /[,)]/.test(text.charAt(end));
    return isFlag || isUpperCase(name) || !isArgument ? 'setting' : 'code';
  }
  LINE_END.lastIndex = end;
  return (isFlag || LINE_START.test(before)) && LINE_END.test(text) ? 'setting' : 'code';
}

/** What stands between a name and its value, or '' if it is given none. */
function signAfter(text: string, name: string, before: string, nameEnd: number): string {
  const sign = matchAt(ASSIGNS, text, nameEnd);
  if (sign) return sign;
  if (/^--?[a-z]/.test(name)) return matchAt(AFTER_FLAG, text, nameEnd);
  return /\( ?["']$/.test(before) && /^[A-Z]/.test(name) ? matchAt(NEXT_ARGUMENT, text, nameEnd) : '';
}

function findValue(view: PlainView, kind: NameKind, name: string, nameEnd: number, found: Span[]): number {
  const { text } = view;
  const before = text.slice(Math.max(0, nameEnd - name.length - 40), nameEnd - name.length);
  const sign = signAfter(text, name, before, nameEnd);
  if (!sign) return nameEnd;
  const start = nameEnd + sign.length;
  const isQuoted = /["'`]/.test(text.charAt(start));
  if (kind === 'authorization') return findAuthorization(text, start + Number(isQuoted), found);
  if (kind === 'cookie') return findCookies(text, start + Number(isQuoted), found);
  if (isQuoted) {
    const span = quotedSpan(view, start, 8192);
    const value = span && text.slice(span[0], Math.min(span[1], span[0] + JUDGED_LENGTH));
    // In `"password=" + value + "`, the quote closes a string.
    if (!span || /^\s|^[,;)}\]+][\s"',;)}\]]|^,\w+:/.test(value!) || !isSecretValue(kind, value!, 'quoted'))
      return start;
    found.push(span);
    return span[1];
  }
  const run = matchAt(BARE_VALUE, text, start);
  const value = run.slice(0, AFTER_VALUE.exec(run)?.index);
  let end = start + value.length;
  if (!isSecretValue(kind, value, bareWriting(text, name, before, sign, end))) return start;
  if (value.length === JUDGED_LENGTH) end += matchAt(REST_OF_VALUE, text, end).length;
  found.push([start, end]);
  return end;
}

export function findNamedValues(view: PlainView, found: Span[]): void {
  NAME_END.lastIndex = 0;
  while (NAME_END.test(view.text)) {
    const nameEnd = (NAME_START.lastIndex = NAME_END.lastIndex);
    const name = NAME_START.exec(view.text)![1];
    const kind = kindOfName(name);
    if (kind) NAME_END.lastIndex = findValue(view, kind, name, nameEnd, found);
  }
}

/** For a whole text that is the value of a name, as a JSON string is of its key. */
export function findInValueOf(name: string, text: string, found: Span[]): void {
  const kind = kindOfName(name);
  if (kind === 'authorization') findAuthorization(text, 0, found);
  else if (kind === 'cookie') findCookies(text, 0, found);
  else if (kind && isSecretValue(kind, text.slice(0, JUDGED_LENGTH).trim(), 'quoted')) found.push([0, text.length]);
}

/** Each ends with the secret as its one group, and bounds every repetition before that. Each needs a hint in hints.ts. */
const PLACES = [
  /:\/\/[^\s:/?#"'`<>]{0,100}:([^\s/"`]{1,256})(?=@[\w[$-])/g,
  // A URL that the preview cut before its `@`. Digits alone are a port.
  /:\/\/[\w.-]{0,100}:(?!\d{1,5}(?![\w@]))([\w%!~+.-]{2,256})@?$/g,
  /:\/\/([a-f\d]{32,64})(?=@(?![\w.]{0,60}sentry))/g,
  /\bBearer ((?=[\w.~+/-]{0,40}\d)[\w.~+/-]{16}[\w.~+/=-]*)/g,
  /\bcurl [^\n]{0,200}?(?<= )(?:-u ?|--user[ =])["']?[\w.@-]{1,64}:([^\s"'`\\]{1,200})/g,
  /\b(?:mysql(?:dump|admin)?|mariadb) [^\n|;&]{0,200}?(?<= )-p["']?([^\s"'`\\]{1,200})/g,
  /\b(?:sshpass|docker login(?: [^\n|;&]{0,200}?)?) -p ?["']?([^\s"'`\\]{1,200})/g,
  /\blogin [\w.@-]{1,64}\s{1,16}password ([^\s"'`\\]{6,200})/g,
  /\b[Pp]assword is ["'`]?((?=\S{0,40}\d)(?=\S{0,40}[A-Za-z])[^\s"'`\\]{5,200}[^\s"'`\\.,])/g,
  /\bIDENTIFIED BY '([^\s']{1,200})/g,
  /\b(?:WITH|LOGIN|ENCRYPTED) PASSWORD '([^\s']{1,200})/g,
];

export function findPlacedSecrets(text: string, found: Span[]): void {
  for (const place of PLACES) {
    for (const { 0: match, 1: secret, index } of text.matchAll(place)) {
      const end = index + match.length - (match.endsWith('@') && endsAt(text, index + match.length) ? 1 : 0);
      if (!isPlaceholder(secret.slice(0, JUDGED_LENGTH))) found.push([end - secret.length, end]);
    }
  }
}
