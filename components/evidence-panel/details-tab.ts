import { html, nothing } from 'lit';
import { asNumber, asString } from '../../src/conversation/content/json-value.js';
import { valueToText } from '../../src/conversation/content/json-text.js';
import { talkLabel } from '../../src/conversation/content/step-summary.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { isToolCall, streamName } from '../../src/conversation/model/vocabulary.js';
import { formatBytes, formatDuration, formatInstant } from '../../src/text/format.js';
import { copyButton } from '../shared/conversation/content/copy-button.js';
import { note } from '../shared/conversation/content/note.js';
import { stateSentence, wordFor } from '../shared/conversation/content/wording.js';
import { callUsageView } from './call-usage.js';
import type { StepContext } from './context.js';
import { code, type Fact, facts, section, stepLinkById } from './parts.js';

/** Why a call has no result, if it has none. */
export function missingResult({ locale, node }: StepContext): string | undefined {
  const join = node.attrs?.result_join;
  if (join === 'exact_ambiguous') return locale.msg('Several results arrived for this call, and none was chosen.');
  return join === 'unresolved' ? locale.msg('No result arrived for this call.') : undefined;
}

export function ownDuration({ locale, node }: StepContext): Fact[] {
  return [
    [locale.msg('Duration'), node.duration_ms !== undefined && formatDuration(locale, node.duration_ms)],
    [locale.msg('Measured by'), code(node.duration_measured_by)],
  ];
}

/** Whether this call's messages extend or replace those of the previous call, as the sender recorded it. */
export function historyFacts(context: StepContext): Fact[] {
  const { locale, node } = context;
  const { msg } = locale;
  const attrs = node.attrs ?? {};
  const words = {
    yes: msg('Yes'),
    no: msg('No'),
    unavailable: msg('Not known'),
    first: msg('The first call of its stream'),
    kept: msg('The previous call’s, extended'),
    changed: msg('Changed since the previous call'),
    not_compared: msg('Not compared'),
    back: msg('Sent back unchanged'),
    back_changed: msg('Sent back changed'),
    not_found: msg('Not sent back'),
  };
  const word = (value: unknown) => typeof value === 'string' && wordFor(words, value);
  const count = (value: unknown) => asNumber(value) !== undefined && locale.number(value as number);
  return [
    [msg('Message history'), word(attrs.history)],
    [msg('Reason'), asString(attrs.history_reason)],
    [msg('Messages in the history'), count(attrs.history_messages)],
    [msg('Messages kept'), count(attrs.kept)],
    [msg('Messages changed'), count(attrs.changed)],
    [msg('Messages dropped'), count(attrs.dropped)],
    [msg('Messages added'), count(attrs.added)],
    [msg('Order changed'), word(attrs.order_changed)],
    [msg('System prompt changed'), word(attrs.system_changed)],
    [msg('Previous reply'), word(attrs.history_reply ?? attrs.reply)],
    [msg('Earlier call'), stepLinkById(context, attrs.history_from ?? attrs.from_call)],
    [msg('Later call'), stepLinkById(context, attrs.to_call)],
  ];
}

function callFacts(context: StepContext): Fact[] {
  const { locale, node } = context;
  const { msg } = locale;
  const { failed, request_to_result_ms: gapMs, request_to_result_join: join, attrs = {} } = node;
  const outcome = failed === undefined ? msg('Not reported') : failed ? msg('Failed') : msg('Succeeded');
  const gap = gapMs === undefined ? join && `<${formatDuration(locale, 1)}` : formatDuration(locale, gapMs);
  return [
    [msg('Outcome'), missingResult(context) ?? outcome],
    [msg('Request to result'), gap && html`${gap} <span class="muted">${msg('(waiting included)')}</span>`],
    [msg('MCP server'), code(asString(attrs.mcp_server))],
    [msg('MCP tool'), code(asString(attrs.mcp_tool))],
    [msg('Workflow started'), asString(attrs.launched)],
  ];
}

export function detailsTab(context: StepContext) {
  const { locale, zone, conversation, step, node } = context;
  const { msg } = locale;
  const isCall = isToolCall(node.kind);
  const isModelCall = node.kind === 'llm.call';
  const size = (state?: string, bytes?: number) =>
    stateSentence(locale, state, bytes) ?? (bytes !== undefined && formatBytes(locale, bytes));
  const stream = conversation.streams[conversation.steps.stream[step]];
  const talk = conversation.steps.talk[step];
  const happening = facts([
    ...(isCall ? callFacts(context) : []),
    [msg('Time'), node.at ? formatInstant(locale, node.at, zone, 'full') : msg('Not known')],
    ...ownDuration(context),
    [isCall ? msg('Tool input') : msg('Text'), size(node.state, node.bytes)],
    [msg('Result'), size(node.result_state, node.result_bytes)],
    [msg('Stream'), streamName(locale, stream)],
    [msg('Talk'), talk >= 0 && talkLabel(locale, conversation, talk)],
  ]);
  const identifiers = facts([
    [msg('Step'), html`<span class="with-copy">${code(node.id)}${copyButton(locale, node.id)}</span>`],
    [msg('Kind'), code(node.kind)],
    [msg('Parent'), code(node.parent)],
    [msg('Stream'), code(node.stream)],
    [msg('Flags'), code(node.flags?.join(', '))],
  ]);
  const attributes = facts(Object.entries(node.attrs ?? {}).map(([name, value]) => [name, code(valueToText(value))]));
  const usage = conversation.is(step, StepFlag.synthetic)
    ? note(msg('No model was called. The client wrote the reply.'))
    : isModelCall && callUsageView(context);
  return html`${isModelCall ? usage : nothing} ${happening}
  ${isModelCall || node.kind === 'history.change' ? section(msg('History'), facts(historyFacts(context))) : nothing}
  ${section(msg('Identifiers'), identifiers)} ${section(msg('Attributes'), attributes)}`;
}
