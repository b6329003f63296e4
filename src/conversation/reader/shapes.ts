import { excerpt } from '../../widget-error.js';

/**
 * A type, by example: '' is a short string, 0 a number, false a boolean and `[shape]` a list. In an object, `key?` may be
 * absent, `key!` may be null, and `*` stands for every key.
 */
export type Shape = string | number | boolean | Shape[] | { [key: string]: Shape };

/** Any other string is a name, a title or a keyword, which views lay out whole: megabytes of one would freeze the page. */
const MAX_NAME_LENGTH = 4096;
const LONG_TEXT = 'long text';
/** The sender's own fields, of any type. */
const OPEN = {};

const emptyOf = (shape: Shape) => (typeof shape === 'object' ? conform(Array.isArray(shape) ? [] : {}, shape) : shape);

/** `value` with every field of the wrong type emptied or removed; undefined if it has the wrong type itself. */
export function conform(value: unknown, shape: Shape): unknown {
  if (typeof value !== typeof shape || value === null || Array.isArray(value) !== Array.isArray(shape)) return;
  if (shape === '') return excerpt(value as string, MAX_NAME_LENGTH);
  if (typeof shape !== 'object') return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
  if (Array.isArray(shape)) {
    return (value as unknown[]).map((item) => conform(item, shape[0])).filter((item) => item !== undefined);
  }
  const fields = value as Record<string, unknown>;
  if ('*' in shape) {
    return Object.fromEntries(Object.entries(fields).filter(([, item]) => conform(item, shape['*']) !== undefined));
  }
  if (shape === OPEN) for (const key in fields) fields[key] = conform(fields[key], '') ?? fields[key];
  for (const marked in shape) {
    const mark = marked.at(-1);
    const key = mark === '?' || mark === '!' ? marked.slice(0, -1) : marked;
    const field = conform(fields[key], shape[marked]);
    if (field !== undefined) fields[key] = field;
    else if (mark === '?') delete fields[key];
    else fields[key] = mark === '!' ? null : emptyOf(shape[marked]);
  }
  return fields;
}

/** Fields that share a shape, named in one string. */
const all = (shape: Shape, keys: string) => Object.fromEntries(keys.split(' ').map((key) => [key, shape]));
const texts = (keys: string) => all('', keys);
const numbers = (keys: string) => all(0, keys);

const POSITION = numbers('seq row block?');

export const HEAD = { round: 0, digest: '' };
export const SUMMARY = {
  ...texts('title state'),
  problems: [''],
  ...numbers('talks steps streams segments rounds unresolved changes provider_bodies captured_prompts from to'),
  ...all({ '*': 0 }, 'kinds relation_types quality withheld'),
  'excerpt?': numbers('version of_steps'),
};
export const STORED_FILE = {
  ...texts('file format kind stream! run! digest'),
  ...numbers('seq! round! lines bytes from_time! through_time!'),
};
export const STREAM = {
  ...texts('id name role label parent talk named_by'),
  ...numbers('records steps'),
  opened_by: [texts('step stream talk quality')],
};
export const UNRESOLVED = texts('id kind ref reason state');
export const RELATION = { ...texts('id type from to quality via?'), 'evidence?': [POSITION] };
export const NODE = {
  ...texts('id kind parent? stream? state? label? segment? name? result_state?'),
  ...all(LONG_TEXT, 'text? reply? result?'),
  ...texts('request_to_result_join? duration_measured_by?'),
  ...numbers('at bytes? runs? steps? tools? from? to? result_bytes? request_to_result_ms? duration_ms?'),
  ...all(false, 'child? failed?'),
  ...all([''], 'flags? changes? executions?'),
  'ref?': POSITION,
  'refs?': [POSITION],
  'attrs?': OPEN,
  'dropped?': [{ ...texts('what why?'), bytes: 0 }],
  'provider_bodies?': [{ role: '', ref: POSITION }],
  'edges?': [texts('type other dir quality via?')],
};

const RECORD = { ...texts('step schema id session stream tool_name? time'), 'ref?': POSITION };
const FILE_CHANGE = {
  ...texts('path operation diff attribution?'),
  ...all({ ...all(false, 'present no_newline_at_end?'), 'bytes!': 0, 'sha256?': '' }, 'before after'),
  ...numbers('additions! deletions!'),
  'windows?': [''],
  'hunks?': [{ ...numbers('old_start old_lines new_start new_lines'), lines: [LONG_TEXT] }],
};
export const CHANGE = {
  ...RECORD,
  ...texts('captured_by tool? basis coverage?'),
  'root?': texts('path id?'),
  'policy?': { ...texts('exclusions? read_only?'), 'expanded?': [''] },
  'window?': all(texts('from to'), 'before after'),
  'outcome?': { state: '', 'exit_code!': 0 },
  'gaps?': [''],
  'overlaps?': [texts('capture session stream tool? tool_name? state')],
  'changed_files!': 0,
  'changes!': [FILE_CHANGE],
};
export const EXECUTION = {
  ...RECORD,
  ...texts('observed_by boundary tool cwd? protocol outcome'),
  'server?': texts('name source?'),
  'duration_ms?': 0,
  ...all({ ...texts('state sha256?'), bytes: 0 }, 'arguments? result?'),
};
