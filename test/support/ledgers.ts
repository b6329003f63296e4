import { Hono } from 'hono';
import { sampleLedgers } from '../../demo/sample-oap/ledgers.js';
import { sampleOap } from './sample-oap.js';

/** `sampleOap` behind the gateway's ledger routes. `asked` holds the page's own requests, each as the last part of its path. */
export function sampleGateway(options = {}) {
  const backend = sampleOap(options);
  const { pathname } = new URL(backend.endpoint);
  const app = new Hono()
    .route(pathname, sampleLedgers(backend.oap, pathname))
    .all('*', ({ req }) => backend.oap.fetch(req.raw));
  const asked: string[] = [];
  const fetch = async (url, init?) => {
    asked.push(new URL(url).pathname.split('/').at(-1));
    return app.fetch(new Request(url, init));
  };
  return { ...backend, fetch, asked };
}
