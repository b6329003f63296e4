/** How `until` waits for a real OAP. */
export const OAP_PACE = { patienceMs: 300_000, intervalMs: 500 };

export const graphqlRequest = (query, variables?) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ query, variables }),
});

/** The `data` of a query that must succeed. It shares no code with the widgets' client. */
export async function ask(url, query, variables?) {
  const response = await fetch(`${url}/graphql`, graphqlRequest(query, variables));
  if (!response.ok) throw new Error(`${url}/graphql answered ${response.status}: ${await response.text()}`);
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}

const TEXT_LENGTH = { DAY: 10, HOUR: 13, MINUTE: 15, SECOND: 17 };

export const offsetMsOf = (zone) => Number(`${zone[0]}1`) * (zone.slice(1, 3) * 60 + Number(zone.slice(3))) * 60_000;

/** From the bucket that holds `firstMs` to the one that holds `lastMs`, on a server in a zone such as `+0530`. */
export function durationOf(zone, step, firstMs, lastMs) {
  const text = (atMs) =>
    new Date(atMs + offsetMsOf(zone)).toISOString().replace('T', ' ').replaceAll(':', '').slice(0, TEXT_LENGTH[step]);
  return { start: text(firstMs), end: text(lastMs), step };
}
