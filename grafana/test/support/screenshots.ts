import { mkdirSync } from 'node:fs';

const FOLDER = process.env.SCREENSHOTS_DIR;

/** Saves a picture for a person to look at, if `SCREENSHOTS_DIR` is set. */
export async function screenshot(page, name: string) {
  if (!FOLDER) return;
  mkdirSync(FOLDER, { recursive: true });
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 600)));
  await page.screenshot({ path: `${FOLDER}/${name}.png` });
}
