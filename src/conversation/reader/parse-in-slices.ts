// Parses megabytes of JSON without stalling the page, by handing `JSON.parse` a run of members at a time.
import type { TimeSlice } from '../../async/scheduler.js';
import { closingQuote } from '../../text/masking/json-strings.js';
import { conform, type Shape } from './shapes.js';

const RUN_LENGTH = 65_536;

/** The inside of an array or object, cut between members. A member longer than `RUN_LENGTH` comes alone. */
async function* runsOf(json: string, slice: TimeSlice): AsyncGenerator<[members: string, isLong: boolean]> {
  for (let at = 1, depth = 1, runStart = 1, memberStart = 1, checkAt = 0; depth > 0; at++) {
    const sign = json[at];
    if (sign === '"') at = closingQuote(json, at);
    else if (sign === '{' || sign === '[') depth++;
    else if (sign === '}' || sign === ']') depth--;
    if (depth === 0 || (depth === 1 && sign === ',')) {
      const isLong = at - memberStart > RUN_LENGTH;
      if (isLong && memberStart > runStart) yield [json.slice(runStart, memberStart - 1), false];
      if (depth === 0 || at - runStart > RUN_LENGTH) {
        yield [json.slice(isLong ? memberStart : runStart, at), isLong];
        runStart = at + 1;
      }
      memberStart = at + 1;
    }
    if (at < checkAt) continue;
    checkAt = at + RUN_LENGTH;
    if (slice.over) await slice.next();
  }
}

async function parseList(json: string, shape: Shape[], slice: TimeSlice): Promise<unknown[]> {
  const list: unknown[] = [];
  for await (const [members, isLong] of runsOf(json, slice)) {
    const items =
      isLong && members.trim()
        ? [await parseInSlices(members.trim(), shape[0], slice)]
        : (conform(JSON.parse(`[${members}]`), shape) as unknown[]);
    for (const item of items) if (item !== undefined) list.push(item);
  }
  return list;
}

async function parseObject(json: string, shape: Record<string, Shape>, slice: TimeSlice): Promise<unknown> {
  const runs: string[] = [];
  const longFields = new Map<string, unknown>();
  for await (const [members, isLong] of runsOf(json, slice)) {
    const [head, key] = (isLong && /^\s*"(\w+)"\s*:\s*/.exec(members)) || [];
    const marked = key && [key, `${key}?`, `${key}!`].find((name) => Object.hasOwn(shape, name));
    const value = marked && (await parseInSlices(members.slice(head!.length), shape[marked], slice));
    if (value) longFields.set(key, value);
    // An empty stand-in keeps the field's place among the others.
    runs.push(value ? `"${key}":${Array.isArray(value) ? '[]' : typeof value === 'string' ? '""' : '{}'}` : members);
  }
  return Object.assign(conform(JSON.parse(`{${runs.join()}}`), shape) as object, Object.fromEntries(longFields));
}

/** Gives what `conform(JSON.parse(json), shape)` would. The JSON must be valid. */
export async function parseInSlices(json: string, shape: Shape, slice: TimeSlice): Promise<unknown> {
  if (json.length > RUN_LENGTH && typeof shape === 'object') {
    if (Array.isArray(shape) && json.startsWith('[')) return parseList(json, shape, slice);
    if (!Array.isArray(shape) && json.startsWith('{')) return parseObject(json, shape, slice);
  }
  return conform(JSON.parse(json), shape);
}
