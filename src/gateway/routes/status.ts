import type { Handler } from 'hono';
import { html, raw } from 'hono/html';
import { createHash } from 'node:crypto';
import { checkOap, type OapStatus } from '../upstream/check-oap.js';
import type { OapSettings } from '../cli/settings.js';
import { htmlPage } from './html-page.js';

const STYLE = `
  html { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
  body { max-width: 40rem; margin: 3rem auto; padding: 0 1rem }
  h1 { font-size: 1.5rem } h2 { font-size: 1rem; margin: 1.5rem 0 0 } h2 + * { margin-top: 0.25rem }
  .state { padding: 0.75rem 1rem; border-left: 4px solid #2da44e; background: #8881 }
  .problem { border-color: #e5484d }`;
const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64');
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; frame-ancestors 'none'`;

const agentItem = (name: string) =>
  html`<li>
    <a href="embed?${new URLSearchParams({ widget: 'agent-dashboard', service: name }).toString()}">${name}</a>
  </li>`;

function page({ problems, served }: OapStatus, { allowConversations, masker }: OapSettings) {
  const body = html`<h1>The gateway is running</h1>
    ${problems.length === 0 ? html`<p class="state">OAP answers.</p>` : ''}
    ${problems.map((problem) => html`<p class="state problem">${problem}</p>`)}
    ${
      served.length > 0
        ? html`<h2>Agents</h2>
            <ul>
              ${served.map(agentItem)}
            </ul>`
        : ''
    }
    <h2>Conversations</h2>
    <p>
      ${allowConversations ? `On. Secrets are ${masker ? 'masked' : 'not masked'}.` : html`Off. <code>--allow-conversations</code> turns them on.`}
    </p>
    <h2>In your own page</h2>
    <p>
      Load <code>widgets/all.js</code> from this address, and set <code>endpoint</code> to <code>oap</code> below it. A
      page on another origin needs <code>--allow-origin</code>.
    </p>`;
  return htmlPage('OAP agent widgets: gateway', raw(`<style>${STYLE}</style>`), body);
}

/** The page at the URL that the command prints. */
export function statusRoute(settings: OapSettings): Handler {
  let checking: Promise<OapStatus> | undefined;
  return async (context) => {
    const status = await (checking ??= checkOap(settings).finally(() => (checking = undefined)));
    context.header('Cache-Control', 'no-store');
    context.header('Content-Security-Policy', POLICY);
    return context.html(page(status, settings));
  };
}
