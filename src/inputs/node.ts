// Inputs, such as `service` or `from`, are inherited through a tree that mirrors how the elements are nested. A value
// comes from the host (an attribute or property) or is a pick: something that the reader chose in a widget. A pick
// covers the host's value until the host sets a new one.
import type { Fetch } from '../oap/http.js';
import { isPlaceName, isSelectionName, type InputName, type SelectionName } from './names.js';
import { normalizeEndpoint } from './parse.js';

/**
 * - `widget` reads inputs; `view` is a widget that shows a conversation, and so shares a selection.
 * - `scope` holds the picks of those below it; `layout` does so only when no scope encloses it.
 * - `page` is the root, for what has no scope.
 */
export type Role = 'widget' | 'view' | 'scope' | 'layout' | 'page';

export interface Setting {
  value: string;
  /** The key of the one conversation that this value applies to, if it is tied to one, as a selected step is. */
  forConversation?: string;
  /** Set only on a pick: the `id` of the node where the reader made it. */
  pickerId?: symbol;
  /** The host's value that a pick covers. */
  hostSetting?: Setting;
}

/** The step, excerpt, search and filter that all views of one conversation in one scope have in common. */
export interface SharedSelection extends Record<SelectionName, string> {
  conversationKey: string;
  /** The node that keeps this selection: the views' scope, or the page if they have none. */
  home: InputNode;
  members: Set<InputNode>;
}

/** How a view takes part in a shared selection. */
export interface Membership {
  /** Kept while the view is out of the page, so that a move loses nothing. */
  selection: SharedSelection;
  /** What the view keeps to itself, because it started on another step or excerpt than the others. */
  unshared: readonly SelectionName[];
}

/** The `oap-controls` that a scope has on screen. */
export interface ScopeControls {
  readonly inputs: InputNode;
  /** The failure that they report for all widgets, in English. */
  readonly failureMessage?: string;
  /** A widget under them started or ended a load. */
  loadChanged(): void;
}

const RANGE_NAMES = ['from', 'to'] as const;
const isRangeName = (name: InputName) => name === 'from' || name === 'to';
const hostSettingOf = (setting?: Setting) => (setting?.pickerId ? setting.hostSetting : setting);

/**
 * One element's place in the tree of inputs. A page can load two copies of the bundle, so a node uses only the public
 * members of other nodes. The methods that change a setting notify no one: call `changed` after the last of them.
 */
export class InputNode {
  parent?: InputNode;
  readonly children = new Set<InputNode>();
  readonly #own = new Map<InputName, Setting>();
  /** What is set on this node itself, without what it inherits. */
  readonly own: ReadonlyMap<InputName, Readonly<Setting>> = this.#own;
  /** Identifies this node in a pick, without keeping its element in memory. */
  readonly id = Symbol();
  fetch?: Fetch;
  /** On the page: what `setFetch` gave, by endpoint. */
  readonly fetchByEndpoint = new Map<string, Fetch>();
  /** On a scope or the page: the selections of the views below it, by conversation. */
  readonly selections = new Map<string, SharedSelection>();
  controls?: ScopeControls;
  membership?: Membership;
  /** On a view: how often the reader has picked the selected step again, in another view. */
  returnsToStep = 0;
  /** The range from before the reader dragged on a chart, so that the zoom can be undone. */
  rangeBeforeDrag?: Partial<Record<'from' | 'to', Setting>>;

  constructor(
    readonly role: Role,
    readonly element?: { isConnected: boolean; requestUpdate(): void },
  ) {}

  // Only a `ViewNode` has these: see `selection.ts`.
  updateMembership?(): void;
  followHost?(source: InputNode, name: SelectionName): void;
  sharePick?(name: SelectionName, value: string): void;
  returnToStep?(): void;

  onChange(): void {
    this.element?.requestUpdate();
  }

  attach(parent: InputNode | undefined): void {
    // When a host replaces its HTML, the new elements connect before the old ones are told that they were removed.
    // Detach the old ones now, so that the new ones do not join their selection.
    for (const sibling of parent?.children ?? []) if (!sibling.element?.isConnected) sibling.attach(undefined);
    this.parent?.children.delete(this);
    this.parent = parent;
    parent?.children.add(this);
    this.changed();
  }

  /** This node, then each one above it. */
  chain(): InputNode[] {
    const nodes: InputNode[] = [this];
    for (let above = this.parent; above; above = above.parent) nodes.push(above);
    return nodes;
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
    if (selection && isSelectionName(name) && !this.membership?.unshared.includes(name)) return selection[name];
    return this.lookUp(name);
  }

  /** The value set here or inherited from above, ignoring the shared selection. */
  lookUp(name: InputName): string {
    return this.nearest(name)?.value ?? '';
  }

  /** The setting that `lookUp` reads. */
  nearest(name: InputName): Readonly<Setting> | undefined {
    const isSource = name === 'conversation' || name === 'src';
    const belongsToConversation = isPlaceName(name) || name === 'conversationInstance';
    let hasOwnRange = false;
    let hasOwnExcerpt = false;
    for (const node of this.chain()) {
      let setting = node.own.get(name);
      if (isRangeName(name)) {
        // A nearer element sets one end of the range, so the other end must not come from a range picked further up.
        if (hasOwnRange) setting = hostSettingOf(setting);
        hasOwnRange ||= node.own.has('from') || node.own.has('to');
      }
      if (name === 'since' || name === 'until') {
        // Likewise, the other end of an excerpt must not come from what another view shares.
        if (hasOwnExcerpt && setting?.forConversation) continue;
        hasOwnExcerpt ||= node.own.has('since') || node.own.has('until');
      }
      // `conversation` and `src` are one input: the nearest element that sets either decides both.
      if (isSource && (node.own.has('conversation') || node.own.has('src'))) return setting;
      if (!setting) continue;
      const settingConversation = setting.forConversation ?? (belongsToConversation ? node.conversationKey() : '');
      if (!settingConversation) return setting;
      const shownConversation = this.conversationKey();
      // A view with no conversation must not carry the last one's selection over to the next.
      if (
        shownConversation ? shownConversation === settingConversation : this.role !== 'view' || !setting.forConversation
      )
        return setting;
    }
    return undefined;
  }

  /** Equal for all nodes that show the same conversation; empty for none. */
  conversationKey(): string {
    const [conversation, src] = [this.lookUp('conversation'), this.lookUp('src').trim()];
    return src ? `src ${src}` : conversation && `${normalizeEndpoint(this.lookUp('endpoint'))} ${conversation}`;
  }

  /**
   * The host's fetch for `endpoint`. A fetch may add credentials, so one that was set for another endpoint is never
   * used.
   */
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
    return !!hostSettingOf(this.#own.get(name));
  }

  /** Replaces any pick. Undefined goes back to inheriting. */
  setHostValue(name: InputName, value: string | undefined): void {
    this.#put(name, value === undefined ? undefined : { value });
  }

  /** Covers the host's value with what the reader picked at `picker`. */
  setPick(name: InputName, value: string, picker: InputNode, forConversation?: string): void {
    this.#put(name, { value, forConversation, pickerId: picker.id, hostSetting: hostSettingOf(this.#own.get(name)) });
  }

  /** Uncovers the host's value, or goes back to inheriting. */
  dropPick(name: InputName): void {
    const setting = this.#own.get(name);
    if (setting?.pickerId) this.#put(name, setting.hostSetting);
  }

  /**
   * Sets a part of the selection for one conversation. Unlike with `setPick`, the value that it replaces is gone.
   */
  holdSelection(name: SelectionName, value: string, forConversation: string, picker?: InputNode): void {
    this.#put(name, { value, forConversation, pickerId: picker?.id });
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

  /** Tells this node and all below it that their inputs may have changed. */
  changed(): void {
    for (const node of this.subtree()) {
      node.updateMembership?.();
      node.onChange();
    }
  }
}
