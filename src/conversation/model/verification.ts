// The words for how far a conversation can be trusted, and for what it lacks.
import type { Locale } from '../../text/locale.js';
import type { Conversation } from './conversation.js';

export interface Verification {
  /** A state that is unknown or absent counts as `incomplete`. */
  level: 'verified' | 'incomplete' | 'mismatch';
  /** A word or two, for a badge. */
  name: string;
  explanation: string;
  /** For a view that has no badge: one short sentence, if something is missing from OAP or damaged there. */
  warning?: string;
}

function describeState({ msg }: Locale, state: string | undefined): Verification {
  switch (state) {
    case 'verified':
      return {
        level: state,
        name: msg('Verified'),
        explanation: msg('All rounds and files are present, and their digests match.'),
      };
    case 'incomplete':
      return {
        level: state,
        name: msg('Incomplete'),
        explanation: msg('Some rounds or files are missing. They may have expired, or not have arrived yet.'),
        warning: msg('Some of this conversation is missing from OAP.'),
      };
    case 'mismatch':
      return {
        level: state,
        name: msg('Digest mismatch'),
        explanation: msg('A digest is wrong or a round cannot be read. The rest is shown.'),
        warning: msg('Some of this conversation failed its digest check.'),
      };
    case 'excerpt':
      return {
        level: 'incomplete',
        name: msg('Not verified'),
        explanation: msg('This file is an excerpt, which no digest covers.'),
      };
    default:
      return {
        level: 'incomplete',
        name: msg('Not verified'),
        explanation: msg('The document does not say that it was verified.'),
      };
  }
}

export function verificationOf(locale: Locale, { summary, ended, complete }: Conversation): Verification {
  const stated = describeState(locale, summary?.state);
  if (complete || !ended) return stated;
  // The download broke off, so what the summary says of the whole does not hold for this part.
  return {
    ...describeState(locale, 'incomplete'),
    explanation: locale.msg('Only a part of the document arrived, so steps may be missing.'),
    warning: stated.warning,
  };
}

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
