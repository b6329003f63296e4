import type { Fetch } from '../oap/http.js';
import { isSelectionName, type InputName, type SelectionName } from './names.js';
import { normalizeEndpoint } from './parse.js';
import type { Membership, Selection } from './selection.js';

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
}

/** One element's place in the tree of inputs. Members are public because two copies of the bundle can meet. */
export class InputNode {
  parent?: InputNode;
  readonly children = new Set<InputNode>();
  readonly own = new Map<InputName, Setting>();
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
  share?(name: SelectionName, value: string): void;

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
    const isSource = name === 'conversation' || name === 'src';
    const belongsToConversation = name === 'step' || name === 'conversationInstance';
    let hasOwnRange = false;
    for (const node of this.chain()) {
      let setting = node.own.get(name);
      if (name === 'from' || name === 'to') {
        // Half of a dragged range makes no sense with another element's other half.
        if (hasOwnRange && node.rangeBeforeDrag) setting = node.rangeBeforeDrag[name];
        hasOwnRange ||= node.own.has('from') || node.own.has('to');
      }
      // `conversation` and `src` are one input: the nearest element that sets either decides both.
      if (isSource && (node.own.has('conversation') || node.own.has('src'))) return setting?.value ?? '';
      if (!setting) continue;
      const madeFor = setting.onlyFor ?? (belongsToConversation ? node.conversationKey() : '');
      if (!madeFor || madeFor === (this.conversationKey() || madeFor)) return setting.value;
    }
    return '';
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

  /** Takes a value from the host; undefined goes back to inheriting. */
  set(name: InputName, value: string | undefined): void {
    if (value === undefined) this.own.delete(name);
    else this.own.set(name, { value });
    if (name === 'from' || name === 'to') this.rangeBeforeDrag = undefined;
    if (isSelectionName(name)) for (const node of this.subtree()) node.followHost?.(this, name);
    this.changed();
  }

  changed(): void {
    for (const node of this.subtree()) {
      node.updateMembership?.();
      node.onChange();
    }
  }
}
