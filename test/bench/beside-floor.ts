// One widget, from being added to drawn and through what a reader then does, beside a floor that fetches and parses
// the same replies and draws nothing.
import { readFileSync } from 'node:fs';
import { ratioRow } from './measure.js';
import { script, waitForCalm } from './stage.js';

/** Each run is the first use of the widget on a new page. @param actions Names in `actions.js`, by their labels. */
export async function* besideFloor(stage, runs, [name, tag, inputs, actions = {}]) {
  for (const file of ['actions.js', 'clock.js'])
    stage.files.set(`/${file}`, readFileSync(new URL(file, import.meta.url)));
  const results = [];
  // The first run only fills the server's store of replies.
  for (let run = 0; run <= runs; run++) {
    await stage.inNewTab(script('all'), async (page) => {
      const call = (action, ...values) => page.evaluate(`actions.${action}(...${JSON.stringify(values)})`);
      await page.evaluate(`import('/actions.js').then((module) => void (window.actions = module))`);
      await waitForCalm(page.browser());
      const result = { drawn: await call('show', tag, inputs) };
      result.floor = await call('replay', inputs.endpoint, stage.bodies);
      for (const [label, action] of Object.entries(actions)) result[label] = await call(...action);
      if (run > 0) results.push(result);
    });
  }
  const figures = (label, figure) => results.map((result) => result[label][figure]);
  for (const label of ['drawn', ...Object.keys(actions)]) {
    yield ratioRow(`${name}: ${label} ÷ floor`, figures(label, 'ms'), figures('floor', 'ms'));
    yield ratioRow(
      `${name}: ${label}, longest stall ÷ floor's`,
      figures(label, 'stallMs'),
      figures('floor', 'stallMs'),
    );
  }
}
