// Run by `npm run test:git`. It installs the last commit, with all its tools, and builds it, so `npm test` leaves it out.
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from '../hosts/recipes.js';
import { checkInstalled, run } from './consumer.js';

it('installs from a git URL', (t) => {
  const commit = run('.', 'git', 'rev-parse', 'HEAD').trim();
  return checkInstalled(t, scratchFolder(t), `git+${pathToFileURL(process.cwd())}#${commit}`);
});
