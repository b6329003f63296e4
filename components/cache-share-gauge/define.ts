import { register } from '../shared/register.js';
import { CacheShareGauge } from './cache-share-gauge.js';

register('cache-share-gauge', CacheShareGauge);

export { setFetch } from '../shared/inputs-element.js';
export { CacheShareGauge };
