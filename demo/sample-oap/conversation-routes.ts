import type { StoredConversation } from './conversations/index.js';
import { problemReply, statusReply, utf8, type Reply } from './reply.js';
import type { ServerState } from './server-state.js';

const MAX_FILES = 32;
const NEWLINE = 0x0a;

const success = (type: string, body: Uint8Array[]): Reply => ({
  status: 200,
  headers: { 'content-type': `application/vnd.skywalking.asz.${type}; charset=utf-8`, vary: 'Accept-Encoding' },
  body,
});

export const isConversation = (service: string, instance: string, id: string) => (stored: StoredConversation) =>
  stored.service === service && stored.instance === instance && stored.row.conversation === id;

function decoded(pathSegment: string): string | undefined {
  try {
    return decodeURIComponent(pathSegment);
  } catch {
    return undefined;
  }
}

function faultOfFilesQuery(query: URLSearchParams): string | undefined {
  const seqs = query.getAll('seq');
  if (!query.get('session')) return 'session is required';
  if (seqs.length === 0 || seqs.length > MAX_FILES) return `between 1 and ${MAX_FILES} seq values are required`;
  return seqs.every((seq) => /^0*[1-9]\d*$/.test(seq)) ? undefined : 'seq must be a positive integer';
}

/** Each file once, by ascending seq, after its naming line. One that is not stored is silently left out. */
function framedFiles(stored: StoredConversation, query: URLSearchParams): Uint8Array[] {
  const seqs = [...new Set(query.getAll('seq').map(Number))].sort((a, b) => a - b);
  return seqs.flatMap((seq) => {
    const file = stored.file(query.get('session')!, seq);
    if (!file) return [];
    const endsOpen = file.bytes.length > 0 && file.bytes.at(-1) !== NEWLINE;
    return [utf8(`${JSON.stringify(file.naming)}\n`), file.bytes, ...(endsOpen ? [utf8('\n')] : [])];
  });
}

export function conversationReply(
  route: 'view' | 'files',
  encodedId: string,
  request: Request,
  server: ServerState,
): Reply {
  // 10.1.0 refuses every GET, whatever its path.
  if (!server.isAtLeast('10.2')) return statusReply(405);
  if (!server.isAtLeast('11.1') || !server.hasConversationModule) return statusReply(404);
  if (request.method !== 'GET') return statusReply(405);

  const id = decoded(encodedId);
  if (id === undefined) return statusReply(400);
  const query = new URL(request.url).searchParams;
  const [service, instance] = [query.get('service'), query.get('instance')];
  if (!service || !instance) return problemReply(400, 'service and instance are required');
  if (!/^(true|false)$/i.test(query.get('coldStage') ?? 'false')) {
    return problemReply(400, 'coldStage must be true or false');
  }
  const fault = route === 'files' && faultOfFilesQuery(query);
  if (fault) return problemReply(400, fault);

  const stored = server.conversations.find(isConversation(service, instance, id));
  if (!stored) return problemReply(404, `no round of conversation ${id} is stored for this sender`);
  return route === 'view'
    ? success('view+json; version=1.0', [stored.view()])
    : success('files+ndjson', framedFiles(stored, query));
}
