import { asList, asObject, asString, isObject, type JsonObject } from '../content/json-value.js';

export type Block =
  /** `origin` marks text that the runtime wrote, whatever role its message has. */
  | { type: 'text'; text: string; origin?: 'injected' | 'billing' }
  | { type: 'thinking'; text: string }
  | { type: 'tool-use'; id?: string; name?: string; input: unknown }
  | { type: 'tool-result'; id?: string; blocks: Block[]; failed: boolean }
  | { type: 'other'; name?: string; value: unknown };

export interface Message {
  role: string;
  blocks: Block[];
  /** What two messages are compared by. It leaves out fields such as `cache_control`, which change on every call. */
  essence: JsonObject;
}

export const withoutKeys = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** Content as a list of blocks, without `cache_control`. A string is the same as one text block. */
export function contentItems(content: unknown): unknown[] {
  const items = Array.isArray(content) ? (content as unknown[]) : content == null ? [] : [content];
  return items.map((item) => {
    if (typeof item === 'string') return { type: 'text', text: item };
    return isObject(item) ? withoutKeys(item, 'cache_control') : item;
  });
}

export function readBlock(item: unknown): Block {
  const { type, text, thinking, id, name, input, args, tool_use_id, content, is_error } = asObject(item);
  if (type === 'text' && typeof text === 'string') {
    if (text.startsWith('x-anthropic-billing-header:')) return { type, text, origin: 'billing' };
    return text.includes('<system-reminder>') ? { type, text, origin: 'injected' } : { type, text };
  }
  if (type === 'thinking' && typeof thinking === 'string') return { type, text: thinking };
  if (type === 'tool_use' || type === 'tool_call') {
    return { type: 'tool-use', id: asString(id), name: asString(name), input: input ?? args };
  }
  if (type === 'tool_result') {
    return { type: 'tool-result', id: asString(tool_use_id), blocks: readBlocks(content), failed: is_error === true };
  }
  return { type: 'other', name: asString(type), value: item };
}

export const readBlocks = (content: unknown): Block[] => contentItems(content).map(readBlock);

export function readAnthropicMessage(message: JsonObject): Message {
  const content = contentItems(message.content);
  const essence = { ...withoutKeys(message, 'cache_control'), content };
  return { role: asString(message.role) ?? '', blocks: content.map(readBlock), essence };
}

export const langChainFields = (message: JsonObject) =>
  message.lc === 1 && message.type === 'constructor' ? asObject(message.kwargs) : message;

function langChainRole(message: JsonObject, fields: JsonObject): string {
  const type = asString(fields.type);
  if (type && type !== 'chat') return type;
  const className = asString(asList(message.id).at(-1)) ?? '';
  return asString(fields.role) ?? className.replace(/Message(Chunk)?$/, '').toLowerCase();
}

export function readLangChainMessage(message: JsonObject): Message {
  const fields = langChainFields(message);
  const role = langChainRole(message, fields);
  const content = contentItems(fields.content === '' ? [] : fields.content);
  const calls = asList(fields.tool_calls).map((call) => readBlock({ ...asObject(call), type: 'tool_call' }));
  const callIds = new Set(calls.map((call) => (call.type === 'tool-use' ? call.id : undefined)));
  const isRepeat = (block: Block) => block.type === 'tool-use' && block.id !== undefined && callIds.has(block.id);
  const invalid = asList(fields.invalid_tool_calls).map((value): Block => ({
    type: 'other',
    name: 'invalid_tool_call',
    value,
  }));
  let blocks = [...content.map(readBlock).filter((block) => !isRepeat(block)), ...calls, ...invalid];
  if (role === 'tool') {
    blocks = [{ type: 'tool-result', id: asString(fields.tool_call_id), blocks, failed: fields.status === 'error' }];
  }
  const { name, tool_call_id, status } = fields;
  return {
    role,
    blocks,
    essence: { role, name, content, tool_calls: asList(fields.tool_calls), tool_call_id, status },
  };
}
