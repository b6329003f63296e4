import { expect } from '@open-wc/testing';
import { sampleOap } from '../support/sample-oap.js';
import { deepAll } from '../support/dom.js';
import { frame, settled } from '../support/widgets.js';
import { addScope, create, TAGS } from './support/elements.js';
import { explore } from './support/explore.js';
import { catchDownloads, guardHost } from './support/host.js';
import { hoursAgo, inputsOf, STEPS, worldOf } from './support/world.js';

const EVENT = { bubbles: true, composed: true, cancelable: true };
/** Lit notes its versions here, and the test runner has its own. */
const FOREIGN_GLOBALS = /^(lit|reactiveElement|__)/;

const pageState = async () => ({
  url: location.href,
  history: [history.length, history.state],
  title: document.title,
  storage: [localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()],
  styles: [document.styleSheets.length, document.adoptedStyleSheets.length, document.fonts.size],
  head: document.head.childElementCount,
  body: document.body.childElementCount,
  attributes: [document.documentElement, document.body].map((each) => each.cloneNode().outerHTML),
  globals: Object.keys(window).filter((name) => !FOREIGN_GLOBALS.test(name)),
});

guardHost();
catchDownloads();

describe('as a guest', function () {
  this.timeout(120_000);
  const backend = sampleOap(worldOf());

  for (const tag of TAGS) {
    it(`${tag} leaves the page's scroll, focus, keys, wheel, styles, storage and URL alone`, async () => {
      // The widget straddles the bottom edge, where revealing any part of it would scroll the page.
      const scope = addScope(backend, inputsOf());
      const field = create('input');
      scope.before(field);
      scope.parentElement.style.padding = `${innerHeight - 60}px 0 2000px`;
      scrollTo(0, 100);
      const before = await pageState();
      field.focus({ preventScroll: true });
      const widget = scope.appendChild(create(tag));

      for (const inputs of [{}, { step: STEPS.clipped }, { search: 'done' }, { from: hoursAgo(9) }]) {
        Object.assign(scope, inputs);
        await settled(scope);
        expect([document.activeElement === field, scrollY], JSON.stringify(inputs)).to.deep.equal([true, 100]);
      }
      field.blur();
      widget.reload();
      await settled(scope);
      expect(document.activeElement === document.body, 'the focus is where it was').to.equal(true);

      for (const key of ['/', 'f', 'ArrowDown', 'Escape', '+']) {
        expect(document.body.dispatchEvent(new KeyboardEvent('keydown', { ...EVENT, key })), key).to.equal(true);
      }
      for (const part of deepAll(widget, 'canvas, [tabindex]')) {
        expect(part.dispatchEvent(new WheelEvent('wheel', { ...EVENT, deltaY: 40 })), 'a plain wheel').to.equal(true);
        for (const keys of [{ key: 'Tab' }, { key: 'k', ctrlKey: true }, { key: 'ArrowLeft', altKey: true }]) {
          expect(part.dispatchEvent(new KeyboardEvent('keydown', { ...EVENT, ...keys })), keys.key).to.equal(true);
        }
      }
      await explore(widget, () => expect(scrollY, 'the scroll position').to.equal(100), 8);
      await frame();
      expect(await pageState()).to.deep.equal(before);
    });
  }

  it("no element submits or joins a host's form", async () => {
    const scope = addScope(backend, inputsOf());
    const form = create('form');
    const heard = [];
    for (const type of ['submit', 'reset'])
      form.addEventListener(type, (event) => (event.preventDefault(), heard.push(type)));
    scope.append(form);
    form.append(...TAGS.map((tag) => create(tag)));
    await settled(scope);
    for (const widget of form.children) deepAll(widget, 'button').at(-1)?.click();
    expect([heard, [...new FormData(form)]]).to.deep.equal([[], []]);
  });
});
