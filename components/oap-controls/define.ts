import { register } from '../shared/register.js';
import { OapControls } from './oap-controls.js';

register('oap-controls', OapControls);

export { setFetch } from '../shared/inputs-element.js';
export { OapControls };
