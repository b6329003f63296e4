import { html, nothing } from 'lit';
import type { ExecutionRecord, ValueDigest } from '../../src/conversation/model/document-types.js';
import type { EvidenceEntry } from '../../src/conversation/evidence/evidence.js';
import { formatBytes, formatDuration } from '../../src/text/format.js';
import { note } from '../shared/conversation/content/note.js';
import { outcomeName } from '../shared/conversation/content/wording.js';
import type { StepContext } from './context.js';
import { badge, code, facts, longList, moreMayFollow, recordTime } from './parts.js';

function executionView(context: StepContext, entry: EvidenceEntry, record: ExecutionRecord) {
  const { locale, node } = context;
  const { msg } = locale;
  const { server, outcome, duration_ms: durationMs } = record;
  const sized = (value?: ValueDigest) =>
    value &&
    html`${formatBytes(locale, value.bytes)}
      <span class="muted">${code(value.sha256 && `sha256:${value.sha256.slice(0, 12)}…`)}</span>`;
  const duration =
    durationMs === undefined
      ? msg('Not reported')
      : html`${formatDuration(locale, durationMs)} <span class="muted">${msg('(waiting included)')}</span>`;
  return html`<div class="card">
    <div class="card-head">
      <span class="caption">
        <strong><bdi>${server?.name ?? record.protocol}</bdi></strong>
        ${badge(outcomeName(locale, outcome), outcome === 'returned' ? 'plain' : outcome === 'failed' ? 'danger' : 'warning')}
      </span>
      <button type="button" class="quiet" @click=${() => context.showEvidence(entry)}>${msg('Show the record')}</button>
    </div>
    <div class="card-body">
      ${facts([
        [msg('Tool'), code(record.tool_name ?? node.name)],
        [msg('Duration'), duration],
        [msg('Ended'), recordTime(context, record.time)],
        [msg('Arguments'), sized(record.arguments)],
        [msg('Result'), sized(record.result)],
        [msg('Server configured in'), code(server?.source)],
        [msg('Working folder'), code(record.cwd)],
        [msg('Observed by'), code([record.observed_by, record.boundary].filter(Boolean).join(', '))],
      ])}
    </div>
  </div>`;
}

export function executionTab(context: StepContext) {
  const { locale, conversation, node, evidence } = context;
  const entries = evidence.filter((entry) => entry.role === 'execution');
  const why = node.attrs?.mcp_server
    ? locale.msg('No execution was recorded for this call. The runtime may have refused it, or no hook was watching.')
    : locale.msg('This step has no execution record. Only calls to MCP servers have one.');
  return html`${longList(locale, entries, (entry) => executionView(context, entry, entry.record))}
  ${entries.length === 0 && conversation.complete ? note(why) : nothing} ${moreMayFollow(context)}`;
}
