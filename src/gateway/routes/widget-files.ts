import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { compress } from 'hono/compress';
import { etag } from 'hono/etag';
import { packagePath } from '../paths.js';

/** The scripts and styles. @param folder The path that they are served under, such as `/widgets`. */
export function widgetFiles(folder: string): Hono {
  return new Hono().get(
    `${folder}/*`,
    compress(),
    etag(),
    async (context, next) => {
      await next();
      // The code is public. Letting any page load it lets the widget itself say that --allow-origin is missing.
      context.header('Access-Control-Allow-Origin', '*');
      const isHashed = context.res.ok && context.req.path.startsWith(`${folder}/chunks/`);
      context.header('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
    serveStatic({ root: packagePath('dist/browser'), rewriteRequestPath: (path) => path.slice(folder.length) }),
  );
}
