// WebKitGTK, which Puppeteer cannot drive. This speaks plain WebDriver, behind the part of Puppeteer's API that the
// tests of browsers use.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';

const PATIENCE = { patienceMs: 60_000, intervalMs: 50 };
/** WebDriver's own codes for keys that type nothing. */
const KEYS = { Enter: '\uE007', Escape: '\uE00C', ArrowRight: '\uE014' };

/** WebDriver has no events. A page keeps its errors, from its first script or else the first command, for the next command. */
const RECORD_ERRORS = `if (!window.recordedErrors) {
  window.recordedErrors = [];
  addEventListener('error', ({ message }) => recordedErrors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => recordedErrors.push(String(reason)));
  console.error = (...parts) => recordedErrors.push(parts.join(' '));
}`;

type Command = (path: string, body?: object, method?: string) => Promise<any>;

const commandsTo =
  (url: string): Command =>
  async (path, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error}: ${value.message}`);
    return value;
  };

/** The page's own document, or that of the iframe with this index. */
function frameOf(command: Command, log: EventEmitter, index: number | null) {
  const evaluate = async (read, ...args) => {
    await command('/frame', { id: null });
    if (index !== null) await command('/frame', { id: index });
    const script = `${RECORD_ERRORS}
      return Promise.resolve((${read})(...arguments)).then((value) => ({ value, errors: recordedErrors.splice(0) }))`;
    const { value, errors } = await command('/execute/sync', { script, args });
    for (const message of errors) log.emit('pageerror', new Error(message));
    return value;
  };
  return {
    evaluate,
    $eval: (selector: string, read, ...args) =>
      evaluate(`(selector, ...args) => (${read})(document.querySelector(selector), ...args)`, selector, ...args),
    async waitForFunction(read, _options, ...args) {
      const value = await until(() => evaluate(read, ...args), `${read} with ${JSON.stringify(args)}`, PATIENCE);
      return { jsonValue: () => value };
    },
  };
}

function inputsOf(command: Command) {
  const act = (type: string, ...actions) => command('/actions', { actions: [{ id: type, type, actions }] });
  const press = (value: string) => act('key', { type: 'keyDown', value }, { type: 'keyUp', value });
  return {
    mouse: {
      move: (x: number, y: number) => act('pointer', { type: 'pointerMove', x: Math.round(x), y: Math.round(y) }),
      down: () => act('pointer', { type: 'pointerDown', button: 0 }),
      up: () => act('pointer', { type: 'pointerUp', button: 0 }),
    },
    keyboard: { press: (key: string) => press(KEYS[key] ?? key) },
  };
}

/** There is one tab, so a test closes its page before the next opens one. */
function pageOf(command: Command) {
  const log = new EventEmitter();
  const page = {
    ...frameOf(command, log, null),
    ...inputsOf(command),
    frames: () => [page, frameOf(command, log, 0)],
    on: (name: string, listener) => log.on(name, listener),
    goto: (url: string) => command('/url', { url }),
    setDefaultTimeout() {},
    async setViewport({ width, height }) {
      const barHeight = await page.evaluate(() => outerHeight - innerHeight);
      await command('/window/rect', { width, height: height + barHeight });
    },
    screenshot: async () => Buffer.from(await command('/screenshot'), 'base64'),
    async close() {
      await command('/actions', undefined, 'DELETE');
      await page.goto('about:blank');
    },
  };
  return page;
}

export async function launchWebKit() {
  const { url, port, close } = await listen(() => new Response());
  await close();
  // WebKitGTK has no headless mode. The display, the driver and the browser form one process group, and end together.
  const display = ['--auto-servernum', '--server-args=-screen 0 1920x2400x24 -nolisten tcp'];
  const driver = spawn('xvfb-run', [...display, 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    // Under the C locale, `navigator.language` is no language.
    env: { ...process.env, LANG: 'en_US.UTF-8', LC_ALL: '' },
  });
  const stop = () => process.kill(-driver.pid);
  process.once('exit', stop);

  await until(() => fetch(`${url}/status`).catch(() => false), 'WebKitWebDriver to start', PATIENCE);
  const { sessionId } = await commandsTo(url)('/session', { capabilities: {} });
  const command = commandsTo(`${url}/session/${sessionId}`);
  return {
    firstInHead: `<script>${RECORD_ERRORS}</script>`,
    newPage: () => pageOf(command),
    async close() {
      await command('', undefined, 'DELETE');
      process.off('exit', stop);
      stop();
      await once(driver, 'exit');
    },
  };
}
