// A conversation or an excerpt as Markdown: messages as quotes, and all other steps folded.
import { TimeSlice } from '../../async/scheduler.js';
import { formatBytes, formatInstant } from '../../text/format.js';
import { ENGLISH, str, type Locale } from '../../text/locale.js';
import { indentJson } from '../content/json-indent.js';
import { oneLine } from '../content/plain-line.js';
import { stepName, stepSummary } from '../content/step-summary.js';
import { asTerminalLeft } from '../content/terminal.js';
import { readToolInput } from '../content/tool-input.js';
import { inWords, unwrapResult, unwrapText } from '../content/wrappers.js';
import type { Conversation } from '../model/conversation.js';
import type { ConversationNode } from '../model/document-types.js';
import { readingOrder } from '../model/reading-order.js';
import { isClipped, isToolCall, kindName, streamName } from '../model/vocabulary.js';
import type { Excerpt } from './excerpt.js';
import { labelOf, titleOf } from './names.js';
import { escapeHtml, escapeText, fenced, indented, safeMarkdown } from './safe-markdown.js';
import { describeExcerpt } from './wording.js';

export interface MarkdownOptions {
  locale?: Locale;
  zone?: string;
}

interface Context extends MarkdownOptions {
  conversation: Conversation;
  locale: Locale;
}

/** These have nothing to read. */
const SKIPPED_KINDS = ['llm.call', 'turn.duration', 'history.change', 'agent.launch_ack'];
const SUMMARY_LENGTH = 100;

function clippedNote({ locale }: Context, preview: string | undefined, bytes?: number): string {
  if (!isClipped(preview, bytes)) return '';
  const size = bytes && formatBytes(locale, bytes);
  return `*${size ? locale.msg(str`Only the start of ${size} is shown.`) : locale.msg('Only the start is shown.')}*`;
}

/** Undefined for a step that neither a person nor the model said. */
function speakerOf({ conversation, locale }: Context, step: number, { kind, flags }: ConversationNode) {
  if (flags?.includes('injected') || flags?.includes('synthetic')) return undefined;
  const { role } = conversation.streams[conversation.steps.stream[step]];
  if (kind === 'message.external') return role === 'main' ? locale.msg('User') : locale.msg('Input');
  if (kind !== 'message.assistant' && kind !== 'agent.output') return undefined;
  return role === 'child' ? locale.msg('Subagent') : locale.msg('Agent');
}

function inputBlocks({ name, text = '' }: ConversationNode): string[] {
  const input = readToolInput(name, text);
  if (!input) return [fenced(text)];
  const lines = input.fields.map((field) => `${field.name}:${field.text.includes('\n') ? '\n' : ' '}${field.text}`);
  const diffs = input.hunks.map((hunk) => fenced(hunk.lines.join('\n'), 'diff'));
  return lines.length > 0 ? [fenced(lines.join('\n')), ...diffs] : diffs;
}

function foldedStep(context: Context, step: number, node: ConversationNode): string[] {
  const { conversation, locale } = context;
  const { text, result, kind } = node;
  const output = result && asTerminalLeft(inWords(locale, unwrapResult(result)));
  const gist = [...stepSummary(conversation, step, locale)];
  const title = [
    `<b>${escapeHtml(stepName(locale, conversation, step))}</b>`,
    gist.length > 0 &&
      `<code>${escapeHtml(gist.slice(0, SUMMARY_LENGTH).join(''))}${gist.length > SUMMARY_LENGTH ? '…' : ''}</code>`,
    node.failed && `(${locale.msg('Failed')})`,
  ];
  return [
    `<details><summary>${title.filter(Boolean).join(' ')}</summary>`,
    ...(!text ? [] : isToolCall(kind) ? inputBlocks(node) : [fenced(inWords(locale, unwrapText(kind, text)))]),
    clippedNote(context, text, node.bytes),
    ...(output ? [`**${locale.msg('Result')}**`, fenced(indentJson(output) ?? output)] : []),
    clippedNote(context, result, node.result_bytes),
    '</details>',
  ];
}

function stepBlocks(context: Context, step: number): string[] {
  const { conversation, locale, zone } = context;
  const node = conversation.node(step);
  if (!node.text && !isToolCall(node.kind)) {
    return node.kind === 'thinking' ? [] : [`*${escapeText(oneLine(kindName(locale, node.kind)))}*`];
  }
  const speaker = speakerOf(context, step, node);
  if (!speaker) return foldedStep(context, step, node);
  return [
    `**${speaker}**${node.at ? ` · ${formatInstant(locale, node.at, zone, 'second')}` : ''}`,
    indented(safeMarkdown(inWords(locale, unwrapText(node.kind, node.text!))), '> '),
    clippedNote(context, node.text, node.bytes),
  ];
}

/** A subagent's answer usually repeats its last message. */
const repeats = (conversation: Conversation, step: number, previous: number) =>
  previous >= 0 &&
  conversation.kindOf(step) === 'agent.output' &&
  conversation.textOf(step) === conversation.textOf(previous);

/** The text that Copy as Markdown gives. Without an excerpt it is the whole conversation. */
export async function conversationMarkdown(
  conversation: Conversation,
  excerpt?: Excerpt,
  { locale = ENGLISH, zone }: MarkdownOptions = {},
): Promise<string> {
  const title = oneLine(titleOf(conversation, excerpt));
  const fromMs = conversation.hasTimes && (excerpt?.range?.fromMs ?? conversation.summary?.from);
  const facts = [describeExcerpt(locale, conversation, excerpt), fromMs && formatInstant(locale, fromMs, zone, 'full')];
  const caption = facts.filter(Boolean).join(' · ');
  const blocks = [title && `### ${escapeText(title)}`, caption && `*${caption}*`];
  const slice = new TimeSlice();
  let [previous, shownStream] = [-1, 0];
  for (const step of readingOrder(conversation)) {
    if (excerpt?.has(step) === false || SKIPPED_KINDS.includes(conversation.kindOf(step))) continue;
    const stream = conversation.steps.stream[step];
    if (stream !== shownStream) {
      const named = { ...conversation.streams[stream], label: labelOf(conversation, stream, excerpt) };
      blocks.push(`#### ${escapeText(oneLine(streamName(locale, named)))}`);
    }
    if (stream !== shownStream || !repeats(conversation, step, previous)) {
      blocks.push(...stepBlocks({ conversation, locale, zone }, step));
    }
    [previous, shownStream] = [step, stream];
    if (slice.over) await slice.next();
  }
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
