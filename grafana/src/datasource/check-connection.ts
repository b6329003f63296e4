// "Save & test". A request passes Grafana's proxy, any login in front of the gateway, the gateway and OAP, and the
// message must say which of them failed.
import type { TestDataSourceResponse } from '@grafana/data';
import { OapClient } from '../../../src/oap/client.js';
import { listConversations } from '../../../src/oap/conversation-list.js';
import type { Fetch } from '../../../src/oap/http.js';
import { hasErrorCode, toWidgetError } from '../../../src/widget-error.js';
import { grafanaFetch } from '../shared/proxy.js';
import { EVERY_VIEWER_CAN_READ } from './config-editor.js';

interface FailedReply {
  status: number;
  body: string;
}

export async function checkConnection(endpoint: string): Promise<TestDataSourceResponse> {
  let failedReply: FailedReply | undefined;
  const watchedFetch: Fetch = async (url, init) => {
    const response = await grafanaFetch(url, init);
    if (!response.ok) failedReply = { status: response.status, body: await response.clone().text() };
    return response;
  };
  try {
    // A client of its own, since a shared one remembers answers from before the settings changed.
    return { status: 'success', message: await describeGateway(new OapClient(endpoint, watchedFetch)) };
  } catch (error) {
    const cause = failedReply && (await explainReply(failedReply, endpoint));
    return { status: 'error', message: cause ?? toWidgetError(error).message };
  }
}

function describeGateway(client: OapClient): Promise<string> {
  const demand = { signal: new AbortController().signal };
  return client.withServer(demand, async (server) => {
    const { agents, nowMs } = server;
    if (agents.length === 0) return 'Connected, but no agent has reported to this OAP yet.';
    const connected = `Connected. OAP has ${agents.length === 1 ? '1 agent' : `${agents.length} agents`}.`;
    try {
      await listConversations(
        client,
        server,
        { service: agents[0].name, limit: 1 },
        { fromMs: nowMs, toMs: nowMs },
        demand,
      );
      return `${connected} Conversations are on. ${EVERY_VIEWER_CAN_READ}`;
    } catch (error) {
      if (hasErrorCode(error, 'refused', 'conversations-off')) return `${connected} ${error.message}`;
      throw error;
    }
  });
}

/** Undefined where the widgets' own message already names the cause. */
async function explainReply({ status, body }: FailedReply, endpoint: string): Promise<string | undefined> {
  // Grafana turns a 401 from behind its proxy into this, so that it does not sign the user out.
  if (status === 400 && body.includes('Authentication to data source failed'))
    return 'The server at this URL wants a login (401). Check the secret header’s name and value.';
  // The gateway explains each of its own failures, and Grafana's proxy does not.
  if (status === 502 && !body)
    return 'Grafana’s server cannot connect to this URL. Check it, and that the gateway runs with a --host that Grafana can reach.';
  if (status === 504 && !body)
    return 'Grafana’s server got no answer from this URL in time. Check it, and any firewall.';
  if (status !== 404) return undefined;
  const isGatewayRoot = await grafanaFetch(`${endpoint}/healthz`).then(({ ok }) => ok);
  return isGatewayRoot
    ? 'This is the gateway’s own address. Add /oap to the URL.'
    : 'Nothing is at this URL (404). It should be the gateway’s address, followed by /oap.';
}
