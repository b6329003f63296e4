import { expect, fixture, nextFrame, waitUntil } from '@open-wc/testing';
import '../../../components/conversation-transcript/define.js';
import { afterPaint } from '../../../src/async/scheduler.js';

export const until = (condition, message = String(condition)) =>
  waitUntil(condition, message, { timeout: 20_000, interval: 5 });
export const find = (widget, selector) => widget.shadowRoot.querySelector(selector);
export const all = (widget, selector) => [...widget.shadowRoot.querySelectorAll(selector)];
export const textOf = (element) => element.innerText.replace(/\s+/g, ' ').trim();
export const texts = (widget, selector) => all(widget, selector).map(textOf);
export const stepOf = (widget, id) => all(widget, '[data-step]').find(({ dataset }) => dataset.step === id);
export const urlOf = (document) => URL.createObjectURL(new Blob([JSON.stringify(document)]));

/** After a jump, the rows around those in view follow a paint and a frame later. */
export async function settle(widget) {
  await widget.updateComplete;
  await nextFrame();
  await afterPaint();
  await nextFrame();
}

export async function click(widget, target) {
  (typeof target === 'string' ? find(widget, target) : target).click();
  await settle(widget);
}

export async function set(widget, inputs) {
  Object.assign(widget, inputs);
  await until(() => widget.status === 'ready' && (!(widget.search || widget.only) || widget.data.matches !== null));
  await settle(widget);
}

/** A transcript of a document, or with none of what the inputs name, once it is drawn. */
export async function show(document, inputs = {}) {
  const widget = await fixture('<conversation-transcript time-zone="utc"></conversation-transcript>');
  await set(widget, { ...(document && { src: urlOf(document) }), ...inputs });
  return widget;
}

export const topOf = (widget, element) =>
  element.getBoundingClientRect().top - find(widget, '.scroller').getBoundingClientRect().top;

export function expectInView(widget, element) {
  expect(element, 'the row').to.exist;
  expect(topOf(widget, element)).to.be.within(0, find(widget, '.scroller').clientHeight - 15);
}

/** Says whether the key was left to the host. */
export const press = (widget, key, more = {}) =>
  widget.shadowRoot.activeElement.dispatchEvent(
    new KeyboardEvent('keydown', { key, bubbles: true, composed: true, cancelable: true, ...more }),
  );
