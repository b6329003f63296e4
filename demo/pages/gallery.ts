import type { Package } from 'custom-elements-manifest';
import { html, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import type { SelectDetail } from '../../components/shared/base/events.js';
import { INPUT_ATTRIBUTES, type InputName } from '../../src/inputs/names.js';
import { exhibitsOf, type Exhibit, type Field } from './gallery/exhibits.js';
import {
  PICTURE_KINDS,
  pictureUrl,
  snippetKindsOf,
  SNIPPETS,
  type Attributes,
  type SnippetKind,
} from './gallery/snippets.js';

const FIRST_TAG = 'agent-tokens-chart';

const OF_A_CONVERSATION = ['conversation-instance', 'step', 'since', 'until'];
const STALE_AFTER: Record<string, string[] | undefined> = {
  service: ['instance', 'tool', 'conversation', ...OF_A_CONVERSATION],
  conversation: ['src', ...OF_A_CONVERSATION],
};

const main = document.querySelector('main')!;
let exhibits: Exhibit[];
let exhibit: Exhibit;
let widget: HTMLElement;
let attributes: Attributes;
let kind: SnippetKind = 'HTML';
let copyLabel = 'Copy';

const attributeOf = (property: string) => INPUT_ATTRIBUTES[property as InputName] ?? property;
const withCode = (text: string) =>
  text.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
const heightObserver = new ResizeObserver(() => requestAnimationFrame(draw));

function note(name: string, value: string | boolean): void {
  if (value) attributes[name] = value;
  else delete attributes[name];
  copyLabel = 'Copy';
}

function set(name: string, value: string | boolean): void {
  note(name, value);
  // Sets the attribute even if it is then removed: only a change of attribute clears what the reader picked.
  widget.setAttribute(name, typeof value === 'string' ? value : '');
  if (!value) widget.removeAttribute(name);
  draw();
}

/** Also clears what belonged to the old value, such as the sender and the step of another conversation. */
function edit(name: string, value: string | boolean): void {
  for (const stale of STALE_AFTER[name] ?? []) if (attributes[stale]) set(stale, '');
  set(name, value);
}

function followLanguage(): void {
  const { widgetLang = 'en' } = document.documentElement.dataset;
  set('lang', widgetLang !== 'en' && widgetLang);
}

function open(): void {
  const named = (wanted: string) => exhibits.find(({ tag }) => tag === wanted);
  exhibit = named(location.hash.slice(1)) ?? named(FIRST_TAG)!;
  if (!snippetKindsOf(exhibit.tag).includes(kind)) kind = 'HTML';
  attributes = { ...exhibit.initial };
  widget = document.createElement(exhibit.tag);
  for (const [name, value] of Object.entries({ endpoint: '/oap', ...attributes })) widget.setAttribute(name, value);
  // What the reader picks in the widget goes into the form and the snippet.
  widget.addEventListener('oap-select', ({ detail }: CustomEvent<SelectDetail>) => {
    for (const [property, value] of Object.entries(detail)) note(attributeOf(property), String(value));
    draw();
  });
  widget.addEventListener('oap-range', () =>
    queueMicrotask(() => {
      for (const name of ['from', 'to']) note(name, Reflect.get(widget, name) as string);
      draw();
    }),
  );
  heightObserver.disconnect();
  heightObserver.observe(widget);
  followLanguage();
}

async function copy(): Promise<void> {
  const code = main.querySelector('#snippet')!;
  try {
    await navigator.clipboard.writeText(code.textContent);
    copyLabel = 'Copied';
  } catch {
    // There is no clipboard on plain http.
    getSelection()?.selectAllChildren(code);
    copyLabel = 'Selected: press Ctrl+C';
  }
  draw();
}

function renderControl({ name, isSwitch, choices }: Field) {
  const value = attributes[name] ?? '';
  const change = ({ target }: { target: HTMLInputElement }) => edit(name, isSwitch ? target.checked : target.value);
  if (isSwitch) return html`<input type="checkbox" name=${name} .checked=${!!value} @change=${change} />`;
  if (choices.length === 0) {
    return html`<input type="text" name=${name} spellcheck="false" .value=${value} @change=${change} />`;
  }
  const options = choices.map((choice, index) => {
    const isSelected = value ? value === choice : index === 0;
    return html`<option value=${index === 0 ? '' : choice} .selected=${live(isSelected)}>${choice}</option>`;
  });
  return html`<select name=${name} @change=${change}>
    ${options}
  </select>`;
}

function renderField(field: Field) {
  return html`<div class="field">
    <label><code>${field.name}</code>${renderControl(field)}</label>
    ${field.choices.length > 0 ? '' : html`<small>${withCode(field.description)}</small>`}
  </div>`;
}

function renderSnippet() {
  const example = { tag: exhibit.tag, attributes, origin: location.origin, heightPx: widget.offsetHeight };
  const choose = (chosen: SnippetKind) => {
    [kind, copyLabel] = [chosen, 'Copy'];
    draw();
  };
  return html`<section class="snippet" aria-label="Snippet">
    <div class="kinds">
      ${snippetKindsOf(exhibit.tag).map(
        (each) => html`<button aria-pressed=${each === kind} @click=${() => choose(each)}>${each}</button>`,
      )}
      <button id="copy" aria-live="polite" @click=${copy}>${copyLabel}</button>
    </div>
    <pre><code id="snippet">${SNIPPETS[kind].write(example)}</code></pre>
    <p class="muted">${SNIPPETS[kind].note}</p>
    ${PICTURE_KINDS.includes(kind) ? html`<img src=${pictureUrl(example)} alt="The picture that this snippet shows" />` : ''}
  </section>`;
}

function draw(): void {
  const { tag, description, mainFields, otherFields } = exhibit;
  const links = exhibits.map(
    (each) => html`<a href="#${each.tag}" aria-current=${each === exhibit ? 'page' : 'false'}>${each.tag}</a>`,
  );
  const form = html`<form aria-label="Inputs" @submit=${(event: Event) => event.preventDefault()}>
    <h2>Inputs</h2>
    ${mainFields.map(renderField)}
    <details>
      <summary>More inputs</summary>
      ${otherFields.map(renderField)}
    </details>
  </form>`;
  render(
    html`<nav aria-label="Widgets">${links}</nav>
      <div class="title">
        <h1>&lt;${tag}&gt;</h1>
        <p>${withCode(description)}</p>
      </div>
      <div id="preview">${widget}</div>
      ${renderSnippet()} ${keyed(tag, form)}`,
    main,
  );
}

async function start(): Promise<void> {
  const manifest = (await (await fetch('/custom-elements.json')).json()) as Package;
  const subject = Object.entries(main.dataset).map(([property, value = '']) => [attributeOf(property), value] as const);
  exhibits = exhibitsOf(manifest, Object.fromEntries(subject));
  addEventListener('hashchange', open);
  document.addEventListener('demo-settings', followLanguage);
  open();
}

void start();
