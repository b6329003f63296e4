import { asList, asObject, type JsonObject } from '../../conversation/content/json-value.js';
import type { Question } from '../../oap/question.js';
import type { Masker } from '../../text/masking/masker.js';

/** The free text in a list of conversations. */
const TEXT_FIELDS = /(?:(\w+):)?\b(title|errorReason)\b(?!:)/g;

/** Masks the titles in the answer to one checked question, in place, under whatever alias they were asked for. */
export function maskTitles({ field, selection = '' }: Question, answer: unknown, masker: Masker): void {
  if (field !== 'listConversations') return;
  const keys = [...selection.matchAll(TEXT_FIELDS)].map(([, alias, name]) => alias ?? name);
  const mask = (object: JsonObject) => {
    for (const [key, value] of Object.entries(object)) {
      if (typeof value === 'string' && keys.includes(key)) object[key] = masker.text(value);
      else for (const row of asList(value)) mask(asObject(row));
    }
  };
  mask(asObject(answer));
}
