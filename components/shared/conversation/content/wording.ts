import { formatBytes } from '../../../../src/text/format.js';
import { type Locale, str } from '../../../../src/text/locale.js';

/** The word for a keyword of the document. A newer sender may add keywords, which are shown as they were written. */
export function wordFor(words: Record<string, string>, value: string): string {
  return Object.hasOwn(words, value) ? words[value] : value;
}

/** Why content is absent or partial. Undefined for content that is stored in full. */
export function stateSentence(locale: Locale, state: string | undefined, bytes?: number): string | undefined {
  if (!state || state === 'available') return undefined;
  const { msg } = locale;
  const sentence = wordFor(
    {
      unavailable: msg('Unavailable: the source had nothing readable.'),
      redacted: msg('Redacted: it was blanked at the source.'),
      omitted: msg('Withheld by the operator of this OAP.'),
      truncated: msg('Truncated: part of it was removed so that the record would fit its file.'),
      too_large: msg('Too large to store: only its size and digest were kept.'),
      size_only: msg('Only its size was recorded.'),
      hash_only: msg('Only its digest was recorded.'),
      removed: msg('Removed by the collector’s own retention.'),
    },
    state,
  );
  return bytes ? `${sentence} ${msg(str`Original size: ${formatBytes(locale, bytes)}.`)}` : sentence;
}

export function outcomeName({ msg }: Locale, outcome: string): string {
  const names = {
    returned: msg('Returned'),
    failed: msg('Failed'),
    interrupted: msg('Interrupted'),
    not_executed: msg('Not executed'),
    unfinished: msg('Unfinished'),
  };
  return wordFor(names, outcome);
}
