import { expect } from '@open-wc/testing';
import '../../../components/conversation-transcript/define.js';
import { urlOf } from '../../support/small-documents.js';
import { all, find } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { drawn, mount } from '../../support/widgets.js';

export const stepOf = (widget, id) => all(widget, '[data-step]').find(({ dataset }) => dataset.step === id);

export async function set(widget, inputs) {
  Object.assign(widget, inputs);
  await until(() => widget.status === 'ready' && (!(widget.search || widget.only) || widget.data.matches !== null));
  await drawn(widget);
}

/** A transcript of a document, or with none of what the inputs name, once it is drawn. */
export async function show(document, inputs = {}) {
  const { widget } = await mount('<conversation-transcript time-zone="utc"></conversation-transcript>', {
    isShown: () => true,
  });
  await set(widget, { ...(document && { src: urlOf(document) }), ...inputs });
  return widget;
}

export const topOf = (widget, element) =>
  element.getBoundingClientRect().top - find(widget, '.scroller').getBoundingClientRect().top;

export function expectInView(widget, element) {
  expect(element, 'the row').to.exist;
  expect(topOf(widget, element)).to.be.within(0, find(widget, '.scroller').clientHeight - 15);
}
