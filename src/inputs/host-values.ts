// What the host sets wins over what the reader picked before.
import { isSelectionName, type InputName } from './names.js';
import type { InputNode } from './node.js';
import { Subjects } from './subjects.js';

/** The picks that a host's value replaces, beside that of its own input. */
const ALSO_REPLACES: Partial<Record<InputName, InputName>> = { from: 'to', to: 'from', src: 'conversation' };
const SOURCE_NAMES: InputName[] = ['conversation', 'src'];
const SUBJECT_NAMES: InputName[] = ['endpoint', 'service', ...SOURCE_NAMES];

/** `node`, and all below it that would inherit its value but for the reader's picks. */
function reachedFrom(node: InputNode, name: InputName): InputNode[] {
  const shields = SOURCE_NAMES.includes(name) ? SOURCE_NAMES : [name];
  const heirs = [...node.children].filter((child) => !shields.some((name) => child.hasHostValue(name)));
  return [node, ...heirs.flatMap((child) => reachedFrom(child, name))];
}

/** Takes a value from the host; undefined goes back to inheriting. */
export function setByHost(node: InputNode, name: InputName, value: string | undefined): void {
  const subjects = SUBJECT_NAMES.includes(name) ? new Subjects(node) : undefined;
  // A host that only hands a pick back, as frameworks do, changes nothing.
  if (!isSelectionName(name) && (value ?? '') !== node.get(name)) {
    for (const heir of reachedFrom(node, name)) {
      heir.dropPick(name);
      heir.dropPick(ALSO_REPLACES[name] ?? name);
    }
  }
  node.setHostValue(name, value);
  if (isSelectionName(name)) for (const each of node.subtree()) each.followHost?.(node, name);
  subjects?.dropPicksOfOldAgents();
  subjects?.dropOldSelections();
  for (const each of new Set([...(subjects?.touched ?? []), node])) each.changed();
}
