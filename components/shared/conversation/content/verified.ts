import { html } from 'lit';
import type { Locale } from '../../../../src/text/locale.js';
import { MASK } from '../../../../src/text/masking/mask.js';
import { note } from './note.js';
import { CHECK, icon } from '../../ui/icons.js';

/** Says who compared a text with its stored digest. Once masked, the text no longer matches that digest. */
export function verifiedMark({ msg }: Locale, { text, maskedByGateway }: { text: string; maskedByGateway: boolean }) {
  let words = text.includes(MASK) ? msg('Digest checked before masking') : msg('Digest checked');
  if (maskedByGateway) words = msg('Digest checked by the gateway before masking');
  return html`<span class="verified">${icon(CHECK)}${words}</span>`;
}

export const copiesNote = (locale: Locale) =>
  note(locale.msg('Different files were stored under this file’s number. This comes from the first of them.'));
