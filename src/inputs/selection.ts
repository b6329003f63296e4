// Views of the same conversation share a selected step, an excerpt, a search and a filter, if they are in the same
// scope or in none.
import { isPlaceName, PLACE_NAMES, SELECTION_NAMES, type SelectionName } from './names.js';
import { InputNode, type SharedSelection } from './node.js';

const isShared = (view: InputNode, name: SelectionName) => !view.membership?.unshared.includes(name);
const valuesOf = (valueOf: (name: SelectionName) => string) =>
  Object.fromEntries(SELECTION_NAMES.map((name) => [name, valueOf(name)])) as Record<SelectionName, string>;

/** Puts a view in the selection that fits its place and conversation, or takes it out when it left the page. */
function updateMembership(view: ViewNode): void {
  const before = view.membership?.selection;
  const wasMember = before?.members.has(view) ?? false;
  const home = view.parent && (view.scope() ?? view.chain().at(-1));
  const conversationKey = view.conversationKey();
  if (wasMember && before?.home === home && before?.conversationKey === conversationKey) return;
  if (before?.members.delete(view) && before.members.size === 0) before.home.selections.delete(before.conversationKey);
  if (!home) return;

  if (before && before === home.selections.get(conversationKey)) {
    // The view is back in the page. What the others chose while it was away replaces its own values.
    for (const name of SELECTION_NAMES) {
      if (isShared(view, name) && view.own.get(name)?.value !== before[name]) view.dropSelection(name);
    }
    before.members.add(view);
    return;
  }

  const previous = before?.conversationKey === conversationKey ? before : undefined;
  const initialValueOf = (name: SelectionName) =>
    view.lookUp(name) || (previous && isShared(view, name) ? previous[name] : '');
  const initial = valuesOf(initialValueOf);
  const selection = home.selections.get(conversationKey) ?? {
    conversationKey,
    home,
    members: new Set(),
    ...valuesOf(() => ''),
  };
  const startsApart = (...names: SelectionName[]) => {
    const stopsInheriting = names.some((name) => view.own.get(name)?.value === '' && view.parent?.lookUp(name));
    const bothAreSet = names.some((name) => view.lookUp(name)) && names.some((name) => selection[name]);
    return !wasMember && (stopsInheriting || (bothAreSet && names.some((name) => initial[name] !== selection[name])));
  };
  let unshared = view.membership?.unshared ?? [];
  // Two quotes from one conversation each keep their own steps.
  if (view.standsAlone) unshared = SELECTION_NAMES;
  else if (startsApart('since', 'until')) unshared = PLACE_NAMES;
  else if (unshared.length === 0 && startsApart('step')) unshared = ['step'];

  view.membership = { selection, unshared };
  home.selections.set(conversationKey, selection);
  selection.members.add(view);
  for (const name of SELECTION_NAMES) {
    if (initial[name] && !selection[name] && isShared(view, name)) share(view, name, initial[name]);
  }
}

/** Gives `view`, and all that share with it, a new value. `picker` is given when the reader chose it. */
function share(view: InputNode, name: SelectionName, value: string, picker?: InputNode): void {
  const selection = view.membership?.selection;
  if (!selection || !isShared(view, name)) {
    view.holdSelection(name, value, picker ? view.conversationKey() : '', picker);
    view.onChange();
    return;
  }
  if (selection[name] === value) return;
  selection[name] = value;
  for (const member of selection.members) {
    if (!isShared(member, name)) continue;
    // Drops the view's own older value, or it would come back when the view is moved or changes conversation.
    if (member.own.get(name)?.value !== value) member.dropSelection(name);
    reflectUpwards(member, selection, name, picker);
    member.onChange();
  }
}

/**
 * Copies a selected value to the scope and any layout in between, so that they report it and later views inherit it.
 */
function reflectUpwards(view: InputNode, selection: SharedSelection, name: SelectionName, picker?: InputNode): void {
  const { conversationKey, home } = selection;
  const chain = view.chain();
  for (const node of chain.slice(1, chain.indexOf(home) + 1)) {
    const showsAnother = (node.conversationKey() || conversationKey) !== conversationKey;
    if (node.role === 'page' || showsAnother || node.lookUp(name) === selection[name]) continue;
    node.holdSelection(name, selection[name], conversationKey, picker);
    node.onChange();
  }
}

/**
 * Applies a value that the host set on `source`, the view or one of its ancestors, unless a nearer node overrides it.
 */
function followHost(view: InputNode, source: InputNode, name: SelectionName): void {
  if (!isShared(view, name)) return;
  if (source === view) return view.membership && share(view, name, view.own.get(name)?.value ?? '');
  const conversationKey = source.conversationKey();
  const chain = view.chain();
  const isOverridden = chain
    .slice(1, chain.indexOf(source))
    .some(({ own }) => own.has(name) && own.get(name)?.forConversation === undefined);
  const showsAnother = isPlaceName(name) && !!conversationKey && view.conversationKey() !== conversationKey;
  if (!isOverridden && !showsAnother) share(view, name, source.lookUp(name));
}

/** The inputs of a widget that shows a conversation. */
export class ViewNode extends InputNode {
  /** Set it before the view enters the page, and it shares nothing with the other views. */
  standsAlone = false;

  override updateMembership(): void {
    updateMembership(this);
  }

  override followHost(source: InputNode, name: SelectionName): void {
    followHost(this, source, name);
  }

  override returnToStep(): void {
    for (const other of this.membership?.selection.members ?? []) {
      if (other === this || !isShared(this, 'step') || !isShared(other, 'step')) continue;
      other.returnsToStep++;
      other.onChange();
    }
  }

  override sharePick(name: SelectionName, value: string): void {
    share(this, name, value, this);
  }
}
