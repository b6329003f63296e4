import { expect } from '@open-wc/testing';
import axe from 'axe-core';
import { sampleOap } from '../support/sample-oap.js';
import { documentOf } from '../support/small-documents.js';
import { describeStatuses } from '../support/dom.js';
import { until } from '../support/wait.js';
import { frame, settled } from '../support/widgets.js';
import { addScope, CONVERSATION_TAGS, create, TAGS } from './support/elements.js';
import { guardHost } from './support/host.js';
import { hoursAgo, inputsOf, STEPS, withDocument, worldOf } from './support/world.js';

const WORLD = worldOf();
const [stored] = WORLD.conversations;
const PAGES = { light: 'color:#1c2128;background:#fff', dark: 'color:#dde1e8;background:#111217' };
const STEP_OFFSET_BYTES = new TextDecoder().decode(stored.view()).indexOf(`"id":"${STEPS.clipped}"`);

/** How each state is reached, and which elements must be seen in it for the check to mean anything. */
const STATES = {
  idle: { inputs: { conversation: '', tool: '' }, reachedBy: ['mcp-tool-chart', 'evidence-panel'], onlyThose: true },
  loading: { options: { fault: 'silent' } },
  streaming: {
    options: { fault: { name: 'stalled', route: 'view', afterBytes: STEP_OFFSET_BYTES } },
    reachedBy: CONVERSATION_TAGS,
    onlyThose: true,
  },
  ready: { inputs: { step: STEPS.edit, search: 'log' } },
  empty: {
    options: { conversations: [withDocument(stored, documentOf())] },
    inputs: { from: hoursAgo(48), to: hoursAgo(24) },
    reachedBy: TAGS.filter((tag) => tag !== 'oap-controls' && tag !== 'agent-list'),
  },
  error: { options: { fault: '403' } },
  'error with data': { status: 'error', failsLater: true },
};

guardHost();

describe('axe finds nothing in any element', function () {
  this.timeout(240_000);

  for (const [name, state] of Object.entries<any>(STATES)) {
    it(`that is ${name}, light or dark`, async () => {
      const { status = name, reachedBy = TAGS } = state;
      const backend = sampleOap({ ...WORLD, ...state.options });
      const scope = addScope(backend, { ...inputsOf(), 'conversation-instance': 'laptop', ...state.inputs });
      const page = scope.parentElement;
      let widgets = TAGS.map((tag) => scope.appendChild(create(tag)));
      if (state.failsLater) {
        await settled(scope);
        backend.oap.fault = '403';
        for (const widget of widgets) widget.reload();
      }
      const isThere = (widget) => widget.status === status;
      await until(
        () => widgets.every((widget) => isThere(widget) || !reachedBy.includes(widget.localName)),
        () => describeStatuses(scope),
      );
      if (state.onlyThose) {
        for (const widget of widgets) if (!isThere(widget)) widget.remove();
        widgets = widgets.filter(isThere);
      }

      for (const [theme, colors] of Object.entries(PAGES)) {
        page.style.cssText = `width:1200px;${colors}`;
        // A widget paints only once it has been on screen.
        for (const widget of widgets) {
          widget.scrollIntoView();
          await frame();
          await frame();
        }
        scrollTo(0, 0);
        const { violations, passes } = await axe.run(page, { resultTypes: ['violations'] });
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.slice(0, 3).map(({ target, failureSummary }) => `${theme} ${id} ${target.flat()}: ${failureSummary}`),
        );
        expect(found.join('\n')).to.equal('');
        expect(passes.map(({ id }) => id)).to.include('color-contrast');
      }
    });
  }
});
