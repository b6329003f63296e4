import { TOOL_DEFINITIONS } from '../phrases/prompts.js';
import type { Usage } from '../wire.js';

export type Block =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string }
  | { type: 'tool_use'; id: string; name: string; input: object }
  | { type: 'tool_result'; tool_use_id: string; content: string; is_error?: boolean };

export interface Message {
  role: 'user' | 'assistant';
  content: Block[];
}

/** One model call's two sides. `usage.in` is as the dialect reports it. */
export interface Exchange {
  id: string;
  model: string;
  system: string;
  messages: Message[];
  reply: Block[];
  usage: Usage;
}

export interface BodyShape {
  request(exchange: Exchange, withheld: boolean): object;
  response(exchange: Exchange): object;
}

const HIDDEN_PROMPT = '[withheld: system_prompt]';
const CACHED = { cache_control: { type: 'ephemeral' } };
const stopReason = (reply: Block[]) => (reply.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');

export const anthropic: BodyShape = {
  request: ({ model, system, messages }, withheld) => ({
    model,
    // The cache mark moves to the newest block on every call.
    messages: messages.map((message, index) =>
      index < messages.length - 1
        ? message
        : { ...message, content: [...message.content.slice(0, -1), { ...message.content.at(-1), ...CACHED }] },
    ),
    system: [{ type: 'text', text: withheld ? HIDDEN_PROMPT : system, ...CACHED }],
    tools: withheld ? TOOL_DEFINITIONS.map(({ name }) => ({ name, withheld: 'tool_schemas' })) : TOOL_DEFINITIONS,
    max_tokens: 32_000,
    stream: true,
  }),
  response: ({ id, model, reply, usage }) => ({
    id,
    type: 'message',
    role: 'assistant',
    model,
    content: reply,
    stop_reason: stopReason(reply),
    usage: {
      input_tokens: usage.in ?? 0,
      cache_creation_input_tokens: usage.cache_write ?? 0,
      cache_read_input_tokens: usage.cache_read ?? 0,
      output_tokens: usage.out ?? 0,
    },
  }),
};

const serialized = (className: string, kwargs: object) => ({
  lc: 1,
  type: 'constructor',
  id: ['langchain', 'schema', 'messages', className],
  kwargs,
});

function aiMessage(content: Block[], rest: object = {}) {
  const calls = content.filter((block) => block.type === 'tool_use');
  const tool_calls = calls.map(({ id, name, input }) => ({ name, args: input, id, type: 'tool_call' }));
  return serialized('AIMessage', { content, type: 'ai', tool_calls, invalid_tool_calls: [], ...rest });
}

function inputMessage(block: Block) {
  if (block.type !== 'tool_result') {
    return serialized('HumanMessage', { content: block.type === 'text' ? block.text : [block], type: 'human' });
  }
  const status = block.is_error ? 'error' : 'success';
  return serialized('ToolMessage', { content: block.content, type: 'tool', tool_call_id: block.tool_use_id, status });
}

export const langChain: BodyShape = {
  request: ({ system, messages }, withheld) => ({
    messages: [
      [
        serialized('SystemMessage', { content: withheld ? HIDDEN_PROMPT : system, type: 'system' }),
        ...messages.flatMap(({ role, content }) => (role === 'user' ? content.map(inputMessage) : aiMessage(content))),
      ],
    ],
  }),
  response({ model, reply, usage: { in: input = 0, out = 0, cache_read = 0, cache_write = 0 } }) {
    const message = aiMessage(reply, {
      response_metadata: { model_name: model, stop_reason: stopReason(reply) },
      usage_metadata: {
        input_tokens: input,
        output_tokens: out,
        total_tokens: input + out,
        input_token_details: { cache_read, cache_creation: cache_write },
      },
    });
    const text = reply.map((block) => (block.type === 'text' ? block.text : '')).join('');
    return { generations: [[{ text, type: 'ChatGeneration', message }]], llm_output: { model_name: model } };
  },
};
