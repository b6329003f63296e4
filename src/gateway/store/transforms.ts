// What the gateway changes in OAP's replies. It is done once, before a reply is kept or shared.
import { Duplex, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Question } from '../../oap/question.js';
import { maskBytes } from '../../text/masking/json-stream.js';
import type { OapSettings } from '../cli/settings.js';
import { maskFiles, maskView, type FetchStoredFiles } from '../masking/reply.js';
import { maskTitles } from '../masking/titles.js';
import { unreadable } from '../upstream/failures.js';
import { askOap, type WholeReply } from '../upstream/request.js';
import type { Target } from './target.js';

/** Other files of the target's session. They come straight from OAP: the store has only masked ones. */
function otherFiles({ path }: Target, settings: OapSettings, signal: AbortSignal): FetchStoredFiles {
  return async (seqs) => {
    const otherPath = `${path.replace(/&seq=[^&]*/g, '')}${seqs.map((seq) => `&seq=${seq}`).join('')}`;
    const reply = await askOap(settings, { path: otherPath, gzip: true, signal });
    if (reply.statusCode !== 200) throw unreadable(reply.destroy());
    return reply.headers['content-encoding'] === 'gzip' ? pipeline(reply, createGunzip(), () => {}) : reply;
  };
}

/** New streams for one document, or one reply of stored files, to pass through. They take and give plain bytes. */
export function bodyTransforms(target: Target, settings: OapSettings, signal: AbortSignal): Duplex[] {
  const { masker } = settings;
  if (!masker) return [];
  const mask = (reply: AsyncIterable<Uint8Array>) =>
    target.route === 'view' ? maskView(reply, masker) : maskFiles(reply, masker, otherFiles(target, settings, signal));
  return [Duplex.from(mask)];
}

/** OAP's error about a document or files, as callers may see it. It can quote what it could not read. */
export function editError(reply: WholeReply, { masker }: OapSettings): WholeReply {
  return masker ? { ...reply, bytes: Buffer.from(maskBytes(reply.bytes, (text) => masker.body(text))) } : reply;
}

/** OAP's answer to one question, as callers may see it. */
export function editAnswer(question: Question, answer: unknown, { masker }: OapSettings): unknown {
  if (masker) maskTitles(question, answer, masker);
  return answer;
}
