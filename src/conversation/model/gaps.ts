// The words for what a conversation lacks.
import type { Locale } from '../../text/locale.js';
import type { Conversation } from './conversation.js';

/** What OAP holds back, a line for each kind, such as "System prompts: 3". An unknown kind is shown as written. */
export function withheldLines(locale: Locale, { summary }: Conversation): string[] {
  const { msg } = locale;
  const names = new Map([
    ['system_prompt', msg('System prompts')],
    ['tool_schemas', msg('Tool definitions')],
    ['provider_bodies', msg('Request bodies')],
  ]);
  return Object.entries(summary?.withheld ?? {}).map(
    ([kind, count]) => `${names.get(kind) ?? kind}: ${locale.number(count)}`,
  );
}

/** What an unresolved reference of this kind was looking for. An unknown kind is shown as it came. */
export function unresolvedName({ msg }: Locale, kind: string): string {
  const names = new Map([
    ['tool_result', msg('A tool’s result')],
    ['tool_use', msg('The request for a result')],
    ['child_stream', msg('The stream of an announced subagent')],
    ['notified_child', msg('The stream of a finished subagent')],
    ['spawn_call', msg('The call that started a subagent')],
    ['spawn_of_child', msg('What started a stream')],
    ['epoch_continuation', msg('The record that a reset resumes from')],
  ]);
  return names.get(kind) ?? kind;
}
