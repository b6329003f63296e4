import { register } from '../shared/base/register.js';
import { CacheShareGauge } from './cache-share-gauge.js';

register('cache-share-gauge', CacheShareGauge);

export { setFetch } from '../shared/base/inputs-element.js';
export { CacheShareGauge };
