import { register } from '../shared/register.js';
import { EvidencePanel } from './evidence-panel.js';

register('evidence-panel', EvidencePanel);

export { setFetch } from '../shared/inputs-element.js';
export { EvidencePanel };

declare global {
  interface HTMLElementTagNameMap {
    'evidence-panel': EvidencePanel;
  }
}
