import type { InputName } from '../../../src/inputs/names.js';
import type { InputNode } from '../../../src/inputs/node.js';
import { normalizeEndpoint } from '../../../src/inputs/parse.js';

const SUBJECT_NAMES: InputName[] = ['service', 'instance', 'tool'];

/** Tells when a widget turns to another OAP, agent, runtime or tool, so that it can drop the reader's filters. */
export class SubjectWatch {
  #key?: string;

  /** Whether the endpoint, a name in `reads` or one of the widget's `own` values differs from the last call. */
  hasChanged(inputs: InputNode, reads: readonly InputName[], ...own: unknown[]): boolean {
    const before = this.#key;
    const values = SUBJECT_NAMES.map((name) => reads.includes(name) && inputs.get(name));
    this.#key = JSON.stringify([normalizeEndpoint(inputs.get('endpoint')), values, own]);
    return before !== undefined && before !== this.#key;
  }
}
