// A stand-in for Grafana's server, under the sub-path /grafana. Its proxy does what Grafana's source says: it drops
// some headers, adds the secret one, gives up on late headers, and hides a 401 from behind it.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { extname } from 'node:path';
import { bundleHost, RELEASES } from './bundle-host.js';

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml', '.json': 'application/json' };
const DROPPED_HEADERS = ['origin', 'referer', 'cookie', 'host'];

function proxy(incoming, outgoing, { url, headers: secret = {}, headerTimeoutMs = 30_000 }, path: string) {
  const kept = Object.entries(incoming.headers).filter(([name]) => !DROPPED_HEADERS.includes(name));
  const upstream = request(url + path, {
    method: incoming.method,
    // On a busy machine the gateway may close an idle connection just as it is used again.
    agent: false,
    headers: { ...Object.fromEntries(kept), ...secret },
  });
  const fail = (status: number) =>
    outgoing.headersSent ? outgoing.writableEnded || outgoing.destroy() : outgoing.writeHead(status).end();
  const timer = setTimeout(() => fail(504), headerTimeoutMs);
  upstream.on('response', (reply) => {
    clearTimeout(timer);
    if (outgoing.headersSent) return;
    if (reply.statusCode === 401) return void outgoing.writeHead(400).end('Authentication to data source failed');
    outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders();
    reply.on('error', () => outgoing.destroy()).pipe(outgoing);
  });
  upstream.on('error', () => fail(502));
  outgoing.on('close', () => (clearTimeout(timer), upstream.destroy()));
  incoming.pipe(upstream);
}

export async function startGrafana(release: keyof typeof RELEASES) {
  const host = await bundleHost(release);
  const folders = {
    '/grafana/public/host': host,
    '/grafana/public/plugins/': 'grafana/dist/',
    '/grafana/public/build/img/': `${RELEASES[release]}/node_modules/@grafana/ui/dist/public/img/`,
  };
  const grafana = {
    url: '',
    /** By uid: `{url, headers, headerTimeoutMs}`. */
    dataSources: {},
    /** What the next page shows: see test/host/main.tsx. */
    setup: {},
    /** What came to the proxy. */
    proxied: [],
    isSessionLapsed: false,
    renewals: 0,
    close: () => void server.close().closeAllConnections(),
  };
  const server = createServer((incoming, outgoing) => {
    const [, uid, path] = /^\/grafana\/api\/datasources\/proxy\/uid\/([\w-]+)(\/.*)/.exec(incoming.url) ?? [];
    if (uid && grafana.isSessionLapsed) return outgoing.writeHead(401).end();
    if (uid) {
      grafana.proxied.push({ uid, path, headers: incoming.headers });
      return proxy(incoming, outgoing, grafana.dataSources[uid], path);
    }
    const { pathname } = new URL(incoming.url, grafana.url);
    if (pathname === '/grafana/api/user/auth-tokens/rotate') {
      Object.assign(grafana, { isSessionLapsed: false, renewals: grafana.renewals + 1 });
      return outgoing.end('{}');
    }
    if (pathname === '/grafana/d') {
      return outgoing.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html><meta charset="utf-8">
        <base href="/grafana/"><link rel="icon" href="data:,"><link rel="stylesheet" href="public/host.css">
        <div id="root"></div><script>setup = ${JSON.stringify(grafana.setup)}</script><script src="public/host.js"></script>`);
    }
    const [prefix, folder] = Object.entries(folders).find(([prefix]) => pathname.startsWith(prefix)) ?? [];
    const file = prefix && folder + pathname.slice(prefix.length);
    // Grafana's packages lack its fonts and a few of its icons.
    const isGrafanas = /^\/grafana\/public\/(build|fonts)\//.test(pathname);
    if (!file || !existsSync(file)) return outgoing.writeHead(isGrafanas ? 204 : 404).end();
    const headers = { 'content-type': `${TYPES[extname(file)]}; charset=utf-8`, 'cache-control': 'max-age=3600' };
    outgoing.writeHead(200, headers).end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  grafana.url = `http://127.0.0.1:${server.address().port}/grafana`;
  return grafana;
}
