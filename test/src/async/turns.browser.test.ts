import { expect } from '@open-wc/testing';
import { ownTurn, sharedTurn } from '../../../src/async/turns.js';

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

it('gives a turn to twelve that ask together, and a new one to whoever asks after it', async () => {
  const turns = Array.from({ length: 30 }, sharedTurn);
  const sizes = [...new Set(turns)].map((turn) => turns.filter((other) => other === turn).length);
  expect(sizes).to.deep.equal([12, 12, 6]);
  await Promise.all(turns);
  expect(turns).not.to.include(sharedTurn());
});
