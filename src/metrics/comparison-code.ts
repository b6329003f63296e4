// What only `compare` needs. A chart that has a comparison has loaded this.
export { describeComparison, describeNoComparison } from './describe-comparison.js';
export { loadComparedFrames } from './periods.js';
export { withComparison } from './with-comparison.js';
