import 'oap-agent-widgets';
import 'oap-agent-widgets/react';
import { useEffect, useRef, useState } from 'react';
import type { OapScope } from 'oap-agent-widgets/oap-scope';

const withToken = (url: string, init?: RequestInit) => fetch(`${url}${url.includes('?') ? '&' : '?'}token=1`, init);

export function App() {
  const [service, setService] = useState('Claude Code');
  const [status, setStatus] = useState('');
  const [isByModel, setByModel] = useState(true);
  const scope = useRef<OapScope>(null);
  // Hydration sets neither functions nor listeners on custom elements.
  useEffect(() => {
    const stop = new AbortController();
    scope.current!.fetch = withToken;
    scope.current!.addEventListener(
      'oap-select',
      (event) => {
        event.preventDefault();
        setService(event.detail.service!);
      },
      stop,
    );
    return () => stop.abort();
  }, []);
  return (
    <oap-scope ref={scope} endpoint="/oap" service={service} from="now-7d" time-zone="utc">
      <h1>{service}</h1>
      <output>{status}</output>
      <button onClick={() => setByModel(false)}>By type</button>
      <agent-list />
      <agent-tokens-chart by={isByModel ? 'model' : undefined} compare={isByModel} hide-empty={isByModel} />
      {!isByModel && <cache-share-gauge service={undefined} onoap-status={({ detail }) => setStatus(detail.status)} />}
    </oap-scope>
  );
}
