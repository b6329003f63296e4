import { expect } from '@open-wc/testing';
import { ownTurn } from '../../src/turns.js';

it('lets a timer that comes due during one turn run before the next', async () => {
  const order = [];
  const work = async (name) => {
    await ownTurn();
    order.push(name);
    setTimeout(() => order.push(`timer in ${name}`), 2);
    for (const endMs = performance.now() + 10; performance.now() < endMs;);
  };
  await Promise.all(['a', 'b', 'c'].map(work));
  expect(order).to.deep.equal(['a', 'timer in a', 'b', 'timer in b', 'c']);
});
