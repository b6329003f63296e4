import { html } from 'hono/html';

type Markup = ReturnType<typeof html>;

/** A whole page. Keep its URLs relative, so that the gateway can sit under any path of a proxy. */
export function htmlPage(title: string, head: Markup, body: Markup): Markup {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${head}
      </head>
      <body>
        ${body}
      </body>
    </html>`;
}
