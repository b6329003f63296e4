// The words for how far a conversation can be trusted.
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
