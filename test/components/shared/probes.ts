import { html } from 'lit';
import { ConversationWidget } from '../../../components/shared/conversation/conversation-widget.js';
import { register } from '../../../components/shared/base/register.js';
import { PickingWidget } from '../../../components/shared/base/picking-widget.js';
import { Deferred } from '../../../src/async/deferred.js';

/** The least a widget can be. Its `answer` decides what a load gives. */
export class ProbeWidget extends PickingWidget {
  reads = ['service', 'from'];
  runs = [];
  load(run) {
    this.runs.push(run);
    return this.answer ? this.answer(run) : Promise.resolve(this.service || undefined);
  }
  toData = (result) => result;
  isEmpty = (result) => result === 'nothing';
  defaultHeading = () => 'Probe';
  renderContent(result) {
    if (result === 'undrawable') throw new TypeError('secret detail');
    return html`<output>${result}</output><input aria-label="Text" />`;
  }
}

class StepCountView {
  static styles = [];
  render = ({ conversation }) => html`<output>${conversation.stepCount}</output>`;
}
const STEP_COUNT_CODE = new Deferred(() => Promise.resolve(StepCountView));

export class ProbeView extends ConversationWidget {
  defaultHeading = () => 'View';
  viewCode = STEP_COUNT_CODE;
}

register('probe-widget', ProbeWidget);
register('probe-view', ProbeView);
