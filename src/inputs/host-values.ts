// What the host sets wins over what the reader picked before.
import { isSelectionName, type InputName } from './names.js';
import type { InputNode } from './node.js';
import { SubjectChange } from './subjects.js';

/** When the host sets the input on the left, a pick of the one on the right is dropped too. */
const ALSO_REPLACES: Partial<Record<InputName, InputName>> = {
  from: 'to',
  to: 'from',
  src: 'conversation',
  conversation: 'src',
};
const SOURCE_NAMES: InputName[] = ['conversation', 'src'];
const SUBJECT_NAMES: InputName[] = ['endpoint', 'service', ...SOURCE_NAMES];

/** `node`, and all below it that have no value of their own from the host. */
function nodesInheriting(node: InputNode, name: InputName): InputNode[] {
  const overridingNames = SOURCE_NAMES.includes(name) ? SOURCE_NAMES : [name];
  const heirs = [...node.children].filter((child) => !overridingNames.some((name) => child.hasHostValue(name)));
  return [node, ...heirs.flatMap((child) => nodesInheriting(child, name))];
}

/** Takes a value from the host; undefined goes back to inheriting. */
export function setByHost(node: InputNode, name: InputName, value: string | undefined): void {
  const subjectChange = SUBJECT_NAMES.includes(name) ? new SubjectChange(node) : undefined;
  // Frameworks often write a picked value back to the element. That must not drop any picks.
  if (!isSelectionName(name) && (value ?? '') !== node.get(name)) {
    for (const heir of nodesInheriting(node, name)) {
      heir.dropPick(name);
      heir.dropPick(ALSO_REPLACES[name] ?? name);
    }
  }
  node.setHostValue(name, value);
  if (isSelectionName(name)) for (const each of node.subtree()) each.followHost?.(node, name);
  subjectChange?.dropPicksOfOldAgents();
  subjectChange?.dropOldSelections();
  for (const each of new Set([...(subjectChange?.touched ?? []), node])) each.changed();
}
