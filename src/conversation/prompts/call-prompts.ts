import { WidgetError } from '../../widget-error.js';
import type { ConversationNode, Position } from '../document-types.js';
import { decodeUtf8 } from '../files/bytes.js';
import type { FileLoader } from '../files/file-loader.js';
import { compareRequests, type RequestChanges } from './compare.js';
import { loadBodyRecord, rebuildBody, type RebuiltBody } from './rebuild.js';
import { type Prompt, readPrompt } from './shapes.js';

export interface LoadedBody extends RebuiltBody {
  text: string;
  prompt: Prompt;
}

export interface CallComparison {
  /** Undefined when the two cannot be compared by position: one continues a thread, or has no known shape. */
  changes?: RequestChanges;
  /** OAP masked the system prompt or the tool definitions, so a change inside them cannot be seen. */
  masked: boolean;
}

export const bodyPosition = (call: ConversationNode, role: 'request' | 'response'): Position | undefined =>
  call.provider_bodies?.find((body) => body.role === role)?.ref;

export async function loadBody(loader: FileLoader, position: Position): Promise<LoadedBody> {
  const body = await rebuildBody(loader, position);
  await loader.slice.next();
  const text = decodeUtf8(body.bytes);
  if (loader.slice.over) await loader.slice.next();
  return { ...body, text, prompt: readPrompt(body.manifest.role, text) };
}

export function compareBodies(previous: LoadedBody, request: LoadedBody): CallComparison {
  const [before, after] = [previous.prompt, request.prompt];
  return {
    changes: before.kind === 'request' && after.kind === 'request' ? compareRequests(before, after) : undefined,
    masked: previous.manifest.masked || request.manifest.masked,
  };
}

function requestOf(call: ConversationNode): Position {
  const position = bodyPosition(call, 'request');
  if (position) return position;
  throw new WidgetError('not-captured', ({ msg }) => msg('The requests of both calls must have been captured.'));
}

/** Rebuilds the requests of two model calls, and finds what changed and where they first differ. */
export async function compareCalls(
  loader: FileLoader,
  previous: ConversationNode,
  call: ConversationNode,
): Promise<CallComparison> {
  const request = await loadBody(loader, requestOf(call));
  return compareBodies(await loadBody(loader, requestOf(previous)), request);
}

/**
 * The call whose response a request names as the one before it. Side calls, such as one that writes a title, can
 * come between the two, so the nearest call is only the fallback.
 * @param earlier Calls of the same stream, nearest first.
 */
export async function findPreviousCall(
  loader: FileLoader,
  request: LoadedBody,
  earlier: ConversationNode[],
): Promise<ConversationNode | undefined> {
  const { previousRequest } = request.manifest;
  for (const call of previousRequest ? earlier : []) {
    const response = bodyPosition(call, 'response');
    try {
      if (response && (await loadBodyRecord(loader, response)).manifest.request === previousRequest) return call;
    } catch (error) {
      if (!(error instanceof WidgetError) || error.recovery.transient) throw error;
    }
  }
  return earlier[0];
}
