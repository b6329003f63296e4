import { HOST_PACKAGES, installWithApt, onPath } from './browser.js';

const missing = Object.entries(HOST_PACKAGES).flatMap(([program, packages]) => (onPath(program) ? [] : packages));
if (missing.length > 0 && !installWithApt(...missing)) {
  throw new Error(`The tests need these Debian packages, or their like: ${missing.join(' ')}`);
}
