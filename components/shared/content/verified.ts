import { html } from 'lit';
import type { Locale } from '../../../src/locale.js';
import { note } from './note.js';
import { CHECK, icon } from '../icons.js';

export const verifiedMark = (locale: Locale) =>
  html`<span class="verified">${icon(CHECK)}${locale.msg('Digest checked')}</span>`;

export const copiesNote = (locale: Locale) =>
  note(locale.msg('Different files were stored under this file’s number. This comes from the first of them.'));
