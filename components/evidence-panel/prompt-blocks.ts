// The messages of a rebuilt request or response.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { withoutTags } from '../../src/conversation/content/command-tags.js';
import { asObject, isObject } from '../../src/conversation/content/json-value.js';
import { valueToText } from '../../src/conversation/content/json-text.js';
import { plainLine } from '../../src/conversation/content/plain-line.js';
import { toToolInput } from '../../src/conversation/content/tool-input.js';
import { toolLabel } from '../../src/conversation/content/tools.js';
import { pictureIn } from '../../src/conversation/content/wrappers.js';
import type { MarkedMessage } from '../../src/conversation/prompts/marks.js';
import type { Block } from '../../src/conversation/prompts/messages.js';
import { str } from '../../src/text/locale.js';
import { pictureView } from '../shared/conversation/content/picture-view.js';
import { outputView, textView } from '../shared/conversation/content/text-view.js';
import { parsedInputView } from '../shared/conversation/content/tool-input-view.js';
import type { PanelContext } from './context.js';
import { badge, code, disclosure, foldedGroups, longList, summaryLine } from './parts.js';

const SUMMARY_LENGTH = 160;
const LATEST_MESSAGES = 8;

export const valueView = ({ highlight }: PanelContext, value: unknown) =>
  guard([value, highlight], () => textView(valueToText(value), { highlight }));

function labelled(label: string, extra: unknown, content: unknown) {
  return html`<div class="block">
    <div class="caption muted"><bdi>${label}</bdi>${extra}</div>
    ${content}
  </div>`;
}

function blockView(context: PanelContext, block: Block, isOutput: boolean): unknown {
  const { locale, highlight } = context;
  const { msg } = locale;
  switch (block.type) {
    case 'text': {
      const words = withoutTags(block.text);
      const text = isOutput ? outputView(words, { highlight }) : textView(words, { highlight, prose: true });
      if (!block.origin) return text;
      return labelled(block.origin === 'billing' ? msg('Billing line') : msg('Inserted by the runtime'), nothing, text);
    }
    case 'thinking':
      return labelled(msg('Thinking'), nothing, textView(block.text, { highlight, prose: true }));
    case 'tool-use': {
      const { name = '', id, input } = block;
      const fields = isObject(input)
        ? guard([input, highlight, locale], () => parsedInputView(locale, toToolInput(name, input), { highlight }))
        : valueView(context, input);
      return labelled(msg(str`Tool call: ${toolLabel(name)}`), code(id), fields);
    }
    case 'tool-result': {
      const failure = block.failed ? badge(msg('Failed'), 'danger') : nothing;
      return labelled(msg('Tool result'), html`${failure}${code(block.id)}`, blocksView(context, block.blocks, true));
    }
    case 'other': {
      const picture = pictureIn(asObject(block.value));
      if (picture) return disclosure(summaryLine(msg('Picture')), () => pictureView(locale, picture));
      return disclosure(summaryLine(block.name ?? 'JSON'), () => valueView(context, block.value));
    }
  }
}

/** @param isOutput They are a tool's output, not prose. */
export function blocksView(context: PanelContext, blocks: Block[], isOutput = false): unknown {
  return longList(context.locale, blocks, (block) => blockView(context, block, isOutput));
}

/** The start of what was said, passing over what the runtime inserted. */
export function messageSummary(blocks: Block[]): string {
  const own = blocks.filter((block) => block.type !== 'thinking' && !('origin' in block));
  const block = own.at(0) ?? blocks.at(0);
  if (!block) return '';
  if (block.type === 'tool-result') return messageSummary(block.blocks);
  return plainLine(('text' in block ? withoutTags(block.text) : toolLabel(block.name ?? '')).slice(0, SUMMARY_LENGTH));
}

function messageView(context: PanelContext, { message: { role, blocks }, place, mark }: MarkedMessage, isOpen = false) {
  const { locale } = context;
  const { msg } = locale;
  const names = { kept: msg('Kept'), changed: msg('Changed'), added: msg('Added'), dropped: msg('Dropped') };
  return disclosure(
    html`<span class="muted number">${locale.number(place + 1)}</span>
      ${mark ? html`<span class="badge ${mark}">${names[mark]}</span>` : nothing}
      ${summaryLine(role, messageSummary(blocks))}`,
    () => blocksView(context, blocks),
    isOpen,
  );
}

/** The latest messages are what the call was about, so earlier ones start folded away. */
export function messagesView(context: PanelContext, messages: MarkedMessage[]) {
  const draw = (message: MarkedMessage) => messageView(context, message, message === messages.at(-1));
  const latestStart = messages.length > 2 * LATEST_MESSAGES ? messages.length - LATEST_MESSAGES : 0;
  return html`<div>
    ${foldedGroups(context.locale, messages, draw, 0, latestStart)} ${messages.slice(latestStart).map(draw)}
  </div>`;
}

/** What a call has that the previous one had not, and what it lost. The messages that it kept are folded away. */
export function changedMessagesView(context: PanelContext, messages: MarkedMessage[]) {
  const { locale } = context;
  const list = (some: MarkedMessage[]) => longList(locale, some, (message) => messageView(context, message));
  const kept = messages.filter(({ mark }) => mark === 'kept');
  const keptLine = summaryLine(locale.msg(str`Kept messages (${locale.number(kept.length)})`));
  return html`<div class="changed-messages">
    ${kept.length > 0 ? disclosure(keptLine, () => html`<div>${list(kept)}</div>`) : nothing}
    ${list(messages.filter(({ mark }) => mark !== 'kept'))}
  </div>`;
}
