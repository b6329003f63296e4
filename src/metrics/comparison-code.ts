// What turns two periods into a comparison and words. A chart that has a comparison has loaded this.
export { describeComparison, describeNoComparison } from './describe-comparison.js';
export { withComparison } from './with-comparison.js';
