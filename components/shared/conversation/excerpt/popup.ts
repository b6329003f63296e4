import type { CSSResult } from 'lit';
import { openPopup as open } from '../../ui/popup.js';
import type { ViewHost } from '../conversation-view.js';

export function openPopup(host: ViewHost, opener: HTMLElement, role: 'dialog', styles: CSSResult): HTMLElement {
  const popup = open(host.element, opener, role, styles);
  popup.classList.add('excerpt-dialog');
  return popup;
}
