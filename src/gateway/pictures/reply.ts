import type { Context } from 'hono';
import { createHash } from 'node:crypto';
import { queueHeavyWork } from '../../async/scheduler.js';
import { LINGER_MS, SharedTasks } from '../../async/shared-tasks.js';
import type { OapClient } from '../../oap/client.js';
import { drawFailure } from '../../picture/message.js';
import { picturedWidget, type PicturedWidget } from '../../picture/widgets.js';
import { toWidgetError, type WidgetError } from '../../widget-error.js';
import { attributesOf, dataKeyOf, readPictureOptions, type PictureOptions } from './parameters.js';
import { toPng } from './png.js';

export const PICTURE_FORMATS = ['png', 'svg'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

/** Holds the error's code. A failure has status 200, since image proxies pass on no other picture. */
export const PICTURE_ERROR_HEADER = 'Oap-Picture-Error';

const CONTENT_TYPES = { svg: 'image/svg+xml; charset=utf-8', png: 'image/png' };
/** `private`, since a shared cache in front of a login would hand the picture to anyone. */
const CACHING = 'private, max-age=60';

type Loads = SharedTasks<{ done: ReturnType<PicturedWidget['load']> }>;
const loadsByClient = new WeakMap<OapClient, Loads>();

/** Adding up and pricing takes longer than drawing, so the readers of one page share it. */
function loadsOf(client: OapClient): Loads {
  if (!loadsByClient.has(client)) loadsByClient.set(client, new SharedTasks(LINGER_MS));
  return loadsByClient.get(client)!;
}

async function send(context: Context, svg: string, format: PictureFormat, density: number): Promise<Response> {
  const bytes = format === 'png' ? await toPng(svg, density) : Buffer.from(svg);
  context.header('Content-Type', CONTENT_TYPES[format]);
  context.header('Content-Security-Policy', "sandbox; default-src 'none'; frame-ancestors 'self'");
  context.header('ETag', `"${createHash('sha1').update(bytes).digest('base64url')}"`);
  return context.body(bytes as Uint8Array<ArrayBuffer>);
}

function sendFailure(context: Context, error: WidgetError, { sheet, density }: PictureOptions, format: PictureFormat) {
  context.header('Cache-Control', 'no-store');
  context.header(PICTURE_ERROR_HEADER, error.code);
  return send(context, drawFailure(sheet, error.describe(sheet.locale)), format, density);
}

/** A picture that states `error`, in the size, theme and language that `parameters` ask for. */
export async function failureReply(
  context: Context,
  error: WidgetError,
  parameters: URLSearchParams,
  format: PictureFormat,
): Promise<Response> {
  return sendFailure(context, error, await readPictureOptions(attributesOf(parameters)), format);
}

/** The picture of the widget that `parameters` name, or of why there is none. It does not check who asks. */
export async function pictureReply(
  context: Context,
  client: OapClient,
  parameters: URLSearchParams,
  format: PictureFormat,
): Promise<Response> {
  const attribute = attributesOf(parameters);
  const options = await readPictureOptions(attribute);
  const { sheet } = options;
  const done = new AbortController();
  const signal = AbortSignal.any([context.req.raw.signal, done.signal]);
  let svg: string;
  try {
    const widget = picturedWidget(attribute('widget') ?? '', attribute);
    sheet.heading ||= widget.heading(sheet.locale);
    if (!options.hasOwnWidth) sheet.widthPx = widget.defaultWidthPx;
    if (options.failure) throw toWidgetError(options.failure);
    const load = (signal: AbortSignal) => ({ done: widget.load(client, sheet.zone, { signal }) });
    const draw = await loadsOf(client).join(dataKeyOf(parameters), { signal }, load).done;
    // A page with many pictures asks for them all at once. Other requests get their turn in between.
    await queueHeavyWork();
    svg = draw(sheet);
  } catch (error) {
    signal.throwIfAborted();
    return await sendFailure(context, toWidgetError(error), options, format);
  } finally {
    done.abort();
  }
  context.header('Cache-Control', CACHING);
  return send(context, svg, format, options.density);
}
