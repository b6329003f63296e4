// What a reader does with the widgets of a scope. Each action ends when its result is on screen.
import { painted } from './clock.js';

const scope = document.querySelector('oap-scope');
const widgets = () => [...scope.children];
const findAll = (tag, selector) => [...scope.querySelector(tag).shadowRoot.querySelectorAll(selector)];
const withText = (tag, selector, text) => findAll(tag, selector).find(({ textContent }) => textContent.includes(text));

function isReady({ status, error }) {
  if (error) throw new Error(error.message);
  return status === 'ready';
}

export function open(inputs, tags) {
  Object.assign(scope, inputs);
  scope.innerHTML = tags.map((tag) => `<${tag} style="height: 300px"></${tag}>`).join('');
  return painted(() => widgets().every(isReady));
}

export function set(inputs, tag) {
  Object.assign(tag ? scope.querySelector(tag) : scope, inputs);
  return painted(() => widgets().every(isReady));
}

export async function search(text) {
  await set({ search: text });
  await painted(() => widgets().every(({ data }) => data.matches !== null));
}

export const see = (tag, selector, text = '') => painted(() => withText(tag, selector, text));

export async function click(tag, selector, text = '') {
  await see(tag, selector, text);
  withText(tag, selector, text).click();
  await painted();
}

export const call = async (tag, method) => void (await scope.querySelector(tag)[method]());

/** Lets work that follows in the background, such as counting masks, come to its end. */
export async function rest() {
  for (let idleFrames = 0; idleFrames < 5;) {
    const deadline = await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 200 }));
    idleFrames = deadline.timeRemaining() > 8 ? idleFrames + 1 : 0;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
