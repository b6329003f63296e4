import type { RecordPosition } from '../../src/conversation/model/document-types.js';
import { type Locale, str } from '../../src/text/locale.js';
import { wordFor } from '../shared/conversation/content/wording.js';

export function positionSentence({ msg }: Locale, { seq, row, block }: RecordPosition): string {
  return block === undefined
    ? msg(str`File ${seq}, record ${row}`)
    : msg(str`File ${seq}, record ${row}, part ${block + 1}`);
}

export function qualityName({ msg }: Locale, quality: string): string {
  const names = {
    exact_unique: msg('Exact'),
    exact_ambiguous: msg('One of several candidates'),
    strong_inference: msg('Inferred'),
    weak_inference: msg('A guess'),
    unresolved: msg('No evidence'),
    conflict: msg('Sources conflict'),
  };
  return wordFor(names, quality);
}
