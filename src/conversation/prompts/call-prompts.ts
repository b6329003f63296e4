import type { ConversationNode, RecordPosition } from '../model/document-types.js';
import { type CleanBody, cleanBody } from '../model/long-outlet.js';
import { storedFault } from '../files/failures.js';
import type { FileLoader } from '../files/file-loader.js';
import type { Manifest } from './manifest.js';
import { loadBodyFiles, rebuildBody } from './rebuild.js';
import { type Prompt, readPrompt } from './shapes.js';

/** A request or response as views get it: rebuilt, checked against its digest, and then cleaned. */
export interface LoadedBody extends CleanBody, Pick<Manifest, 'role' | 'sha256' | 'masked' | 'maskedByGateway'> {
  /** The size of the recorded body. */
  sizeBytes: number;
  prompt: Prompt;
  /** Other files were stored under the number of its file. */
  hasCopies: boolean;
}

export const bodyPosition = (call: ConversationNode, role: 'request' | 'response'): RecordPosition | undefined =>
  call.provider_bodies?.find((body) => body.role === role)?.ref;

export async function loadBody(loader: FileLoader, position: RecordPosition): Promise<LoadedBody> {
  const { outlet, slice } = loader;
  const { manifest, bytes, hasCopies } = await rebuildBody(loader, position);
  await slice.next();
  const body = await cleanBody(outlet, bytes, slice);
  if (slice.over) await slice.next();
  const { role, sha256, masked, maskedByGateway } = manifest;
  return {
    ...body,
    role: role && outlet.text(role, 'role'),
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
