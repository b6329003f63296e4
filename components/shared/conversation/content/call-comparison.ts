import { html, nothing } from 'lit';
import type { ConversationNode } from '../../../../src/conversation/model/document-types.js';
import type { Conversation } from '../../../../src/conversation/model/conversation.js';
import type { FileSource } from '../../../../src/conversation/files/file-loader.js';
import { type CallComparison, compareCalls } from '../../../../src/conversation/prompts/call-changes.js';
import type { Difference, RequestChanges } from '../../../../src/conversation/prompts/compare.js';
import { type Locale, str } from '../../../../src/text/locale.js';
import { diffView } from './diff-view.js';
import { fileTask } from './file-task.js';
import { note } from './note.js';

export interface CallComparisonOptions {
  locale: Locale;
  source: FileSource;
  /** Where the calls of a thread are looked for. */
  conversation: Conversation;
  /** The call to compare with; or candidates, nearest first, to pick the request's own predecessor from. */
  previous: ConversationNode | ConversationNode[];
  call: ConversationNode;
  /** Shown below the comparison, such as a link to the call that was compared with. */
  footer?: (comparison: CallComparison) => unknown;
}

function placeOf(locale: Locale, { section, index }: Pick<Difference, 'section' | 'index'>): string {
  const number = locale.number(index + 1);
  if (section === 'tools') return locale.msg(str`It first differs in tool definition ${number}.`);
  if (section === 'system') return locale.msg(str`It first differs in part ${number} of the system prompt.`);
  return locale.msg(str`It first differs in message ${number}.`);
}

/** Both sides from the start of the line in which they part, with the lines before it as context. */
function differenceLines({ shared, before, after }: Difference): string[] {
  const context = shared.split('\n');
  const start = context.pop()!;
  const side = (sign: string, rest: string) =>
    start + rest ? (start + rest).split('\n').map((line) => sign + line) : [];
  return [...context.map((line) => ` ${line}`), ...side('-', before), ...side('+', after)];
}

function factsOf(locale: Locale, { settings, tools, systemChanged, messages }: RequestChanges): string[] {
  const { msg } = locale;
  const [kept, replaced, added] = [messages.kept, messages.replaced, messages.added].map((n) => locale.number(n));
  return [
    settings.length > 0 && msg(str`Settings changed: ${settings.join(', ')}`),
    tools.added.length > 0 && msg(str`Tools added: ${tools.added.join(', ')}`),
    tools.removed.length > 0 && msg(str`Tools removed: ${tools.removed.join(', ')}`),
    tools.changed.length > 0 && msg(str`Tools redefined: ${tools.changed.join(', ')}`),
    tools.reordered && msg('The tools are in another order.'),
    systemChanged && msg('The system prompt changed.'),
    messages.replaced > 0
      ? msg(str`Messages: ${kept} kept. From there on, the previous request has ${replaced} and this one ${added}.`)
      : msg(str`Messages: ${kept} kept, ${added} added.`),
  ].filter((fact) => fact !== false);
}

function comparisonView(locale: Locale, { changes, masked, isSystemUnknown }: CallComparison) {
  if (!changes) {
    return note(
      locale.msg(
        'These calls cannot be compared: a part of their thread is missing, or a request has an unknown shape.',
      ),
    );
  }
  const { first, messages } = changes;
  const headline = first
    ? placeOf(locale, first)
    : messages.replaced > 0
      ? placeOf(locale, { section: 'messages', index: messages.kept })
      : isSystemUnknown
        ? locale.msg('It starts with all the previous messages, unchanged.')
        : locale.msg('It starts with everything in the previous prompt, unchanged.');
  return html`<div class="comparison">
    <p>
      <strong>${headline}</strong>
      ${first?.path ? html`<span class="content-code muted">${first.path}</span>` : nothing}
    </p>
    ${first ? diffView([{ lines: differenceLines(first) }]) : nothing}
    <ul>
      ${factsOf(locale, changes).map((fact) => html`<li>${fact}</li>`)}
    </ul>
    ${isSystemUnknown ? note(locale.msg('A request in this thread sent a system prompt of its own, so system prompts were not compared.')) : nothing}
    ${masked ? note(locale.msg('A change inside a withheld system prompt or tool definition cannot be seen.')) : nothing}
  </div>`;
}

/** What changed between the requests of two model calls, and where they first differ. It loads when it is rendered. */
export function callComparison({ locale, source, conversation, previous, call, footer }: CallComparisonOptions) {
  return fileTask({
    locale,
    source,
    key: JSON.stringify([call, previous].flat().map(({ id, provider_bodies }) => [id, provider_bodies])),
    run: (loader) => compareCalls(loader, previous, call, conversation),
    draw: (comparison) => html`${comparisonView(locale, comparison)}${footer?.(comparison)}`,
  });
}
