import type { Handler } from 'hono';
import { html } from 'hono/html';
import { readdirSync, readFileSync } from 'node:fs';
import { excerpt } from '../../widget-error.js';
import { isOwnOrigin, listsOrigin } from '../access/guards.js';
import { packagePath } from '../paths.js';
import type { Access } from '../cli/settings.js';
import { htmlPage } from './html-page.js';

export const EMBED_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'";
/** Files of `dist/browser/` that look like a tag but show nothing alone. */
const NOT_EMBEDDED = ['oap-scope'];

const widgetTags = () =>
  readdirSync(packagePath('dist/browser'))
    .flatMap((file) => /^([a-z]+(?:-[a-z]+)+)\.js$/.exec(file)?.[1] ?? [])
    .filter((tag) => !NOT_EMBEDDED.includes(tag));

/** An element's module and its static imports, to preload. A browser needs two more round trips to find them itself. */
function modulesOf(tag: string): string[] {
  const code = readFileSync(packagePath(`dist/browser/${tag}.js`), 'utf8');
  return [`${tag}.js`, ...new Set(code.match(/(?<=(?:from|import)"\.\/)[^"]+/g))];
}

const NO_SCRIPT =
  'This widget cannot run in this frame. The frame needs sandbox="allow-scripts allow-same-origin", or no sandbox.';

/** @param folder Where the widgets' files are, relative to the page. */
export function noticePage(title: string, message: string, folder = 'widgets') {
  const head = html`<link rel="stylesheet" href="${folder}/embed.css" />`;
  return htmlPage(title, head, html`<main><p id="notice">${message}</p></main>`);
}

/** @param fixedInputs The widget's attributes. Without them, the page reads its own URL. */
export function widgetPage(tag: string, folder = 'widgets', fixedInputs?: URLSearchParams) {
  const head = html`<link rel="stylesheet" href="${folder}/embed.css" />
    <script defer src="${folder}/embed.js" data-widget="${tag}" data-fixed="${fixedInputs?.toString()}"></script>
    ${modulesOf(tag).map((file) => html`<link rel="modulepreload" href="${folder}/${file}" />`)}`;
  return htmlPage(tag, head, html`<main><p id="notice" class="late">${NO_SCRIPT}</p></main>`);
}

/** The page for hosts that take only an iframe. Its script reads the widget's attributes from the URL. */
export function embedRoute({ allowFrames }: Access): Handler {
  return (context) => {
    const { headers } = context.req.raw;
    const referrer = headers.get('Referer') ?? '';
    const parentOrigin =
      headers.get('Sec-Fetch-Dest') === 'iframe' && URL.canParse(referrer) ? new URL(referrer).origin : '';
    context.header('Cache-Control', 'no-store');
    context.header('Referrer-Policy', 'same-origin');
    if (parentOrigin && !listsOrigin(allowFrames, parentOrigin) && !isOwnOrigin(parentOrigin, headers)) {
      // This error page holds no data, so any site may frame it. With `frame-ancestors` the reader would see only a
      // blank box.
      context.header('Content-Security-Policy', EMBED_POLICY);
      return context.html(
        noticePage(
          'Not allowed',
          `This site may not frame the widgets. Start the gateway with --allow-frame ${parentOrigin}`,
        ),
        403,
      );
    }

    context.header(
      'Content-Security-Policy',
      `${EMBED_POLICY}; frame-ancestors ${["'self'", ...allowFrames].join(' ')}`,
    );
    const tag = context.req.query('widget')?.trim().toLowerCase() ?? '';
    const tags = widgetTags();
    if (!tags.includes(tag)) {
      return context.html(
        noticePage('Unknown widget', `widget=${excerpt(tag)} cannot be read. It takes: ${tags.join(', ')}.`),
        400,
      );
    }
    return context.html(widgetPage(tag));
  };
}
