import { expect } from '@open-wc/testing';
import { queueHeavyWork, queueLightWork } from '../../../src/async/scheduler.js';

it('lets a timer that comes due during one heavy job run before the next', async () => {
  const order = [];
  const work = async (name) => {
    await queueHeavyWork();
    order.push(name);
    setTimeout(() => order.push(`timer in ${name}`), 2);
    for (const endMs = performance.now() + 10; performance.now() < endMs;);
  };
  await Promise.all(['a', 'b', 'c'].map(work));
  expect(order).to.deep.equal(['a', 'timer in a', 'b', 'timer in b', 'c']);
});

it('runs light jobs in batches of twelve, and starts a new batch for a job that comes later', async () => {
  const starts = Array.from({ length: 30 }, queueLightWork);
  const sizes = [...new Set(starts)].map((start) => starts.filter((other) => other === start).length);
  expect(sizes).to.deep.equal([12, 12, 6]);
  await Promise.all(starts);
  expect(starts).not.to.include(queueLightWork());
});
