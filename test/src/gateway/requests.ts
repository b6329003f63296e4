import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** One request with the path and headers exactly as given, which `fetch` would tidy up. */
export function rawRequest(base: string, path: string, { method = 'GET', headers = {}, body = undefined } = {}) {
  const { hostname, port } = new URL(base);
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, method, headers }, (reply) =>
      buffer(reply).then(
        (bytes) => resolve({ status: reply.statusCode, headers: reply.headers, bytes, text: bytes.toString() }),
        reject,
      ),
    )
      .on('error', reject)
      .end(body);
  });
}

export async function postQuery(base: string, query: string, variables?, headers = {}) {
  const reply = await rawRequest(base, '/oap/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query, variables }),
  });
  return { ...reply, refusal: reply.headers['oap-gateway-refusal'], json: () => JSON.parse(reply.text) };
}
