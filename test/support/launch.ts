import puppeteer from 'puppeteer-core';
import { CHROME_ARGS, chromePath } from '../../scripts/browser.js';

/** A headless Chromium, for tests and benchmarks that drive whole pages. */
export async function launchChromium({ args = [], ...options } = {}) {
  return puppeteer.launch({ executablePath: await chromePath(), args: [...CHROME_ARGS, ...args], ...options });
}
