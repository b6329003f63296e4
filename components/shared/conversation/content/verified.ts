import { html } from 'lit';
import type { Locale } from '../../../../src/text/locale.js';
import { note } from './note.js';
import { CHECK, icon } from '../../ui/icons.js';

export const verifiedMark = (locale: Locale) =>
  html`<span class="verified">${icon(CHECK)}${locale.msg('Digest checked')}</span>`;

export const copiesNote = (locale: Locale) =>
  note(locale.msg('Different files were stored under this file’s number. This comes from the first of them.'));
