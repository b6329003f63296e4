import { html } from 'lit';
import { ConversationWidget } from '../../../components/shared/conversation/conversation-widget.js';
import { register } from '../../../components/shared/base/register.js';
import { renderFrame, renderNoData } from '../../../components/shared/base/frame.js';
import { LoadController } from '../../../components/shared/base/load-controller.js';
import { pick } from '../../../components/shared/base/picks.js';
import { Widget } from '../../../components/shared/base/widget.js';
import { Deferred } from '../../../src/async/deferred.js';

/** The least a widget can be. Its `answer` decides what a load gives. */
export class ProbeWidget extends Widget {
  runs = [];
  loader = new LoadController(this, {
    reads: () => ['service', 'from'],
    isEmpty: (result) => result === 'nothing',
    load: (run) => {
      this.runs.push(run);
      return this.answer ? this.answer(run) : Promise.resolve(this.service || undefined);
    },
  });
  pick = (picked) => pick(this, picked);
  readData = () => this.loader.result;
  defaultHeading = () => 'Probe';
  render() {
    const { result, isEmpty } = this.loader;
    if (result === 'undrawable') throw new TypeError('secret detail');
    const output = result && html`<output>${result}</output><input aria-label="Text" />`;
    return renderFrame(this, { content: isEmpty ? renderNoData(this) : output });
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
  pick = (picked) => pick(this, picked);
}

register('probe-widget', ProbeWidget);
register('probe-view', ProbeView);
