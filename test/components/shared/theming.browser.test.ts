import { expect } from '@open-wc/testing';
import '../../../components/all.js';
import { showCharts } from '../../support/charts.js';
import { chatDocument } from '../../support/chat-document.js';
import { find } from '../../support/dom.js';
import { urlOf } from '../../support/small-documents.js';
import { until } from '../../support/wait.js';
import { hasStatus, mount } from '../../support/widgets.js';

const isShown = hasStatus('ready');
const timeline = (style = '') =>
  mount(`<conversation-timeline src="${urlOf(chatDocument())}" style="${style}"></conversation-timeline>`, { isShown });
const chart = () => showCharts('<agent-tokens-chart service="Claude Code"></agent-tokens-chart>', { isShown });

function countPixels(widget, isWanted) {
  const canvas = find(widget, 'canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += +isWanted(...data.subarray(at, at + 4));
  return count;
}

/** How many pixels wide a letter of the canvas's labels is on screen. */
function letterPx(widget) {
  const canvas = find(widget, 'canvas');
  const context = canvas.getContext('2d');
  return (
    (context.measureText('M').width * context.getTransform().a * canvas.getBoundingClientRect().width) / canvas.width
  );
}

describe('theming', () => {
  for (const [style, background, text] of [
    ['--oap-background: #102040; --oap-text-color: #fff', 'rgb(16, 32, 64)', 'rgb(255, 255, 255)'],
    ['--oap-background: navy', 'rgb(0, 0, 128)', 'rgb(221, 225, 232)'],
    ['--oap-background: transparent; --oap-text-color: white', 'rgb(24, 27, 32)', 'rgb(255, 255, 255)'],
    ['--oap-background: linear-gradient(white, ivory)', 'rgb(255, 255, 255)', 'rgb(28, 33, 40)'],
  ]) {
    it(`has a tooltip that can be read with ${style}`, async () => {
      const { widget } = await timeline(style);
      const [canvas, tooltip] = [find(widget, 'canvas'), find(widget, '.tooltip')];
      // The tooltip's styles come with the first input.
      canvas.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', bubbles: true }));
      await until(() => getComputedStyle(tooltip).position === 'absolute');
      const { backgroundColor, color } = getComputedStyle(tooltip);
      expect([backgroundColor, color]).to.eql([background, text]);
    });
  }

  for (const [name, show] of Object.entries({ chart, timeline })) {
    it(`paints the ${name} again for a new grid colour and font size`, async () => {
      const { widget } = await show();
      const gridPixels = () => countPixels(widget, (red, green, _, alpha) => red === 255 && green === 0 && alpha > 99);
      const usualPx = letterPx(widget);
      expect(gridPixels()).to.equal(0);
      widget.style.setProperty('--oap-grid-color', '#f0f');
      await until(() => gridPixels() > 500);
      widget.style.setProperty('--oap-font-size', '26px');
      await until(() => Math.abs(letterPx(widget) / usualPx - 2) < 0.15);
    });
  }
});
