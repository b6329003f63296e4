// What the gateway changes in OAP's replies. It is done once, before a reply is kept or shared.
import type { Duplex } from 'node:stream';
import type { Question } from '../../oap/question.js';
import type { OapSettings } from '../cli/settings.js';
import type { Route } from './target.js';

/** New streams for one document, or one reply of stored files, to pass through. They take and give plain bytes. */
export const bodyTransforms: (route: Route, settings: OapSettings) => Duplex[] = () => [];

/** OAP's answer to one question, as callers may see it. */
export const editAnswer: (question: Question, answer: unknown, settings: OapSettings) => unknown = (_, answer) =>
  answer;
