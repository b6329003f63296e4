// Views of one conversation, under one scope or under none, share a step, a search and a filter.
import { SELECTION_NAMES, type SelectionName } from './names.js';
import { InputNode, type Selection } from './node.js';

const follows = (view: InputNode, name: SelectionName) => name !== 'step' || !view.membership?.standsApart;

/** Puts a view in the selection that fits its place and conversation, or takes it out when it left the page. */
function updateMembership(view: InputNode): void {
  const before = view.membership?.selection;
  const wasMember = before?.members.has(view) ?? false;
  const home = view.parent && (view.scope() ?? view.chain().at(-1));
  const conversationKey = view.conversationKey();
  if (wasMember && before?.home === home && before?.conversationKey === conversationKey) return;
  if (before?.members.delete(view) && before.members.size === 0) before.home.selections.delete(before.conversationKey);
  if (!home) return;

  if (before && before === home.selections.get(conversationKey)) {
    // Back with the others: what they chose while it was away overtakes its own values.
    for (const name of SELECTION_NAMES) {
      if (follows(view, name) && view.own.get(name)?.value !== before[name]) view.dropSelection(name);
    }
    before.members.add(view);
    return;
  }

  const kept = before?.conversationKey === conversationKey ? before : undefined;
  const startOf = (name: SelectionName) => view.lookUp(name) || (kept && follows(view, name) ? kept[name] : '');
  const start = { step: startOf('step'), search: startOf('search'), only: startOf('only') };
  const selection = home.selections.get(conversationKey) ?? {
    conversationKey,
    home,
    members: new Set(),
    step: '',
    search: '',
    only: '',
  };
  const stopsInheritedStep = view.own.get('step')?.value === '' && !!view.parent?.lookUp('step');
  const startsElsewhere = !!view.lookUp('step') && !!selection.step && start.step !== selection.step;
  const standsApart = !!view.membership?.standsApart || (!wasMember && (startsElsewhere || stopsInheritedStep));

  view.membership = { selection, standsApart };
  home.selections.set(conversationKey, selection);
  selection.members.add(view);
  for (const name of SELECTION_NAMES) {
    if (start[name] && !selection[name] && follows(view, name)) share(view, name, start[name]);
  }
}

/** Gives `view`, and all that share with it, a new value. `picker` is given when the reader chose it. */
function share(view: InputNode, name: SelectionName, value: string, picker?: InputNode): void {
  const selection = view.membership?.selection;
  if (!selection || !follows(view, name)) {
    view.holdSelection(name, value, picker ? view.conversationKey() : '', picker);
    view.onChange();
    return;
  }
  if (selection[name] === value) return;
  selection[name] = value;
  for (const member of selection.members) {
    if (!follows(member, name)) continue;
    // A value that was overtaken must not come back when the view is moved or shows another conversation.
    if (member.own.get(name)?.value !== value) member.dropSelection(name);
    reflectUpwards(member, selection, name, picker);
    member.onChange();
  }
}

/** Lets the scope, and any layout on the way, report the selection and hand it to later views. */
function reflectUpwards(view: InputNode, selection: Selection, name: SelectionName, picker?: InputNode): void {
  const { conversationKey, home } = selection;
  const chain = view.chain();
  for (const node of chain.slice(1, chain.indexOf(home) + 1)) {
    const showsAnother = (node.conversationKey() || conversationKey) !== conversationKey;
    if (node.role === 'page' || showsAnother || node.lookUp(name) === selection[name]) continue;
    node.holdSelection(name, selection[name], conversationKey, picker);
    node.onChange();
  }
}

/** Takes a value that the host set on `source`, which is the view or lies above it, if it reaches this far. */
function followHost(view: InputNode, source: InputNode, name: SelectionName): void {
  if (!follows(view, name)) return;
  if (source === view) return view.membership && share(view, name, view.own.get(name)?.value ?? '');
  const conversationKey = source.conversationKey();
  const chain = view.chain();
  const isShielded = chain
    .slice(1, chain.indexOf(source))
    .some(({ own }) => own.has(name) && own.get(name)?.onlyFor === undefined);
  const showsAnother = name === 'step' && !!conversationKey && view.conversationKey() !== conversationKey;
  if (!isShielded && !showsAnother) share(view, name, source.lookUp(name));
}

/** The inputs of a widget that shows a conversation. */
export class ViewNode extends InputNode {
  override updateMembership(): void {
    updateMembership(this);
  }

  override followHost(source: InputNode, name: SelectionName): void {
    followHost(this, source, name);
  }

  override sharePick(name: SelectionName, value: string): void {
    share(this, name, value, this);
  }
}
