// Applies what the reader picks in a widget, and clears the inputs that the pick makes meaningless.
import { holderOf } from './holder.js';
import { setByHost } from './host-values.js';
import { isSelectionName, PLACE_NAMES, type InputName, type InputValues } from './names.js';
import type { InputNode } from './node.js';
import { SubjectChange } from './subjects.js';

const CLEARED_BY: Partial<Record<InputName, InputName[]>> = {
  service: ['instance', 'tool', 'conversation', 'conversationInstance', ...PLACE_NAMES],
  conversation: ['src', 'conversationInstance', ...PLACE_NAMES],
};

const entries = (values: InputValues) => Object.entries(values) as [InputName, string][];

/** All the inputs that a pick would change: those picked, and those it clears. */
export function changesOf(node: InputNode, picked: InputValues): InputValues {
  const changed = entries(picked).filter(([name, value]) => node.get(name) !== value);
  const cleared = changed.flatMap(([name]) => CLEARED_BY[name] ?? []).filter((name) => node.get(name));
  // A search or filter that the reader picked ends with the conversation. One that the host set stays.
  if (changed.some(([name]) => name in CLEARED_BY))
    cleared.push(...(['search', 'only'] as const).filter((name) => node.get(name) && node.nearest(name)?.pickerId));
  return changed.length > 0 ? { ...Object.fromEntries(cleared.map((name) => [name, ''])), ...picked } : {};
}

export function applyPick(node: InputNode, changes: InputValues): void {
  const subjectChange = new SubjectChange(node);
  const settings = entries(changes)
    .filter(([name]) => !isSelectionName(name))
    .map(([name, value]) => ({ holder: holderOf(node, name), name, value }));
  if (changes.service !== undefined) {
    holderOf(node, 'service').setPick('service', changes.service, node);
    // A pick of the empty value stays, since it hides what the host set for an earlier agent.
    subjectChange.dropPicksOfOldAgents(({ value }) => value !== '');
  }
  for (const { holder, name, value } of settings) holder.setPick(name, value, node);
  for (const { holder, name, value } of settings) {
    // Ties the sender to this conversation, so that it is not used if the host later sets another.
    if (name === 'conversationInstance') holder.setPick(name, value, node, holder.conversationKey());
  }
  subjectChange.dropOldSelections().forEach(forgetPlaces);
  for (const holder of new Set([...settings.map(({ holder }) => holder), ...subjectChange.touched])) holder.changed();

  for (const [name, value] of entries(changes)) {
    if (!isSelectionName(name) || node.get(name) === value) continue;
    if (node.sharePick) node.sharePick(name, value);
    else setByHost(holderOf(node, name), name, value);
  }
}

/** Clears the step and the excerpt after the reader picked another conversation, even if the host set them. */
function forgetPlaces(node: InputNode): void {
  if (node.membership) node.membership.unshared = [];
  for (const name of PLACE_NAMES) {
    node.dropSelection(name);
    if (node.role !== 'view' && node.lookUp(name)) node.setHostValue(name, '');
  }
}
