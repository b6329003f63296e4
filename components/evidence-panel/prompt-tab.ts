import { html, nothing } from 'lit';
import { asString, type JsonObject } from '../../src/conversation/content/json-value.js';
import { toFields } from '../../src/conversation/content/tool-input.js';
import { fileSourceOf } from '../../src/conversation/files/file-loader.js';
import type { CallComparison } from '../../src/conversation/prompts/call-changes.js';
import { bodyPosition, loadCallBodies, type LoadedBody } from '../../src/conversation/prompts/call-prompts.js';
import { earlierCalls } from '../../src/conversation/prompts/earlier-calls.js';
import { markBody } from '../../src/conversation/prompts/marks.js';
import { withoutKeys } from '../../src/conversation/prompts/messages.js';
import type { PromptRequest, PromptResponse, ToolDefinition } from '../../src/conversation/prompts/shapes.js';
import { formatBytes } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { WidgetError } from '../../src/widget-error.js';
import { callComparison } from '../shared/conversation/content/call-comparison.js';
import { copyButton } from '../shared/conversation/content/copy-button.js';
import { fileTask } from '../shared/conversation/content/file-task.js';
import { note, problem } from '../shared/conversation/content/note.js';
import { textView } from '../shared/conversation/content/text-view.js';
import { fieldsView } from '../shared/conversation/content/tool-input-view.js';
import { copiesNote, verifiedMark } from '../shared/conversation/content/verified.js';
import { saveBlob } from '../shared/ui/download.js';
import { DOWNLOAD, icon } from '../shared/ui/icons.js';
import type { StepContext } from './context.js';
import { historyFacts } from './details-tab.js';
import { code, disclosure, facts, longList, section, stepLink, stepLinkById, summaryLine } from './parts.js';
import { blocksView, changedMessagesView, messageSummary, messagesView, valueView } from './prompt-blocks.js';

function objectDisclosure({ highlight }: StepContext, name: string, object: JsonObject, remark?: string) {
  const keys = Object.keys(object);
  if (keys.length === 0) return nothing;
  return disclosure(summaryLine(name, remark ?? keys.join(', ')), () => fieldsView(toFields(object), { highlight }));
}

function toolView(context: StepContext, { name, withheld, definition }: ToolDefinition) {
  const { locale, highlight } = context;
  const description = asString(definition.description) ?? '';
  return disclosure(summaryLine(name, withheld ? locale.msg('Withheld') : description), () =>
    withheld
      ? note(locale.msg('Withheld by the operator of this OAP.'))
      : html`${textView(description, { highlight, prose: true })}
        ${valueView(context, withoutKeys(definition, 'name', ...(description ? ['description'] : [])))}`,
  );
}

function requestView(context: StepContext, request: PromptRequest) {
  const { locale, conversation, node } = context;
  const { msg } = locale;
  const { system, tools, messages, settings } = request;
  const earlier = conversation.indexOf(asString(node.attrs?.history_from) ?? '');
  const marked = () => markBody(request, node, earlier < 0 ? undefined : conversation.node(earlier));
  const toolsLine = summaryLine(
    msg(str`Tools (${locale.number(tools.length)})`),
    tools.map(({ name }) => name).join(', '),
  );
  return html`${request.continuesThread ? note(msg('This request continues a thread. It holds only the new messages, and the provider holds the rest.')) : nothing}
    ${request.shape === 'langchain' ? note(msg('This is what LangChain gave its model object, not what went to the provider. It has no tool definitions.')) : nothing}
    <div>
      ${objectDisclosure(context, msg('Settings'), settings, asString(settings.model))}
      ${system.length > 0 ? disclosure(summaryLine(msg('System prompt'), messageSummary(system)), () => blocksView(context, system)) : nothing}
      ${tools.length > 0 ? disclosure(toolsLine, () => html`<div>${longList(locale, tools, (tool) => toolView(context, tool))}</div>`) : nothing}
      ${disclosure(summaryLine(msg(str`Messages (${locale.number(messages.length)})`)), () => messagesView(context, marked()), true)}
    </div>`;
}

function responseView(context: StepContext, { blocks, model, stopReason, usage }: PromptResponse) {
  const { msg } = context.locale;
  return html`${blocksView(context, blocks)}
  ${facts([
    [msg('Model'), code(model)],
    [msg('Stop reason'), code(stopReason)],
  ])}
  ${objectDisclosure(context, msg('Usage, as the provider reported it'), usage, '')}`;
}

function rawBodyView({ locale, highlight }: StepContext, { text, toBlob, role, sha256 }: LoadedBody) {
  const save = () => saveBlob(toBlob(), `${role ?? ''} ${sha256.slice(0, 12)}`, 'json');
  return html`<div class="toolbar">
      ${copyButton(locale, text)}
      <button type="button" class="quiet" @click=${save}>${icon(DOWNLOAD)}${locale.msg('Save')}</button>
    </div>
    ${facts([['SHA-256', code(sha256)]])} ${textView(text, { highlight })}`;
}

function bodyView(context: StepContext, title: string, body: LoadedBody | WidgetError | undefined) {
  const { locale } = context;
  const isBuilt = body && !(body instanceof WidgetError);
  let content: unknown = note(locale.msg('This body was not captured.'));
  if (isBuilt) {
    const { prompt, masked, hasCopies } = body;
    content = html`${hasCopies ? copiesNote(locale) : nothing}
    ${masked ? note(locale.msg('The operator of this OAP withholds part of this body. The digest is that of the masked body.')) : nothing}
    ${prompt.kind === 'request' ? requestView(context, prompt) : nothing}
    ${prompt.kind === 'response' ? responseView(context, prompt) : nothing}
    ${disclosure(summaryLine(locale.msg('Raw body')), () => rawBodyView(context, body), prompt.kind === 'unknown')}`;
  } else if (body) content = (body.code === 'body-withheld' ? note : problem)(body.describe(locale));
  return html`<div class="card" role="group" aria-label=${title}>
    <div class="card-head">
      <span class="caption">
        <strong>${title}</strong>
        ${isBuilt ? html`<span class="muted">${formatBytes(locale, body.sizeBytes)}</span>${verifiedMark(locale, body)}` : nothing}
      </span>
    </div>
    <div class="card-body stack">${content}</div>
  </div>`;
}

/** The step in which the sender counts what this call kept, changed, dropped and added. */
function historyChangeOf({ conversation, step, node }: StepContext) {
  if (node.attrs?.history !== 'changed') return undefined;
  return conversation
    .stepsOf(conversation.steps.stream[step])
    .filter((other) => conversation.kindOf(other) === 'history.change')
    .map((other) => conversation.node(other))
    .find(({ attrs }) => attrs?.to_call === node.id);
}

/** What changed since the previous call: our comparison of the stored prompts, then the sender's own finding. */
function changesView(context: StepContext) {
  const { locale, conversation, shown, step, node } = context;
  const counts = withoutKeys(historyChangeOf(context)?.attrs ?? {}, 'to_call');
  const verdict = facts(historyFacts({ ...context, node: { ...node, attrs: { ...counts, ...node.attrs } } }));
  const earlier = bodyPosition(node, 'request') && shown.fetchFiles ? earlierCalls(conversation, step, node) : [];
  if (verdict === nothing && earlier.length === 0) return nothing;
  const footer = ({ previous: { id }, messages }: CallComparison) => [
    messages ? changedMessagesView(context, messages) : nothing,
    id === node.attrs?.history_from ? nothing : facts([[locale.msg('Compared with'), stepLinkById(context, id)]]),
  ];
  const comparison = () =>
    callComparison({ locale, source: fileSourceOf(shown), conversation, previous: earlier, call: node, footer });
  return disclosure(
    summaryLine(locale.msg('What changed since the previous call')),
    () => html`${earlier.length > 0 ? comparison() : nothing}${verdict}`,
  );
}

function noPromptView(context: StepContext) {
  const { locale, conversation, step, node } = context;
  if (node.kind === 'llm.call') {
    const sentence = conversation.summary?.provider_bodies
      ? locale.msg('The request and response of this call were not captured.')
      : locale.msg('No prompts were captured in this conversation. The collector stores them only when it is set to.');
    return html`${note(sentence)}${changesView(context)}`;
  }
  const parent = conversation.steps.parent[step];
  const hasCall = parent >= 0 && conversation.kindOf(parent) === 'llm.call';
  return html`${note(locale.msg('Only a model call has a prompt.'))}
  ${hasCall ? section(locale.msg('The call that produced this step'), stepLink(context, parent)) : nothing}`;
}

export function promptTab(context: StepContext) {
  const { locale, shown, node } = context;
  if (!node.provider_bodies?.length) return noPromptView(context);
  return html`${changesView(context)}
  ${fileTask({
    locale,
    source: fileSourceOf(shown),
    key: JSON.stringify(node.provider_bodies),
    run: (loader) => loadCallBodies(loader, node),
    draw: ({ request, response }) =>
      html`${bodyView(context, locale.msg('Request'), request)}${bodyView(context, locale.msg('Response'), response)}`,
  })}`;
}
