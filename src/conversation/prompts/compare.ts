import { isObject, type JsonObject } from '../content/json-value.js';
import { valueToText } from '../content/json-text.js';
import type { PromptRequest } from './shapes.js';

/** The first place where two requests differ, with the text around it. */
export interface Difference {
  section: 'tools' | 'system' | 'messages';
  /** From 0, among the section's items. The billing line is not counted. */
  index: number;
  /** The place inside that item, such as `content[0].text`. Empty if one side lacks the item. */
  path: string;
  /** The end of what both have there, then how each goes on. */
  shared: string;
  before: string;
  after: string;
}

export interface RequestChanges {
  /** Undefined when the request only adds messages to the one before, which is what keeps a prompt cache warm. */
  first?: Difference;
  /** Names of the settings that differ, such as `model`. */
  settings: string[];
  tools: { added: string[]; removed: string[]; changed: string[]; reordered: boolean };
  systemChanged: boolean;
  /** Messages that both start with, then how many follow in the previous request and in this one. */
  messages: { kept: number; replaced: number; added: number };
}

type Mismatch = [path: string, before: unknown, after: unknown];

const SHARED_LENGTH = 160;
const DIFFERING_LENGTH = 400;

const own = (object: JsonObject, key: string) => (Object.hasOwn(object, key) ? object[key] : undefined);
const keysOfBoth = (a: JsonObject, b: JsonObject) => [...new Set([...Object.keys(a), ...Object.keys(b)])];

/** The first leaf that differs. Key order does not count. */
function mismatch(before: unknown, after: unknown): Mismatch | undefined {
  if (Array.isArray(before) && Array.isArray(after)) {
    for (let index = 0; index < Math.max(before.length, after.length); index++) {
      const found = mismatch(before[index], after[index]);
      if (found) return [`[${index}]${found[0]}`, found[1], found[2]];
    }
  } else if (isObject(before) && isObject(after)) {
    for (const key of keysOfBoth(before, after)) {
      const found = mismatch(own(before, key), own(after, key));
      if (found) return [`.${key}${found[0]}`, found[1], found[2]];
    }
  } else if (before !== after) return ['', before, after];
  return undefined;
}

function commonLength(before: unknown[], after: unknown[]): number {
  const index = before.findIndex((item, at) => mismatch(item, after[at]));
  return index < 0 ? before.length : index;
}

function differenceIn(
  section: Difference['section'],
  before: unknown[],
  after: unknown[],
  index = commonLength(before, after),
): Difference | undefined {
  const found = mismatch(before[index], after[index]);
  if (!found) return undefined;
  const [oldText, newText] = [valueToText(found[1]), valueToText(found[2])];
  let at = 0;
  while (at < oldText.length && oldText[at] === newText[at]) at++;
  if (/[\ud800-\udbff]/.test(oldText.charAt(at - 1))) at--;
  const rest = (text: string) =>
    text.slice(at, at + DIFFERING_LENGTH) + (text.length > at + DIFFERING_LENGTH ? '…' : '');
  const shared = (at > SHARED_LENGTH ? '…' : '') + oldText.slice(Math.max(0, at - SHARED_LENGTH), at);
  return { section, index, path: found[0].replace(/^\./, ''), shared, before: rest(oldText), after: rest(newText) };
}

function compareTools(previous: PromptRequest, request: PromptRequest): RequestChanges['tools'] {
  const [before, after] = [previous, request].map(({ tools }) => new Map(tools.map((tool) => [tool.name, tool])));
  const [keptBefore, keptAfter] = [
    [...before.keys()].filter((name) => after.has(name)),
    [...after.keys()].filter((name) => before.has(name)),
  ];
  return {
    added: [...after.keys()].filter((name) => !before.has(name)),
    removed: [...before.keys()].filter((name) => !after.has(name)),
    changed: keptAfter.filter((name) => mismatch(before.get(name), after.get(name))),
    reordered: keptAfter.some((name, index) => name !== keptBefore[index]),
  };
}

const sectionsOf = ({ tools, system, messages }: PromptRequest) => ({
  tools: tools.map(({ definition }) => definition),
  system: system.filter((block) => block.type !== 'text' || block.origin !== 'billing'),
  messages: messages.map(({ essence }) => essence),
});

/** `metadata` and `thread` differ on every call. */
export const changedSettings = ({ settings: before }: PromptRequest, { settings: after }: PromptRequest): string[] =>
  keysOfBoth(before, after).filter(
    (key) => key !== 'metadata' && key !== 'thread' && mismatch(own(before, key), own(after, key)),
  );

/**
 * What changed from one request to the next, apart from what changes on every call. Sections are searched in the order
 * that a prompt cache reads them. Undefined if either continues a thread, since it then holds only part of the prompt.
 * @param sharedMessages How many messages both start with, where the sender's digests say so.
 */
export function compareRequests(
  previous: PromptRequest,
  request: PromptRequest,
  sharedMessages?: number,
): RequestChanges | undefined {
  if (previous.continuesThread || request.continuesThread) return undefined;
  const [before, after] = [sectionsOf(previous), sectionsOf(request)];
  const kept = sharedMessages ?? commonLength(before.messages, after.messages);
  const replaced = before.messages.length - kept;
  const inSystem = differenceIn('system', before.system, after.system);
  const inMessages = replaced > 0 ? differenceIn('messages', before.messages, after.messages, kept) : undefined;
  return {
    first: differenceIn('tools', before.tools, after.tools) ?? inSystem ?? inMessages,
    settings: changedSettings(previous, request),
    tools: compareTools(previous, request),
    systemChanged: inSystem !== undefined,
    messages: { kept, replaced, added: after.messages.length - kept },
  };
}
