import { register } from '../shared/base/register.js';
import { EvidencePanel } from './evidence-panel.js';

register('evidence-panel', EvidencePanel);

export { setFetch } from '../shared/base/inputs-element.js';
export { EvidencePanel };

declare global {
  interface HTMLElementTagNameMap {
    'evidence-panel': EvidencePanel;
  }
}
