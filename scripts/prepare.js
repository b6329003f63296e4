// npm runs this before it packs the package or installs it from git, and both need the built files. It also runs it
// after an install in the checkout itself, which does not: `npm start` and `npm test` build what they use.
import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const { npm_command: command, npm_config_local_prefix: project = '.', npm_config_global: isGlobal } = process.env;
const isOwnInstall = /^(install|ci)$/.test(command) && !isGlobal && realpathSync(project) === realpathSync('.');

if (!isOwnInstall) execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
