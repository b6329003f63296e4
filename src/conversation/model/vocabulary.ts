import { MASK } from '../../text/masking/mask.js';
import { str, type Locale } from '../../text/locale.js';
import { oneLine } from '../content/plain-line.js';
import type { Conversation } from './conversation.js';
import type { Stream } from './document-types.js';

/** The timeline's lanes, from top to bottom, as `StepColumns.lane` numbers them. */
export const Lane = { input: 0, responses: 1, context: 2, model: 3, tools: 4, mcp: 5, agents: 6, notices: 7 } as const;
export const LANE_COUNT = 8;

const LANES = new Map<string, number>([
  ['message.external', Lane.input],
  ['message.assistant', Lane.responses],
  ['message.synthetic', Lane.responses],
  ['agent.output', Lane.responses],
  ['context.injection', Lane.context],
  ['llm.call', Lane.model],
  ['thinking', Lane.model],
  ['tool', Lane.tools],
  ['agent.call', Lane.agents],
  ['agent.launch_ack', Lane.agents],
  ['runtime.notification', Lane.agents],
]);

/** A kind's lane. The index moves a tool with an MCP server on to `Lane.mcp`. */
export const laneOfKind = (kind: string): number => LANES.get(kind) ?? Lane.notices;

/** Every other kind, known or not, is a step. */
export const isContainer = (kind: string) => ['talk', 'run', 'session', 'segment', 'stream', 'epoch'].includes(kind);

/** These hold a request and its result. */
export const isToolCall = (kind: string) => kind === 'tool' || kind === 'agent.call';

export const isErrorKind = (kind: string) => kind === 'error.api' || kind === 'control.interrupt';

export function laneName({ msg }: Locale, lane: number): string {
  return [
    msg('Input'),
    msg('Responses'),
    msg('Context'),
    msg('Model'),
    msg('Tools'),
    msg('MCP'),
    msg('Delegation'),
    msg('Notices'),
  ][lane];
}

const KIND_NAMES = new Map<string, (locale: Locale) => string>([
  ['message.external', ({ msg }) => msg('Input')],
  ['message.assistant', ({ msg }) => msg('Response')],
  ['message.synthetic', ({ msg }) => msg('Message from the client')],
  ['agent.output', ({ msg }) => msg('Subagent answer')],
  ['context.injection', ({ msg }) => msg('Injected context')],
  ['llm.call', ({ msg }) => msg('Model call')],
  ['thinking', ({ msg }) => msg('Thinking')],
  ['tool', ({ msg }) => msg('Tool call')],
  ['agent.call', ({ msg }) => msg('Subagent call')],
  ['agent.launch_ack', ({ msg }) => msg('Subagent started')],
  ['runtime.notification', ({ msg }) => msg('Subagent finished')],
  ['epoch.boundary', ({ msg }) => msg('Context reset')],
  ['epoch.summary', ({ msg }) => msg('Reset summary')],
  ['history.change', ({ msg }) => msg('History changed')],
  ['error.api', ({ msg }) => msg('Provider error')],
  ['control.interrupt', ({ msg }) => msg('Interruption')],
  ['control.permission', ({ msg }) => msg('Permission decision')],
  ['control.command', ({ msg }) => msg('Local command')],
  ['control.notice', ({ msg }) => msg('Notice')],
  ['turn.duration', ({ msg }) => msg('Turn duration')],
  ['', ({ msg }) => msg('Step')],
]);

/** An unknown kind is shown as written. */
export const kindName = (locale: Locale, kind: string): string => KIND_NAMES.get(kind)?.(locale) ?? kind;

/** A stream with no label goes by its role and its name, which is cut short if it is a hash. */
export function streamName({ msg }: Locale, { role, label, name }: Stream): string {
  if (role === 'main') return msg('Main agent');
  if (label) return label;
  const id = /^[\da-f]{16,}$/.test(name) ? name.slice(0, 7) : name;
  if (role === 'child') return msg(str`Subagent ${id}`);
  return role === 'auxiliary' ? msg(str`Model call ${id}`) : msg(str`Stream ${id}`);
}

/** The same, as a label. */
export const streamTitle = (locale: Locale, { streams }: Conversation, stream: number): string =>
  oneLine(streamName(locale, streams[stream]));

export function countSteps(locale: Locale, steps: number): string {
  const count = locale.number(steps);
  return locale.plural(steps, locale.msg(str`${count} step`), locale.msg(str`${count} steps`));
}

/** Previews are cut to 2,000 bytes, less up to three so that no character is split. */
const SHORTEST_CLIPPED_BYTES = 1997;
const LONGEST_PREVIEW_BYTES = 2000;

/** Whether a preview (`text`, `result`, `label`, `reply`) is only the start of a part of `wholeBytes`. */
export function isClipped(preview: string | undefined, wholeBytes?: number): boolean {
  // A mask is not as long as its secret was, so only the size of the whole can tell.
  if (preview?.includes(MASK) && wholeBytes !== undefined) return wholeBytes > LONGEST_PREVIEW_BYTES;
  const previewBytes = new TextEncoder().encode(preview).length;
  return previewBytes >= SHORTEST_CLIPPED_BYTES && (wholeBytes === undefined || wholeBytes > previewBytes);
}
