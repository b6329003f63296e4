// The page that a link opens: its widget, or why there is none.
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { setTimeout as delay } from 'node:timers/promises';
import { EMBED_POLICY, noticePage, widgetPage } from '../routes/embed.js';
import type { LinkedConversations } from './conversations.js';
import { EXCERPT_FILE, type LinkEnv } from './data-routes.js';
import { LinkFault } from './link-fault.js';
import type { Link } from './link.js';
import { checkAgent } from './missing-agent.js';

/** One folder for all links, so that browsers keep the scripts once, and no script's address holds a token. */
const WIDGETS_FOLDER = '../widgets';
/** These change no number, so the address may set them. */
const FREE_INPUTS = ['theme', 'width', 'height', 'density'];
/** How long the page waits to hear of a wrong agent or excerpt. After that, the widget's own loading shows. */
const CHECK_WAIT_MS = 10;
const CHECK_LIMIT_MS = 10_000;
const RETRY_SECONDS = 30;

export function freeInputs({ req }: Context): Record<string, string> {
  return Object.fromEntries(Object.entries(req.query()).filter(([name]) => FREE_INPUTS.includes(name)));
}

function attributesOf({ inputs, conversation, excerpt }: Link): Record<string, string> {
  if (!excerpt) return { ...inputs, ...(conversation && { 'conversation-instance': conversation.instance }) };
  // The file holds the excerpt alone, so the widget has no ends to apply or to lift.
  const kept = Object.entries(inputs).filter(([name]) => !['conversation', 'since', 'until'].includes(name));
  return { ...Object.fromEntries(kept), src: EXCERPT_FILE };
}

function setPageHeaders(context: Context): void {
  context.header('Cache-Control', 'no-store');
  // It has no `frame-ancestors`: any site may frame a link.
  context.header('Content-Security-Policy', EMBED_POLICY);
}

export async function linkPage(context: Context<LinkEnv>, conversations: LinkedConversations): Promise<Response> {
  const { link } = context.var;
  // The check outlasts this request, since the page asks again if its widget fails.
  const signal = AbortSignal.timeout(CHECK_LIMIT_MS);
  const checking = link.excerpt ? conversations.excerpt(link) : checkAgent(link, conversations.store, signal);
  const early = await Promise.race([checking.catch((error: unknown) => error), delay(CHECK_WAIT_MS)]);
  if (early instanceof LinkFault) throw early;
  setPageHeaders(context);
  const attributes = new URLSearchParams({ ...attributesOf(link), ...freeInputs(context) });
  return context.html(widgetPage(link.tag, WIDGETS_FOLDER, attributes));
}

export async function faultPage(context: Context, message: string, status: ContentfulStatusCode): Promise<Response> {
  setPageHeaders(context);
  if (status >= 500) context.header('Refresh', String(RETRY_SECONDS));
  return context.html(noticePage('This link does not open', message, WIDGETS_FOLDER), status);
}
