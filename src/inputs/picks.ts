// Where the reader's choices land, and what they clear.
import { isSelectionName, type InputName, type InputValues } from './names.js';
import type { InputNode } from './node.js';
import { share } from './selection.js';

/** Inputs that only make sense together, and so change on the same element. */
const LINKED: InputName[][] = [
  ['from', 'to'],
  ['conversation', 'src', 'conversationInstance'],
];

const CLEARED_BY: Partial<Record<InputName, InputName[]>> = {
  service: ['instance', 'tool', 'conversation', 'conversationInstance', 'step'],
  conversation: ['src', 'conversationInstance', 'step'],
};

const entries = (values: InputValues) => Object.entries(values) as [InputName, string][];

/** The nearest element that sets the input, else the nearest scope, else the widget itself. */
function holderOf(node: InputNode, name: InputName): InputNode {
  const names = LINKED.find((names) => names.includes(name)) ?? [name];
  return node.chain().find(({ own }) => names.some((name) => own.has(name))) ?? node.scope() ?? node;
}

/** All the inputs that a pick would change: those picked, and those it clears. */
export function changesOf(node: InputNode, picked: InputValues): InputValues {
  const changed = entries(picked).filter(([name, value]) => node.get(name) !== value);
  const cleared = changed.flatMap(([name]) => CLEARED_BY[name] ?? []).filter((name) => node.get(name));
  return changed.length > 0 ? { ...Object.fromEntries(cleared.map((name) => [name, ''])), ...picked } : {};
}

export function applyPick(node: InputNode, changes: InputValues): void {
  const keysBefore = new Map(
    node
      .chain()
      .at(-1)
      ?.subtree()
      .map((each) => [each, each.conversationKey()]),
  );
  const settings = entries(changes)
    .filter(([name]) => !isSelectionName(name))
    .map(([name, value]) => ({ holder: holderOf(node, name), name, value }));
  for (const { holder, name, value } of settings) {
    holder.own.set(name, { value });
    if (name === 'from' || name === 'to') holder.rangeBeforeDrag = undefined;
  }
  for (const { holder, name, value } of settings) {
    // If the host later names another conversation, this sender must not be asked for it.
    if (name === 'conversationInstance') holder.own.set(name, { value, onlyFor: holder.conversationKey() });
  }
  for (const [each, keyBefore] of keysBefore) {
    if (each.conversationKey() !== keyBefore) forgetStep(each);
  }
  for (const holder of new Set(settings.map(({ holder }) => holder))) holder.changed();

  for (const [name, value] of entries(changes)) {
    if (!isSelectionName(name) || node.get(name) === value) continue;
    if (node.role === 'view') share(node, name, value);
    else holderOf(node, name).set(name, value);
  }
}

function forgetStep(node: InputNode): void {
  node.own.delete('step');
  if (node.membership) node.membership.standsApart = false;
  if (node.role !== 'view' && node.lookUp('step')) node.own.set('step', { value: '' });
}

/** Sets a dragged range, and remembers the one before the first drag. */
export function zoomTo(node: InputNode, fromMs: number, toMs: number): void {
  const holder = holderOf(node, 'from');
  const before = holder.rangeBeforeDrag ?? { from: holder.own.get('from'), to: holder.own.get('to') };
  holder.own.set('from', { value: new Date(fromMs).toISOString() }).set('to', { value: new Date(toMs).toISOString() });
  holder.rangeBeforeDrag = before;
  holder.changed();
}

/** The `from` and `to` that `zoomBack` would bring back, or undefined when the range was not dragged. */
export function rangeBeforeZoom(node: InputNode): { from: string; to: string } | undefined {
  const { rangeBeforeDrag, parent } = holderOf(node, 'from');
  const before = (name: 'from' | 'to') => rangeBeforeDrag?.[name]?.value ?? parent?.get(name) ?? '';
  return rangeBeforeDrag && { from: before('from'), to: before('to') };
}

export function zoomBack(node: InputNode): void {
  const holder = holderOf(node, 'from');
  const before = holder.rangeBeforeDrag;
  if (before) for (const name of ['from', 'to'] as const) holder.set(name, before[name]?.value);
}
