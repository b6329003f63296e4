import { parseArgs } from 'node:util';
import { buildBrowserFiles } from './build-browser.js';
import { buildCommands } from './build-commands.js';
import { buildLocales } from './build-locales.js';

const { values } = parseArgs({ options: { readable: { type: 'boolean', default: false } } });

buildLocales();
await buildBrowserFiles({ minify: !values.readable });
await buildCommands();
