// A pick belongs to the OAP, agent or conversation that it was made for: its subject. When an element changes to
// another subject, the picks for the old one are dropped.
import { SELECTION_NAMES, type InputName } from './names.js';
import type { InputNode, Setting } from './node.js';
import { normalizeEndpoint } from './parse.js';

const PICKS_OF_AN_AGENT: InputName[] = ['instance', 'tool', 'conversation', 'src', 'conversationInstance'];

const endpointOf = (node: InputNode) => normalizeEndpoint(node.lookUp('endpoint'));
const agentOf = (node: InputNode) => `${endpointOf(node)} ${node.lookUp('service')}`;
const conversationOf = (node: InputNode) => node.conversationKey();

/**
 * Create it before changing an input: it records the subjects of `node` and of the elements that share picks with it.
 * Call its methods after the change.
 */
export class SubjectChange {
  /** The nodes that lost a pick. */
  readonly touched = new Set<InputNode>();
  readonly #withNewEndpoint: () => InputNode[];
  readonly #withNewAgent: () => InputNode[];
  readonly #withNewConversation: () => InputNode[];

  constructor(node: InputNode) {
    const nodes = (node.chain().findLast(({ role }) => role !== 'page') ?? node).subtree();
    const watch = (subjectOf: (node: InputNode) => unknown) => {
      const before = nodes.map(subjectOf);
      return () => nodes.filter((each, index) => subjectOf(each) !== before[index]);
    };
    this.#withNewEndpoint = watch(endpointOf);
    this.#withNewAgent = watch(agentOf);
    this.#withNewConversation = watch(conversationOf);
  }

  dropPicksOfOldAgents(mayDrop: (pick: Setting) => boolean = () => true): void {
    for (const node of this.#withNewEndpoint()) this.#drop(node, ['service'], mayDrop);
    for (const node of this.#withNewAgent()) this.#drop(node, PICKS_OF_AN_AGENT, mayDrop);
  }

  /** Drops the selections of the nodes whose conversation has changed, and returns those nodes. */
  dropOldSelections(): InputNode[] {
    const nodes = this.#withNewConversation();
    for (const node of nodes)
      for (const name of SELECTION_NAMES) if (node.own.get(name)?.forConversation) node.dropSelection(name);
    return nodes;
  }

  /** Drops the picks that `node` stores, and those that were made in it but are stored by an ancestor. */
  #drop(node: InputNode, names: InputName[], mayDrop: (pick: Setting) => boolean): void {
    for (const holder of node.chain()) {
      for (const name of names) {
        const pick = holder.own.get(name);
        if (!pick?.pickerId || (holder !== node && pick.pickerId !== node.id) || !mayDrop(pick)) continue;
        holder.dropPick(name);
        this.touched.add(holder);
      }
    }
  }
}
