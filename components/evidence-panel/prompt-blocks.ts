// The messages of a rebuilt request or response.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { withoutTags } from '../../src/conversation/content/command-tags.js';
import { asObject, isObject, valueToText } from '../../src/conversation/content/json-value.js';
import { plainLine } from '../../src/conversation/content/plain-line.js';
import { toToolInput } from '../../src/conversation/content/tool-input.js';
import { toolLabel } from '../../src/conversation/content/tools.js';
import { pictureIn } from '../../src/conversation/content/wrappers.js';
import type { Block, Message } from '../../src/conversation/prompts/messages.js';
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

/** The latest messages are what the call was about, so earlier ones start folded away. */
export function messagesView(context: PanelContext, messages: Message[]) {
  const { locale } = context;
  const messageView = ({ role, blocks }: Message, index: number) =>
    disclosure(
      html`<span class="muted number">${locale.number(index + 1)}</span>${summaryLine(role, messageSummary(blocks))}`,
      () => blocksView(context, blocks),
      index === messages.length - 1,
    );
  const latestStart = messages.length > 2 * LATEST_MESSAGES ? messages.length - LATEST_MESSAGES : 0;
  return html`<div>
    ${foldedGroups(locale, messages, messageView, 0, latestStart)}
    ${messages.slice(latestStart).map((message, index) => messageView(message, latestStart + index))}
  </div>`;
}
