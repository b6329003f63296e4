// Serves demo/pages/, each page with the shared head and navigation, and with its subject filled in.
import { serveStatic } from '@hono/node-server/serve-static';
import { html } from 'hono/html';
import { existsSync, readFileSync } from 'node:fs';
import type { App } from '../../src/gateway/app.js';
import { packagePath } from '../../src/gateway/paths.js';
import type { Subject } from './subject.js';

const PAGES = {
  '/': 'Overview',
  '/gallery.html': 'Gallery',
  '/dashboard.html': 'Dashboard',
  '/explorer.html': 'Explorer',
  '/wiki.html': 'Wiki',
  '/portal.html': 'Portal',
};

const LANGUAGES = {
  en: 'English',
  de: 'Deutsch',
  es: 'Español',
  fr: 'Français',
  ja: '日本語',
  ko: '한국어',
  pt: 'Português',
  'zh-CN': '简体中文',
};

const HEAD = `<meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="/site.css" />
    <script src="/site.js"></script>
    `;

function siteHeader(currentPath: string, isSample: boolean, problem?: string) {
  const links = Object.entries(PAGES).map(
    ([path, name]) => html`<a href="${path}" aria-current="${path === currentPath ? 'page' : 'false'}">${name}</a>`,
  );
  const languages = Object.entries(LANGUAGES).map(
    ([code, name]) => html`<option value="${code}" lang="${code}">${name}</option>`,
  );
  return html`<header class="site">
    <b>OAP agent widgets</b>
    <span class="badge">${isSample ? 'Sample data' : 'Your OAP'}</span>
    <nav aria-label="Demo pages">${links}</nav>
    <div class="settings">
      <select id="language" aria-label="Language of the widgets">
        ${languages}
      </select>
      <label><input id="dark" type="checkbox" role="switch" /> Dark</label>
    </div>
    ${problem && html`<p class="problem">${problem}</p>`}
  </header>`;
}

const escapeHtml = (text: string) => (html`${text}` as string).toString();

/** `{{name}}` is text, `{{name:url}}` a part of a URL, and `{{name:code}}` a part of some HTML that is shown. */
function fillIn(page: string, subject: Subject): string {
  const encoders = { text: String, url: encodeURIComponent, code: escapeHtml };
  return page.replace(/\{\{(\w+)(?::(url|code))?\}\}/g, (_, name: keyof Subject, form?: 'url' | 'code') =>
    escapeHtml(encoders[form ?? 'text'](subject[name] ?? '')),
  );
}

export function servePages(app: App, isSample: boolean, subjectNow: () => Subject | Promise<Subject>): void {
  app.on('GET', ['/', '/:file{[a-z-]+\\.html}'], async (context, next) => {
    const path = packagePath(`demo/pages/${context.req.param('file') ?? 'index.html'}`);
    if (!existsSync(path)) return next();
    const subject = await subjectNow();
    const header = (await siteHeader(context.req.path, isSample, subject.problem)).toString();
    const page = fillIn(readFileSync(path, 'utf8'), subject)
      .replace('<title>', (tag) => HEAD + tag)
      .replace(/<body[^>]*>/, (tag) => tag + header);
    context.header('Cache-Control', 'no-store');
    return context.html(page);
  });
  app.get('/custom-elements.json', serveStatic({ path: packagePath('dist/custom-elements.json') }));
  app.get('*', serveStatic({ root: packagePath('dist/demo') }));
}
