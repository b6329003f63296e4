import { html } from 'lit';
import { fileSourceOf } from '../../src/conversation/files/file-loader.js';
import { callUsage, modelOf, type CallFacts } from '../../src/conversation/ledger/ledger.js';
import { readCall } from '../../src/conversation/ledger/read-calls.js';
import { fileTask } from '../shared/conversation/content/file-task.js';
import { note } from '../shared/conversation/content/note.js';
import type { StepContext } from './context.js';
import { code, facts, usageView } from './parts.js';

/** A model call's tokens and model. Until the conversation has its ledger, only this call's file is read for them. */
export function callUsageView({ locale, shown, conversation, step, node }: StepContext) {
  const draw = ({ model, usage }: CallFacts) =>
    html`${usageView(locale, usage ?? undefined)}
    ${usage?.out === null ? note(locale.msg('This call never reported finishing, so only its input is known.')) : ''}
    ${facts([[locale.msg('Model'), code(model || undefined)]])}`;
  const known = { model: modelOf(conversation, step), usage: callUsage(conversation, step) };
  if (known.model || !shown.fetchFiles) return draw(known);
  return fileTask<CallFacts>({
    locale,
    source: fileSourceOf(shown),
    key: `${node.id} ${!!node.usage}`,
    run: (loader) => readCall(loader, conversation, step),
    draw,
    meanwhile: draw(known),
  });
}
