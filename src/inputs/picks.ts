// Where the reader's choices land, and what they clear.
import { holderOf } from './holder.js';
import { setByHost } from './host-values.js';
import { isSelectionName, type InputName, type InputValues } from './names.js';
import type { InputNode } from './node.js';
import { Subjects } from './subjects.js';

const CLEARED_BY: Partial<Record<InputName, InputName[]>> = {
  service: ['instance', 'tool', 'conversation', 'conversationInstance', 'step'],
  conversation: ['src', 'conversationInstance', 'step'],
};

const entries = (values: InputValues) => Object.entries(values) as [InputName, string][];

/** All the inputs that a pick would change: those picked, and those it clears. */
export function changesOf(node: InputNode, picked: InputValues): InputValues {
  const changed = entries(picked).filter(([name, value]) => node.get(name) !== value);
  const cleared = changed.flatMap(([name]) => CLEARED_BY[name] ?? []).filter((name) => node.get(name));
  // The host's own search and filter are meant for every conversation.
  if (changed.some(([name]) => name in CLEARED_BY))
    cleared.push(...(['search', 'only'] as const).filter((name) => node.get(name) && node.nearest(name)?.pickedAt));
  return changed.length > 0 ? { ...Object.fromEntries(cleared.map((name) => [name, ''])), ...picked } : {};
}

export function applyPick(node: InputNode, changes: InputValues): void {
  const subjects = new Subjects(node);
  const settings = entries(changes)
    .filter(([name]) => !isSelectionName(name))
    .map(([name, value]) => ({ holder: holderOf(node, name), name, value }));
  if (changes.service !== undefined) {
    holderOf(node, 'service').setPick('service', changes.service, node);
    // An empty pick stays: it hides what the host set for an earlier agent.
    subjects.dropPicksOfOldAgents(({ value }) => value !== '');
  }
  for (const { holder, name, value } of settings) holder.setPick(name, value, node);
  for (const { holder, name, value } of settings) {
    // If the host later names another conversation, this sender must not be asked for it.
    if (name === 'conversationInstance') holder.setPick(name, value, node, holder.conversationKey());
  }
  subjects.dropOldSelections().forEach(forgetStep);
  for (const holder of new Set([...settings.map(({ holder }) => holder), ...subjects.touched])) holder.changed();

  for (const [name, value] of entries(changes)) {
    if (!isSelectionName(name) || node.get(name) === value) continue;
    if (node.sharePick) node.sharePick(name, value);
    else setByHost(holderOf(node, name), name, value);
  }
}

/** Also a step that the host set, since the host did not choose the new conversation. */
function forgetStep(node: InputNode): void {
  node.dropSelection('step');
  if (node.membership) node.membership.standsApart = false;
  if (node.role !== 'view' && node.lookUp('step')) node.setHostValue('step', '');
}
