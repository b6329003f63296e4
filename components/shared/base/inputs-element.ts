import { LitElement, type CSSResult } from 'lit';
import { setByHost } from '../../../src/inputs/host-values.js';
import { INPUT_ATTRIBUTES, INPUT_NAMES, isSwitch, type InputName } from '../../../src/inputs/names.js';
import { InputNode, type Role } from '../../../src/inputs/node.js';
import { parseEndpoint, parseSwitch } from '../../../src/inputs/parse.js';
import type { Fetch } from '../../../src/oap/http.js';
import type { PriceTable } from '../../../src/prices/price-table.js';
import { ancestorsOf } from '../host/ancestors.js';

// Registered symbols, so that elements from two copies of the bundle find each other.
const NODE: unique symbol = Symbol.for('oap-agent-widgets.inputs');
const PAGE: unique symbol = Symbol.for('oap-agent-widgets.page');

/** The root of all inputs, kept on whichever copy of `oap-scope` was registered first. */
function pageNode(): InputNode {
  const scope = (globalThis.customElements as CustomElementRegistry | undefined)?.get('oap-scope');
  return ((scope ?? InputsElement) as typeof InputsElement)[PAGE];
}

/**
 * Makes every widget on the page use `fetch` for `endpoint`, for hosts that cannot set properties.
 * Undefined goes back to the page's own. Under Node it does nothing.
 */
export function setFetch(endpoint: string, fetch: Fetch | undefined): void {
  if (typeof document === 'undefined') return;
  const page = pageNode();
  if (fetch) page.fetchByEndpoint.set(parseEndpoint(endpoint), fetch);
  else page.fetchByEndpoint.delete(parseEndpoint(endpoint));
  page.changed();
}

function toText(name: InputName, value: string | number | boolean | Date | null | undefined): string | undefined {
  if (value == null) return undefined;
  if (isSwitch(name)) return String(parseSwitch(String(value)));
  return String(value instanceof Date ? value.getTime() : value);
}

/** An element that takes the shared inputs, from its own attributes and properties or from the scopes above it. */
export abstract class InputsElement extends LitElement {
  /** @internal */
  static readonly [PAGE] = new InputNode('page');
  protected static readonly inputRole: Role = 'widget';
  protected static readonly inputNodeClass = InputNode;

  /** Base URL of OAP or its proxy, relative or absolute. */
  declare endpoint: string;
  /** The agent, or `*` for all together. May be left out when OAP has exactly one. */
  declare service: string;
  /** One runtime of the agent. */
  declare instance: string;
  /** One MCP tool, `server/tool`. */
  declare tool: string;
  /** Start of the range: `now-7d`, `now/d`, ISO 8601, or epoch seconds or milliseconds. Default `now-24h`. */
  get from(): string {
    return this.inputs.get('from');
  }
  set from(time: string | number | Date) {
    setByHost(this.inputs, 'from', toText('from', time));
  }
  /** End of the range, exclusive, in the same forms. Default `now`. */
  get to(): string {
    return this.inputs.get('to');
  }
  set to(time: string | number | Date) {
    setByHost(this.inputs, 'to', toText('to', time));
  }
  /** Time between refreshes, such as `30s` or `5m`. Off by default, and paused while the page is hidden. */
  declare refresh: string;
  /** An IANA name, `utc` or `browser` (default). */
  declare timeZone: string;
  /** Also shows how the totals moved against the previous period. */
  declare compare: boolean;
  /** The URL of a price table, or `none` for no estimates of cost. The property also takes the table itself. */
  get prices(): string {
    return this.inputs.get('prices');
  }
  set prices(prices: string | PriceTable) {
    setByHost(
      this.inputs,
      'prices',
      prices && typeof prices === 'object' ? JSON.stringify(prices) : toText('prices', prices),
    );
  }
  /** The id of a conversation in OAP. */
  declare conversation: string;
  /** The URL of a saved `asz.view` file, in place of `conversation`. */
  declare src: string;
  /** The conversation's sender. Falls back to `instance`, then to a lookup. */
  declare conversationInstance: string;
  /** The selected step's id. */
  declare step: string;
  /** Where an excerpt starts: a step's id, or a time in the forms of `from`. */
  declare since: string;
  /** Where it ends: a step, which is included, or a time, which is not. */
  declare until: string;
  /** Text to find, in any case, in what a step shows; or a step's id. */
  declare search: string;
  /** Keeps only `failures`, `messages` or `tools`. */
  declare only: string;
  /** `mask` (default) or `show`, for conversations and their titles. It cannot show what the gateway masked. */
  declare secrets: string;
  /** `auto` (default), `light` or `dark`. */
  declare theme: string;
  /** Takes no room when there is no data. Errors still show, unless `oap-controls` shows the same one. */
  declare hideEmpty: boolean;
  /** Reads BanyanDB's cold stage. */
  declare coldStage: boolean;
  /** No border, padding or heading, for a host that draws its own panel. The buttons stay. */
  declare frameless: boolean;
  /** Epoch milliseconds at which charts over time draw a line, such as the `atMs` of another chart's `oap-hover`. */
  declare crosshair: string;

  /** @internal */
  readonly [NODE]: InputNode = this.#createNode();

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...Object.values(INPUT_ATTRIBUTES)];
  }

  /** The host's own fetch, for its credentials. It serves only the endpoint in force on this element. */
  get fetch(): Fetch | undefined {
    return this.inputs.fetch;
  }

  set fetch(fetch: Fetch | undefined) {
    this.inputs.fetch = typeof fetch === 'function' ? fetch : undefined;
    this.inputs.changed();
  }

  /** @internal */
  get inputs(): InputNode {
    return this[NODE];
  }

  override attributeChangedCallback(attribute: string, before: string | null, value: string | null): void {
    const name = INPUT_NAMES.find((name) => INPUT_ATTRIBUTES[name] === attribute);
    if (name) setByHost(this.inputs, name, toText(name, value));
    else super.attributeChangedCallback(attribute, before, value);
  }

  // Vue clears an input by setting its property to an empty string and then removing the attribute, present or not.
  override removeAttribute(attribute: string): void {
    super.removeAttribute(attribute);
    const name = INPUT_NAMES.find((name) => name === attribute || INPUT_ATTRIBUTES[name] === attribute);
    if (name && this.inputs.own.has(name)) setByHost(this.inputs, name, undefined);
  }

  override connectedCallback(): void {
    // Properties set before the element was defined hide the accessors.
    for (const name of [...INPUT_NAMES, 'fetch'].filter((name) => Object.hasOwn(this, name))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    const container = ancestorsOf(this).find((ancestor) => NODE in ancestor) as InputsElement | undefined;
    this.inputs.attach(container?.[NODE] ?? pageNode());
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.inputs.attach(undefined);
  }

  #createNode(): InputNode {
    const { inputNodeClass, inputRole } = this.constructor as typeof InputsElement;
    return new inputNodeClass(inputRole, this);
  }

  /** Constructed style sheets belong to one document, and are dropped on a move to another. */
  adoptedCallback(): void {
    const view = this.ownerDocument.defaultView;
    if (!view || !this.shadowRoot) return;
    this.shadowRoot.adoptedStyleSheets = (this.constructor as typeof LitElement).elementStyles.map((style) => {
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync((style as CSSResult).cssText);
      return sheet;
    });
  }
}

// `from`, `to` and `prices` are written out in the class, since they take more types than they give back.
for (const name of INPUT_NAMES.filter((name) => !Object.hasOwn(InputsElement.prototype, name))) {
  Object.defineProperty(InputsElement.prototype, name, {
    configurable: true,
    get(this: InputsElement) {
      const value = this[NODE].get(name);
      return isSwitch(name) ? value === 'true' : value;
    },
    set(this: InputsElement, value: Parameters<typeof toText>[1]) {
      setByHost(this[NODE], name, toText(name, value));
    },
  });
}
