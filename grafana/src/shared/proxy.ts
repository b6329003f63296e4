// Reaches the gateway through Grafana's data source proxy, which adds the secret header on the server.
import type { DataSourceInstanceSettings } from '@grafana/data';
import { config, getDataSourceSrv } from '@grafana/runtime';
import { parseEndpoint } from '../../../src/inputs/parse.js';
import type { Fetch } from '../../../src/oap/http.js';
import metadata from '../datasource/plugin.json';

export const DATA_SOURCE_TYPE = metadata.id;

export const listDataSources = () => getDataSourceSrv().getList({ pluginId: DATA_SOURCE_TYPE });

/** By uid or name. With neither, the default one, or else the first. */
export function findDataSource(wanted: string): DataSourceInstanceSettings | undefined {
  const sources = listDataSources();
  if (!wanted || wanted === 'default') return sources.find(({ isDefault }) => isDefault) ?? sources.at(0);
  return sources.find(({ uid }) => uid === wanted) ?? sources.find(({ name }) => name === wanted);
}

/** The settings' `url` is the proxy's path, without the sub-path that Grafana is served under. */
export const endpointOf = ({ url = '' }: DataSourceInstanceSettings) => parseEndpoint(config.appSubUrl + url);

/**
 * Grafana's own `backendSrv` holds a reply back until it is whole, so a conversation could not stream. This does the
 * two things that it would add: it names the tab's organization, and renews a session that has lapsed. All panels use
 * this one function, since widgets share requests only when they share a `fetch`.
 */
export const grafanaFetch: Fetch = async (url, init) => {
  const headers = new Headers(init?.headers);
  const { orgId, isSignedIn } = config.bootData.user;
  if (orgId) headers.set('X-Grafana-Org-Id', String(orgId));
  const response = await fetch(url, { ...init, headers });
  if (response.status !== 401 || !isSignedIn) return response;
  return (await renewSession()) ? fetch(url, { ...init, headers }) : response;
};

let renewal: Promise<boolean> | undefined;

/** Requests that fail together wait for one renewal, since each would replace the token of the one before. */
function renewSession(): Promise<boolean> {
  const renew = async () => {
    const base = `${config.appSubUrl}/api`;
    const rotated = await fetch(`${base}/user/auth-tokens/rotate`, { method: 'POST' });
    return rotated.ok || (await fetch(`${base}/login/ping`)).ok;
  };
  return (renewal ??= renew().finally(() => (renewal = undefined)));
}
