import { register } from '../shared/base/register.js';
import { OapScope } from './oap-scope.js';

register('oap-scope', OapScope);

export { setFetch } from '../shared/base/inputs-element.js';
export { OapScope };
