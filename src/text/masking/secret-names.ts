// Tells a secret from code and prose that only name one, as `password: string` and `API_KEY=process.env.API_KEY` do.

/** How a name that a secret is given to can end. */
export const NAME_ENDINGS = `password passwd passphrase pass pwd secret token key key_base key-data credential
  credentials auth authorization cookie sig -signature`.split(/\s+/);

/**
 * - `password`: any value can be one.
 * - `key`: the name is clear, and the value is at least no plain word.
 * - `vague`: the name has other uses, as `token` has in a parser, so the value must look random.
 */
export type NameKind = 'password' | 'key' | 'vague' | 'authorization' | 'cookie';

/** The first that matches a name, written in snake case, decides. */
const KINDS: [RegExp, NameKind | undefined][] = [
  [
    /(?:page|next|continuation|cursor|sync|cancel(?:lation)?|idempotency|public|publishable)_?(?:token|key)$/,
    undefined,
  ],
  [/(?:^|_)(?:has|is|use|show|hide|forgot|reset|change|require|ask|no)_pass/, undefined],
  [
    /pass(?:word|wd|phrase)$|(?:db|sql|smtp|mail|redis|admin|user|root|ftp|ssh|auth|key|store)_?(?:pass|pwd)$/,
    'password',
  ],
  [/secret(?:_?key(?:_base)?)?$/, 'password'],
  [/(?:api|access|auth|private|signing|encryption|master|license|account|subscription|client)_?key(?:_data)?$/, 'key'],
  [/(?:api|access|auth|refresh|session|bearer|bot|private|security)_?token$|(?:^|_)pwd$/, 'key'],
  [/authorization$/, 'authorization'],
  [/(?:^|_)cookie$/, 'cookie'],
  [/token$|credentials?$|(?:^|_)(?:auth|pass)$|^sig$|^x_(?:amz|goog)_signature$/, 'vague'],
];

export const isUpperCase = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name);

const MAX_NAME_LENGTH = 64;

export function kindOfName(name: string): NameKind | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
  const match = KINDS.find(([pattern]) => pattern.test(words));
  if (!isUpperCase(name)) return match?.[1];
  // Environment variables are named more plainly than code is.
  if (!match) return name.endsWith('_KEY') ? 'vague' : undefined;
  return match[1] === 'vague' && /_PASS$|TOKEN$/.test(name) ? 'key' : match[1];
}

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|string|str|text|number|int|bool(?:ean)?|bytes|any|unknown|object|void|never|required|optional|empty|hidden|inherit|include|omit|value|bearer|basic|await|new|function|async|redacted|masked|todo|(?:my|the|a)?[_-]?(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api[_-]?)?key))[.:!?]?$/i;
/** A variable, a template, a path or an address. */
const STANDS_FOR_ANOTHER =
  /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z\d_]*$|\$\d$|\$env:|%[\w(]+[%)]|%s$|[#@]?\{|<.*>|<[a-z_ -]+$|\[.*\]$|!\w+$|[~.]{0,2}\/[a-z.][\w.-]*(?:\/|$)|[a-z][a-z\d]*:\/\/|arn:|env[:(])|\$\{|\{\{/;
const PLACEHOLDER = /^[\W_xX]*$|\.\.\.|…|•••|\*\*\*|xxxx|XXXX|^(?:your|YOUR)|[_-](?:here|HERE)$|^[A-Z]+(?:_[A-Z\d]+)+$/;

export const isPlaceholder = (value: string) =>
  KEYWORD.test(value) || STANDS_FOR_ANOTHER.test(value) || PLACEHOLDER.test(value);

/** Made of words, as names in code are. A few digits may follow one, as in `base64Token`. */
function isWords(value: string): boolean {
  const words = value.match(/(?:[A-Z]?[a-z]+|[A-Z]+(?![a-z]))\d*|\d+/g) ?? [];
  const isWord = (word: string) => /^(?:[A-Z]?[a-z]{0,16}|[A-Z]{1,12})\d{0,3}$/.test(word);
  // Random letters fall into words too, but into very short ones.
  return words.every(isWord) && value.length >= 3.5 * words.length;
}

export const looksRandom = (value: string, minLength: number) =>
  value.length >= minLength && /^[!-~]+$/.test(value) && /[A-Za-z]/.test(value) && !isWords(value);

/** How a value is written: in quotes, as a setting in a shell, a URL or YAML, or in a way that code could be too. */
export type Writing = 'quoted' | 'setting' | 'code';

/** A call, an index, a path of properties, a type or an operator. */
const EXPRESSION =
  /^[!&*(-]{0,3}[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$#][\w$]*)*(?:[([<]|\?\.[([])|^[!&*]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$#][A-Za-z_$]*\d{0,2})+!?$|^[([{/]|^![01]\b/;
const NAMES_A_SECRET = /pass(?:word|wd|phrase)|secret|token|key/i;

export function isSecretValue(kind: NameKind, value: string, writing: Writing): boolean {
  if (value.length < 4 || isPlaceholder(value)) return false;
  if (writing !== 'quoted' && EXPRESSION.test(value) && !/^\/[\w+/=]{24,}$/.test(value)) return false;
  // A label or a message, in any language. A passphrase of plain words is in lower case.
  if (/\s/.test(value))
    return (
      kind === 'password' && /^[!-~]+(?: [!-~]+){1,7}$/.test(value) && !/^[A-Z][a-z]*,? |[.:?]$|pass|secret/.test(value)
    );
  if (kind === 'vague')
    return looksRandom(value, 12) || (writing !== 'code' && /^(?=.*\d)(?=.*[a-z])[\w-]{8,}$/i.test(value));
  if (writing === 'code')
    return (
      looksRandom(value, 8) ||
      (kind === 'password' &&
        /^(?=.*\d)(?=.*[a-z])/i.test(value) &&
        !NAMES_A_SECRET.test(value) &&
        !/Array$/.test(value))
    );
  if (/\d/.test(value)) return kind === 'password' || value.length >= 6;
  if (kind === 'password')
    return (
      /[A-Za-z]/.test(value) &&
      !(
        /^(?:[a-z]+(?:[A-Z][a-z]+)+|(?:[A-Z][a-z]+)+|(?:new|old|current|user|db|client)[_-]\w+)$/.test(value) &&
        NAMES_A_SECRET.test(value)
      )
    );
  return looksRandom(value, 8) || (value.length >= 12 && !NAMES_A_SECRET.test(value) && !/[A-Z.]/.test(value));
}
