import type { InputName } from './names.js';
import type { InputNode } from './node.js';

/** Inputs that only make sense together, and so change on the same element. */
const LINKED: InputName[][] = [
  ['from', 'to'],
  ['conversation', 'src', 'conversationInstance'],
];

/** Where a pick lands: the nearest element that sets the input, else the nearest scope, else the widget itself. */
export function holderOf(node: InputNode, name: InputName): InputNode {
  const names = LINKED.find((names) => names.includes(name)) ?? [name];
  return node.chain().find(({ own }) => names.some((name) => own.has(name))) ?? node.scope() ?? node;
}
