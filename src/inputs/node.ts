import type { Fetch } from '../oap/http.js';
import { isSelectionName, type InputName, type SelectionName } from './names.js';
import { normalizeEndpoint } from './parse.js';

/**
 * - `widget` reads inputs; `view` is a widget that shows a conversation, and so shares a selection.
 * - `scope` holds the picks of those below it; `layout` does so only when no scope encloses it.
 * - `page` is the root, for what has no scope.
 */
export type Role = 'widget' | 'view' | 'scope' | 'layout' | 'page';

export interface Setting {
  value: string;
  /** Set for a value that came from one conversation's views, and means nothing for another's. */
  onlyFor?: string;
  /** Set for a reader's pick: the `id` of the node where it was made. */
  pickedAt?: symbol;
  /** The host's value that a pick covers. */
  covered?: Setting;
}

export interface Selection extends Record<SelectionName, string> {
  conversationKey: string;
  /** The scope, or the page. */
  home: InputNode;
  members: Set<InputNode>;
}

export interface Membership {
  /** Kept while the view is out of the page, so that a move loses nothing. */
  selection: Selection;
  /** It started on another step than the others, and keeps its own. */
  standsApart: boolean;
}

const RANGE_NAMES = ['from', 'to'] as const;
const isRangeName = (name: InputName) => name === 'from' || name === 'to';
const hostPartOf = (setting?: Setting) => (setting?.pickedAt ? setting.covered : setting);

/**
 * One element's place in the tree of inputs. Two copies of the bundle can meet, so a node uses only the public members
 * of another. The methods that change a setting tell no one: call `changed` after the last.
 */
export class InputNode {
  parent?: InputNode;
  readonly children = new Set<InputNode>();
  readonly #own = new Map<InputName, Setting>();
  readonly own: ReadonlyMap<InputName, Readonly<Setting>> = this.#own;
  /** Names this node without keeping its element alive. */
  readonly id = Symbol();
  fetch?: Fetch;
  /** On the page: what `setFetch` gave, by endpoint. */
  readonly fetchByEndpoint = new Map<string, Fetch>();
  /** On a scope or the page: the selections of the views below it, by conversation. */
  readonly selections = new Map<string, Selection>();
  membership?: Membership;
  /** The range that a drag replaced here, for the way back. */
  rangeBeforeDrag?: Partial<Record<'from' | 'to', Setting>>;

  constructor(
    readonly role: Role,
    readonly element?: { isConnected: boolean; requestUpdate(): void },
  ) {}

  // Only a `ViewNode` has these, so that other widgets load none of their code.
  updateMembership?(): void;
  followHost?(source: InputNode, name: SelectionName): void;
  sharePick?(name: SelectionName, value: string): void;

  onChange(): void {
    this.element?.requestUpdate();
  }

  attach(parent: InputNode | undefined): void {
    // When markup is replaced, the new elements hear of it before the old ones do, and must not share with them.
    for (const sibling of parent?.children ?? []) if (!sibling.element?.isConnected) sibling.attach(undefined);
    this.parent?.children.delete(this);
    this.parent = parent;
    parent?.children.add(this);
    this.changed();
  }

  /** This node, then each one above it. */
  chain(): InputNode[] {
    return [this, ...(this.parent?.chain() ?? [])];
  }

  /** This node and all below it. */
  subtree(): InputNode[] {
    return [this, ...[...this.children].flatMap((child) => child.subtree())];
  }

  scope(): InputNode | undefined {
    const chain = this.chain();
    return chain.find(({ role }) => role === 'scope') ?? chain.findLast(({ role }) => role === 'layout');
  }

  /** The current value; empty when there is none. */
  get(name: InputName): string {
    const selection = this.membership?.selection;
    if (selection && isSelectionName(name) && !(name === 'step' && this.membership?.standsApart))
      return selection[name];
    return this.lookUp(name);
  }

  /** The nearest value that applies here, leaving the shared selection aside. */
  lookUp(name: InputName): string {
    return this.nearest(name)?.value ?? '';
  }

  /** The setting that `lookUp` reads. */
  nearest(name: InputName): Readonly<Setting> | undefined {
    const isSource = name === 'conversation' || name === 'src';
    const belongsToConversation = name === 'step' || name === 'conversationInstance';
    let hasOwnRange = false;
    for (const node of this.chain()) {
      let setting = node.own.get(name);
      if (isRangeName(name)) {
        // Half of a picked range makes no sense with another element's other half.
        if (hasOwnRange) setting = hostPartOf(setting);
        hasOwnRange ||= node.own.has('from') || node.own.has('to');
      }
      // `conversation` and `src` are one input: the nearest element that sets either decides both.
      if (isSource && (node.own.has('conversation') || node.own.has('src'))) return setting;
      if (!setting) continue;
      const madeFor = setting.onlyFor ?? (belongsToConversation ? node.conversationKey() : '');
      if (!madeFor) return setting;
      const shown = this.conversationKey();
      // A view with no conversation must not carry the last one's selection over to the next.
      if (shown ? shown === madeFor : this.role !== 'view' || !setting.onlyFor) return setting;
    }
    return undefined;
  }

  /** Equal for all nodes that show the same conversation; empty for none. */
  conversationKey(): string {
    const [conversation, src] = [this.lookUp('conversation'), this.lookUp('src').trim()];
    return src ? `src ${src}` : conversation && `${normalizeEndpoint(this.lookUp('endpoint'))} ${conversation}`;
  }

  /** The host's fetch for `endpoint`. One that was set where another endpoint is in force is never used. */
  fetchFor(endpoint: string): Fetch | undefined {
    for (const node of this.chain()) {
      const fetch =
        node.fetch && normalizeEndpoint(node.lookUp('endpoint')) === endpoint
          ? node.fetch
          : node.fetchByEndpoint.get(endpoint);
      if (fetch) return fetch;
    }
    return undefined;
  }

  /** Whether the host set this input here, even if a pick covers it now. */
  hasHostValue(name: InputName): boolean {
    return !!hostPartOf(this.#own.get(name));
  }

  /** Replaces any pick. Undefined goes back to inheriting. */
  setHostValue(name: InputName, value: string | undefined): void {
    this.#put(name, value === undefined ? undefined : { value });
  }

  /** Covers the host's value with what the reader picked at `picker`. */
  setPick(name: InputName, value: string, picker: InputNode, onlyFor?: string): void {
    this.#put(name, { value, onlyFor, pickedAt: picker.id, covered: hostPartOf(this.#own.get(name)) });
  }

  /** Uncovers the host's value, or goes back to inheriting. */
  dropPick(name: InputName): void {
    const setting = this.#own.get(name);
    if (setting?.pickedAt) this.#put(name, setting.covered);
  }

  /** Holds part of one conversation's selection. The value that it overtakes never comes back. */
  holdSelection(name: SelectionName, value: string, onlyFor: string, picker?: InputNode): void {
    this.#put(name, { value, onlyFor, pickedAt: picker?.id });
  }

  dropSelection(name: SelectionName): void {
    this.#put(name, undefined);
  }

  /** Picks a range, and remembers the one before the first drag. */
  dragTo(range: Record<'from' | 'to', string>, picker: InputNode): void {
    const before = this.rangeBeforeDrag ?? { from: this.#own.get('from'), to: this.#own.get('to') };
    for (const name of RANGE_NAMES) this.setPick(name, range[name], picker);
    this.rangeBeforeDrag = before;
  }

  undoDrag(): void {
    const before = this.rangeBeforeDrag;
    if (before) for (const name of RANGE_NAMES) this.#put(name, before[name]);
  }

  #put(name: InputName, setting: Setting | undefined): void {
    if (setting) this.#own.set(name, setting);
    else this.#own.delete(name);
    if (isRangeName(name)) this.rangeBeforeDrag = undefined;
  }

  changed(): void {
    for (const node of this.subtree()) {
      node.updateMembership?.();
      node.onChange();
    }
  }
}
