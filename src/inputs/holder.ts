import type { InputName } from './names.js';
import type { InputNode } from './node.js';

/** Inputs that only make sense together, and so change on the same element. */
const LINKED: InputName[][] = [
  ['from', 'to'],
  ['conversation', 'src', 'conversationInstance'],
];

/**
 * The node that stores a pick made at `node`: the nearest one that sets the input, else the scope, else `node` itself.
 */
export function holderOf(node: InputNode, name: InputName): InputNode {
  const names = LINKED.find((names) => names.includes(name)) ?? [name];
  return node.chain().find(({ own }) => names.some((name) => own.has(name))) ?? node.scope() ?? node;
}
