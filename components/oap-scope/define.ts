import { register } from '../shared/register.js';
import { OapScope } from './oap-scope.js';

register('oap-scope', OapScope);

export { setFetch } from '../shared/inputs-element.js';
export { OapScope };
