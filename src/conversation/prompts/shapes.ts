import { asList, asObject, asString, isObject, type JsonObject, parseJson } from '../content/json-value.js';
import { isDeeperThan } from '../content/json-text.js';
import {
  type Block,
  langChainFields,
  type Message,
  readAnthropicMessage,
  readBlocks,
  readLangChainMessage,
  withoutKeys,
} from './messages.js';

export interface ToolDefinition {
  name: string;
  withheld: boolean;
  /** The definition without `cache_control`. */
  definition: JsonObject;
}

export interface PromptRequest {
  kind: 'request';
  shape: 'anthropic' | 'langchain';
  system: Block[];
  tools: ToolDefinition[];
  messages: Message[];
  settings: JsonObject;
  /** It continues a thread that the provider holds, so it has only the new messages. */
  continuesThread: boolean;
}

export interface PromptResponse {
  kind: 'response';
  blocks: Block[];
  model?: string;
  stopReason?: string;
  /** Under the provider's own names. */
  usage: JsonObject;
}

/** A body of no known shape: JSON from another provider, or an error page. */
export interface UnknownBody {
  kind: 'unknown';
}

export type Prompt = PromptRequest | PromptResponse | UnknownBody;

const MAX_DEPTH = 256;
const STOP_KEYS = ['stop_reason', 'finish_reason', 'stopReason', 'done_reason'];

const isObjectList = (value: unknown): value is JsonObject[] => Array.isArray(value) && value.every(isObject);

/** LangChain wraps one call's messages, and its generations, in a batch. */
const onlyBatch = (value: unknown) =>
  Array.isArray(value) && value.length === 1 && isObjectList(value[0]) ? value[0] : undefined;

function readTool(tool: unknown): ToolDefinition {
  const definition = withoutKeys(asObject(tool), 'cache_control');
  const inner = asObject(definition.function);
  const name = asString(definition.name) ?? asString(inner.name) ?? asString(definition.type) ?? '';
  return { name, withheld: Boolean(definition.withheld ?? inner.withheld), definition };
}

function readRequest(body: JsonObject): PromptRequest | undefined {
  const batch = onlyBatch(body.messages);
  const messages = isObjectList(body.messages)
    ? body.messages.map(readAnthropicMessage)
    : batch?.map(readLangChainMessage);
  if (!messages) return undefined;
  return {
    kind: 'request',
    shape: batch ? 'langchain' : 'anthropic',
    system: readBlocks(body.system),
    tools: asList(body.tools).map(readTool),
    messages,
    settings: withoutKeys(body, 'system', 'tools', 'messages'),
    continuesThread: asObject(body.thread).type === 'continue',
  };
}

function readResponse(body: JsonObject): PromptResponse | undefined {
  if (Array.isArray(body.content)) {
    const [model, stopReason] = [asString(body.model), asString(body.stop_reason)];
    return { kind: 'response', blocks: readBlocks(body.content), model, stopReason, usage: asObject(body.usage) };
  }
  const generations = onlyBatch(body.generations);
  if (generations?.length !== 1) return undefined;
  const { message, text, generation_info } = generations[0];
  const fields = langChainFields(asObject(message));
  const metadata = { ...asObject(generation_info), ...asObject(fields.response_metadata) };
  return {
    kind: 'response',
    blocks: isObject(message) ? readLangChainMessage(message).blocks : readBlocks(text),
    model: asString(metadata.model_name) ?? asString(asObject(body.llm_output).model_name),
    stopReason: STOP_KEYS.map((key) => asString(metadata[key])).find(Boolean),
    usage: asObject(fields.usage_metadata),
  };
}

/** @param role The manifest's: `request` or `response`. */
export function readPrompt(role: string | undefined, text: string): Prompt {
  const body = parseJson(text);
  if (!isObject(body) || isDeeperThan(body, MAX_DEPTH)) return { kind: 'unknown' };
  return (role === 'response' ? readResponse(body) : readRequest(body)) ?? { kind: 'unknown' };
}
