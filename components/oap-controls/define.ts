import { register } from '../shared/base/register.js';
import { OapControls } from './oap-controls.js';

register('oap-controls', OapControls);

export { setFetch } from '../shared/base/inputs-element.js';
export { OapControls };
