import { OapClient } from '../../oap/client.js';
import { REFUSAL_HEADER } from '../../oap/errors.js';
import { problemBody, Refused } from '../access/refusal.js';
import type { ServeQuery } from '../query/serve-query.js';
import { UpstreamFailure } from '../upstream/failures.js';

/** For running the widgets' own queries inside the gateway. It reads no documents or files. */
export function localClient(query: ServeQuery): OapClient {
  return new OapClient('http://gateway/oap', async (_, { body, signal, cache } = {}) => {
    try {
      const { status, headers, bytes } = await query(body as string, { signal: signal!, isReload: cache === 'reload' });
      return new Response(String(bytes), { status, headers });
    } catch (error) {
      if (!(error instanceof Refused || error instanceof UpstreamFailure)) throw error;
      const [status, reason, aliases] =
        error instanceof Refused ? [error.status, error.kind, error.aliases] : [502, error.fault];
      return Response.json(problemBody(status, error.message, aliases), {
        status,
        headers: { [REFUSAL_HEADER]: reason ?? '' },
      });
    }
  });
}
