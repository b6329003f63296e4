import { launchChromium } from '../support/launch.js';
import { startSite } from '../support/pages.js';
import { loadedScript, SIZE_BUDGETS } from '../support/script-sizes.js';

export default async function* () {
  const [browser, site] = await Promise.all([launchChromium(), startSite()]);
  try {
    for (const budget of SIZE_BUDGETS) {
      const { kb, files } = await loadedScript(browser, site, budget);
      const measure = `Gzipped script that ${budget.file} loads to draw ${budget.tag}`;
      yield { measure, value: kb, atMost: budget.limitKb, unit: ' kB', from: `${files} files` };
    }
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
