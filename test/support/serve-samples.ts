import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of SkyWalking's own test documents, one subfolder each. Tests that need it skip without it. */
export const SAMPLES_DIR = process.env.SAMPLES_DIR;

export const sampleNames = () =>
  SAMPLES_DIR ? readdirSync(SAMPLES_DIR).filter((name) => existsSync(join(SAMPLES_DIR, name, 'view.json'))) : [];

/** Test-runner middleware: `/samples` lists the names, and `/samples/<name>/<file>` is a file of that sample. */
export function serveSamples(context, next) {
  const [, root, name, file] = context.path.split('/');
  if (root !== 'samples') return next();
  if (!name) context.body = sampleNames();
  else if (sampleNames().includes(name) && readdirSync(join(SAMPLES_DIR, name)).includes(file)) {
    context.body = readFileSync(join(SAMPLES_DIR, name, file));
  } else context.status = 404;
}
