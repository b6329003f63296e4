import { Browser, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const isRoot = process.getuid?.() === 0;

export const CHROME_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  // Every window would otherwise load two hidden pages for its address bar, which costs half a second of CPU.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  '--disable-quic',
  '--disable-sync',
  // Chromium refuses to start as root with its sandbox on.
  ...(isRoot ? ['--no-sandbox'] : []),
];

/** The programs that test/hosts/ runs, with their Debian packages. */
export const HOST_PACKAGES = {
  'firefox-esr': ['firefox-esr'],
  '/usr/share/dokuwiki/bin/render.php': ['dokuwiki', 'php-cli'],
  curl: ['curl'],
  mkdocs: ['mkdocs', 'mkdocs-material'],
  nginx: ['nginx-light'],
  openssl: ['openssl'],
  WebKitWebDriver: ['webkit2gtk-driver'],
  'xvfb-run': ['xvfb', 'xauth'],
};

export const onPath = (name: string) => which.sync(name, { nothrow: true });

/** Installs Debian packages where that is possible without asking, and says whether it was. */
export function installWithApt(...packages: string[]): boolean {
  if (!isRoot || !onPath('apt-get')) return false;
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } } as const;
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
  return true;
}

/** The path of a Chromium: `CHROME_PATH`, one on PATH, or one installed now. */
export async function chromePath(): Promise<string> {
  const found = process.env.CHROME_PATH || NAMES.map(onPath).find(Boolean);
  if (found) return found;

  console.log('Found no browser in CHROME_PATH or on PATH. Installing one.');
  if (installWithApt('chromium', 'fonts-liberation')) return which('chromium');
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('No Chrome build exists for this platform. Install Chromium and set CHROME_PATH.');
  const buildId = await resolveBuildId(Browser.CHROME, platform, 'stable');
  return (await install({ browser: Browser.CHROME, buildId, cacheDir: resolve('.cache/browsers') })).executablePath;
}
