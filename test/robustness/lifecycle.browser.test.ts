import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { checkProperty } from '../support/property.js';
import { sampleOap } from '../support/sample-oap.js';
import { deepAll, deepText, widgetsIn } from '../support/dom.js';
import { pause, until } from '../support/wait.js';
import { frame, settled } from '../support/widgets.js';
import { addScope, addWidget, clearPage, CONVERSATION_TAGS, create, TAGS } from './support/elements.js';
import { PRESSABLE } from './support/explore.js';
import { catchDownloads, guardHost, trackResources } from './support/host.js';
import { conversationOf, eventsOf, hoursAgo, inputsOf, PLAIN_NAMES, STEPS } from './support/world.js';

const SECOND = { ...PLAIN_NAMES, instance: 'server', conversation: 'second', tool: 'db/query', model: 'model-b' };
const OTHER_AGENT = { ...PLAIN_NAMES, service: 'Other' };
const WORLD = {
  events: [...eventsOf(), ...eventsOf(SECOND, 2), ...eventsOf(OTHER_AGENT, 3)],
  conversations: [
    conversationOf(),
    conversationOf(SECOND, (word) => `second ${word}`),
    conversationOf(OTHER_AGENT, (word) => `other ${word}`),
  ],
  pieceBytes: 4096,
};

/** Null takes the attribute away. */
const VALUES = {
  service: ['Agent', 'Other', 'Nobody', null],
  instance: ['laptop', 'server', '', null],
  tool: ['docs/search', 'db/query', '', null],
  conversation: ['first', 'second', 'missing', '', null],
  from: [hoursAgo(3), hoursAgo(48), 'soon'],
  step: [STEPS.call, STEPS.clipped, 'missing', '', null],
  search: ['log', 'second', null],
  only: ['failures', 'nonsense', null],
  refresh: ['1h', 'often', null],
  'time-zone': ['Asia/Tokyo', null],
  theme: ['dark', 'purple', null],
  lang: ['de', null],
  'hide-empty': ['', null],
  by: ['model', 'colour', null],
  metric: ['cost', 'outcomes', null],
  tab: ['prompt', 'changes', null],
  of: ['runtimes', null],
};
const SELECTION = ['step', 'search', 'only'];
const FAULTS = [{ name: 'slow', delayMs: 4 }, 'silent', 'stalled', 'cut', '500', undefined];
const WIDGETS = 3;

const widget = fc.nat(WIDGETS - 1);
const setting = fc.constantFrom(...Object.entries(VALUES).flatMap(([name, all]) => all.map((value) => [name, value])));
const action = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant('set'), fc.nat(WIDGETS + 1), setting) },
  { weight: 4, arbitrary: fc.tuple(fc.constant('wait'), fc.constantFrom(0, 5, 20, 60, 150)) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('move'), widget, fc.nat(1)) },
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom('remove', 'reload', 'hide', 'shrink', 'upgrade'), widget) },
  fc.tuple(fc.constant('moveScope'), fc.nat(1)),
  fc.tuple(fc.constant('fault'), fc.constantFrom(...FAULTS)),
);

const press = fc.tuple(fc.constant('press'), widget, fc.nat(99));

const attributesOf = ({ attributes }: Element) =>
  Object.fromEntries([...attributes].map(({ name, value }) => [name, value]));

/** Two scopes and some widgets, and all that a host can do to them. */
function stage(tags: string[], backend) {
  const scopes = [addScope(backend, inputsOf()), addScope(backend, inputsOf(SECOND))];
  const widgets = tags.map((tag) => scopes[0].appendChild(create(tag)));
  const actions = {
    set(index, [name, value]) {
      const element = [...widgets, ...scopes][index];
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    },
    wait: pause,
    move: (index, scope) => scopes[scope].append(widgets[index]),
    moveScope: (index) => document.body.append(scopes[index].parentElement),
    remove: (index) => widgets[index].remove(),
    reload: (index) => widgets[index].reload?.(),
    hide: (index) => widgets[index].toggleAttribute('hidden'),
    shrink: (index) => (widgets[index].style.cssText = widgets[index].style.width ? '' : 'width:0;height:0'),
    async press(index, place) {
      // A reader's click comes in a task of its own.
      await pause();
      const controls = deepAll(widgets[index], PRESSABLE).filter((each) => each.checkVisibility());
      controls[place % controls.length]?.click();
    },
    upgrade(index) {
      // In a document with no window, an element stays undefined until it is moved into the page.
      const inert = create(tags[index], attributesOf(widgets[index]), document.implementation.createHTMLDocument());
      Object.assign(inert, { fetch: backend.fetch, heading: 'Set early' });
      widgets[index].replaceWith(inert);
      widgets[index] = inert;
    },
    fault(fault) {
      backend.oap.fault = fault;
      backend.oap.resume();
    },
  };
  return { scopes, widgets, actions };
}

/** A new element with the same inputs, which shares nothing with `used`. */
function freshTwin(used: any, backend) {
  const fetch = (url, init) => backend.fetch(url, init);
  const twin = addWidget(used.localName, { ...backend, fetch }, attributesOf(used.parentElement));
  for (const [name, value] of Object.entries(attributesOf(used))) twin.setAttribute(name, value);
  for (const name of [...SELECTION, 'heading']) twin[name] = used[name];
  return twin;
}

async function lookAt(element: any, comparesText: boolean) {
  element.scrollIntoView();
  await frame();
  await frame();
  await settled(element);
  const { status, error, data } = element;
  // A layout's lower charts are off screen, where painting waits.
  const pictures = comparesText && [...element.shadowRoot.querySelectorAll('canvas')].map((each) => each.toDataURL());
  return JSON.stringify({
    status,
    error,
    data,
    takesRoom: element.offsetHeight > 0,
    text: comparesText && deepText(element),
    pictures,
  });
}

const noticed = guardHost();
catchDownloads();

async function play(tags: string[], steps: any[][]) {
  const backend = sampleOap(WORLD);
  const resources = trackResources();
  try {
    const { scopes, widgets, actions } = stage(tags, backend);
    for (const [name, ...args] of steps) {
      const waiting = actions[name](...args);
      if (waiting instanceof Promise) await waiting;
    }

    actions.fault(undefined);
    const shown = widgets.filter(({ isConnected }) => isConnected);
    for (const each of shown) Object.assign(each, { hidden: false }).removeAttribute('style');
    for (const scope of scopes) await settled(scope);
    if (steps.some(([name]) => name === 'fault')) {
      for (const each of shown) if (widgetsIn(each).some(({ error }) => error)) each.reload();
    }
    // A view stays where an earlier selection took it, so its text then has a history.
    const selects = steps.some(([name, , setting]) => name === 'set' && SELECTION.includes(setting[0]));
    for (const scope of scopes) await settled(scope);
    // A twin stands alone, so controls go first and then leave: the widgets under them must speak for themselves again.
    const isControls = ({ localName }) => localName === 'oap-controls';
    const inTurn = [...shown.filter(isControls), ...shown.filter((each) => !isControls(each))];
    for (const used of steps.some(([name]) => name === 'press') ? [] : inTurn) {
      // The controls keep the names they knew through an error, so that the reader can put it right.
      const keepsNames = deepAll(used, 'oap-controls:state(error)').length > 0;
      const comparesText = !keepsNames && (!selects || !CONVERSATION_TAGS.includes(used.localName));
      const twin = freshTwin(used, backend);
      const lookAtBoth = async () => [await lookAt(used, comparesText), await lookAt(twin, comparesText)];
      let [got, wanted] = await lookAtBoth();
      // Rows just outside the view are drawn a few frames after those in it.
      for (let looks = 0; got !== wanted && looks < 5; looks++) [got, wanted] = await lookAtBoth();
      expect(got, used.localName).to.equal(wanted);
      if (isControls(used)) used.remove();
    }

    await leaveMidway(backend, shown, resources);
    expect(noticed.splice(0)).to.deep.equal([]);
  } finally {
    clearPage();
    resources.restore();
  }
}

/** Takes everything off the page in the middle of a load, and waits until nothing of it is left. */
async function leaveMidway(backend, widgets: any[], resources) {
  backend.oap.fault = { name: 'stalled' };
  for (const each of widgets) each.reload();
  await frame();
  clearPage();
  const left = () => [
    // A file that the reader saved is kept for a minute.
    ...resources.live().filter((origin) => !origin.includes('saveBlob')),
    ...backend.requests.filter(({ outcome }) => outcome === 'open').map(({ url }) => url.href),
  ];
  // Twice, since what was under way can start one more timer.
  for (let pass = 0; pass < 2; pass++) {
    await until(
      () => left().length === 0,
      () => `still live: ${left().join('\n')}`,
    );
    await frame();
  }
}

describe('whatever a host does', function () {
  this.timeout(0);

  for (const tag of TAGS) {
    it(`${tag} leaves nothing behind when it is removed while refreshing`, async () => {
      const backend = sampleOap(WORLD);
      const resources = trackResources();
      try {
        const element = addWidget(tag, backend, { ...inputsOf(), refresh: '1h', step: STEPS.call, search: 'log' });
        await settled(element);
        expect(resources.live().join(), 'the refresh timer').to.include('setTimeout');
        await leaveMidway(backend, [element], resources);
      } finally {
        resources.restore();
      }
    });
  }

  /** Timing decides much of a run, so a shrunk case would seldom fail in the same way. */
  function check(step: fc.Arbitrary<any[]>, runs: number) {
    const tags = fc.array(fc.constantFrom(...TAGS), { minLength: WIDGETS, maxLength: WIDGETS });
    const steps = fc.array(step, { minLength: 4, maxLength: 24, size: 'max' });
    return checkProperty(fc.asyncProperty(fc.noShrink(fc.noBias(tags)), fc.noShrink(fc.noBias(steps)), play), runs);
  }

  it('each element ends up as a fresh one with the same inputs, and leaves nothing behind', () => check(action, 12));

  it('with a reader pressing things meanwhile, nothing is thrown or left behind', () =>
    check(fc.oneof(action, action, press, fc.constant(['wait', 60])), 6));
});
