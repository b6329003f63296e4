import { WidgetError } from '../../widget-error.js';
import type { ConversationNode, RecordPosition } from '../model/document-types.js';
import type { CleanBody } from '../model/text-outlet.js';
import { storedFault } from '../files/failures.js';
import type { FileLoader } from '../files/file-loader.js';
import { compareRequests, type RequestChanges } from './compare.js';
import type { Manifest } from './manifest.js';
import { loadBodyFiles, loadBodyRecord, rebuildBody } from './rebuild.js';
import { type Prompt, readPrompt } from './shapes.js';

/** A request or response as views get it: rebuilt, checked against its digest, and then cleaned. */
export interface LoadedBody
  extends CleanBody, Pick<Manifest, 'role' | 'sha256' | 'masked' | 'maskedByGateway' | 'previousRequest'> {
  /** The size of the recorded body. */
  sizeBytes: number;
  prompt: Prompt;
  /** Other files were stored under the number of its file. */
  hasCopies: boolean;
}

export interface CallComparison {
  previous: ConversationNode;
  /** Undefined when the two cannot be compared by position: one continues a thread, or has no known shape. */
  changes?: RequestChanges;
  /** OAP masked the system prompt or the tool definitions, so a change inside them cannot be seen. */
  masked: boolean;
}

export const bodyPosition = (call: ConversationNode, role: 'request' | 'response'): RecordPosition | undefined =>
  call.provider_bodies?.find((body) => body.role === role)?.ref;

export async function loadBody(loader: FileLoader, position: RecordPosition): Promise<LoadedBody> {
  const { outlet, slice } = loader;
  const { manifest, bytes, hasCopies } = await rebuildBody(loader, position);
  await slice.next();
  const body = outlet.body(bytes);
  if (slice.over) await slice.next();
  const { role, sha256, masked, maskedByGateway, previousRequest } = manifest;
  return {
    ...body,
    role: role && outlet.text(role, 'role'),
    previousRequest: previousRequest && outlet.text(previousRequest, 'previous_request'),
    sha256,
    masked,
    maskedByGateway,
    hasCopies,
    sizeBytes: bytes.length,
    prompt: readPrompt(role, body.text),
  };
}

/** A call's request and response. Each is absent if it was not captured, and fails without spoiling the other. */
export async function loadCallBodies(loader: FileLoader, call: ConversationNode) {
  const load = async (role: 'request' | 'response') => {
    const position = bodyPosition(call, role);
    return position && loadBody(loader, position).catch(storedFault);
  };
  await loadBodyFiles(loader, call.provider_bodies?.map(({ ref }) => ref.seq) ?? []);
  return { request: await load('request'), response: await load('response') };
}

function requestOf(call: ConversationNode): RecordPosition {
  const position = bodyPosition(call, 'request');
  if (position) return position;
  throw new WidgetError('not-captured', ({ msg }) => msg('The requests of both calls must have been captured.'));
}

/**
 * The call whose response a request names as the one before it. Side calls, such as one that writes a title, can
 * come between the two, so the nearest call is only the fallback.
 */
async function findPrevious(loader: FileLoader, { previousRequest }: LoadedBody, earlier: ConversationNode[]) {
  for (const call of previousRequest && earlier.length > 1 ? earlier : []) {
    const position = bodyPosition(call, 'response');
    const response = position && (await loadBodyRecord(loader, position).catch(storedFault));
    if (response && 'manifest' in response && response.manifest.request === previousRequest) return call;
  }
  return earlier[0];
}

/**
 * Rebuilds the requests of two model calls, and finds what changed and where they first differ.
 * @param earlier The call to compare with; or candidates, nearest first, to pick the request's own predecessor from.
 */
export async function compareCalls(
  loader: FileLoader,
  earlier: ConversationNode | ConversationNode[],
  call: ConversationNode,
): Promise<CallComparison> {
  const request = await loadBody(loader, requestOf(call));
  const previous = await findPrevious(loader, request, [earlier].flat());
  const before = await loadBody(loader, requestOf(previous));
  const [from, to] = [before.prompt, request.prompt];
  return {
    previous,
    changes: from.kind === 'request' && to.kind === 'request' ? compareRequests(from, to) : undefined,
    masked: before.masked || request.masked,
  };
}
