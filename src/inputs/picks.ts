// Where the reader's choices land, and what they clear.
import { holderOf } from './holder.js';
import { isSelectionName, type InputName, type InputValues } from './names.js';
import type { InputNode } from './node.js';

const CLEARED_BY: Partial<Record<InputName, InputName[]>> = {
  service: ['instance', 'tool', 'conversation', 'conversationInstance', 'step'],
  conversation: ['src', 'conversationInstance', 'step'],
};

const entries = (values: InputValues) => Object.entries(values) as [InputName, string][];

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
    if (node.share) node.share(name, value);
    else holderOf(node, name).set(name, value);
  }
}

function forgetStep(node: InputNode): void {
  node.own.delete('step');
  if (node.membership) node.membership.standsApart = false;
  if (node.role !== 'view' && node.lookUp('step')) node.own.set('step', { value: '' });
}
