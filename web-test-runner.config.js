// Loaded through `npm test`, which finds the browser and lets this file import TypeScript.
import { chromeLauncher } from '@web/test-runner-chrome';
import { availableParallelism } from 'node:os';
import { CHROME_ARGS } from './scripts/browser.js';
import { browserReporter } from './scripts/test/browser-reporter.js';
import { bundleTests } from './test/support/bundle-tests.js';
import { serveSampleOap } from './test/support/serve-sample-oap.js';
import { serveSamples } from './test/support/serve-samples.js';

export default {
  hostname: '127.0.0.1',
  // These tests spend much of their time waiting for frames.
  concurrency: availableParallelism() + 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 60_000 } },
  reporters: [browserReporter],
  plugins: [bundleTests],
  middleware: [serveSamples, serveSampleOap],
  browsers: [
    chromeLauncher({
      // A window for each page, since background tabs get no animation frames and no focus.
      createPage: async ({ browser }) => (await browser.createBrowserContext()).newPage(),
      launchOptions: {
        executablePath: process.env.CHROME_PATH,
        args: CHROME_ARGS,
        defaultViewport: { width: 1280, height: 900 },
        // Neither UTC nor the sample server's zone, so that a mix-up of zones shows.
        env: { ...process.env, TZ: 'America/Los_Angeles' },
      },
    }),
  ],
};
