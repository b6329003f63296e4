// The longest task while a reader works with inputs at the edge of the limits. `FREEZES=regex` picks cases by name.
import { readFileSync } from 'node:fs';
import { CASES } from './freezes/cases.js';
import { gatewayRows } from './freezes/gateway.js';
import { taskTimesMs } from './freezes/tasks.js';
import { script, startStage } from './stage.js';

const MAX_STALL_MS = 200;

export default async function* () {
  const wanted = new RegExp(process.env.FREEZES ?? '');
  yield* gatewayRows(MAX_STALL_MS, wanted);
  const backends = {};
  const stage = await startStage(backends);
  for (const file of ['freezes/reader.js', 'clock.js'])
    stage.files.set(`/${file.split('/').at(-1)}`, readFileSync(new URL(file, import.meta.url)));
  try {
    for (const { name, slowdown = 4, prepare, actions } of CASES) {
      if (!wanted.test(name)) continue;
      const { file, oap, inputs = {} } = prepare();
      stage.files.set('/saved.json', file);
      backends.oap = oap;
      yield* await stage.inNewTab(`${script('all')}<oap-scope></oap-scope>`, async (page) => {
        await page.evaluate(`import('/reader.js').then((module) => void (window.reader = module))`);
        await page.evaluate(`reader.set(${JSON.stringify(inputs)})`);
        await page.emulateCPUThrottling(slowdown);
        const rows = [];
        for (const [label, calls] of Object.entries(actions)) {
          const timesMs = await taskTimesMs(page, async () => {
            for (const [action, ...values] of [...calls, ['rest']])
              await page.evaluate(`reader.${action}(...${JSON.stringify(values)})`);
          });
          rows.push({
            measure: `${name}: ${label}, longest task${slowdown > 1 ? ` at ${slowdown}× throttling` : ''}`,
            value: timesMs.reduce((longest, ms) => Math.max(longest, ms)),
            atMost: MAX_STALL_MS,
            unit: ' ms',
            from: `${Math.round(timesMs.reduce((sum, ms) => sum + ms))} ms in all`,
          });
        }
        return rows;
      });
    }
  } finally {
    await stage.close();
  }
}
