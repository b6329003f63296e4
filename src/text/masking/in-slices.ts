// Masks megabytes without stalling the page, with the same result as `Masker` gives in one go.
import type { TimeSlice } from '../../async/scheduler.js';
import { walkStrings } from './json-strings.js';
import { isJson, type Masker, PICTURE, withMasks } from './masker.js';
import type { Span } from './plain-view.js';
import { kindOfName } from './secret-names.js';

/** Masking this much takes a few milliseconds, even where every line has a hint. */
export const PIECE_LENGTH = 131_072;
/** A piece is read with this much of its neighbours. No rule looks further, but those for private keys and cookies. */
const MARGIN = 16_384;
/** No list of cookies runs on past one of these. */
const ENDS_COOKIES = /["'\n]|[^;] /;

/** Masks one text that is given in pieces, each but the last longer than `MARGIN`. Joined, the result is that text. */
export async function maskPieces(pieces: string[], masker: Masker, slice: TimeSlice): Promise<string[]> {
  const masked: string[] = [];
  for (let [first, count] = [0, 1]; first < pieces.length;) {
    const before = first > 0 ? pieces[first - 1].slice(-MARGIN) : '';
    const own = pieces.slice(first, first + count).join('');
    const after = pieces.at(first + count)?.slice(0, MARGIN) ?? '';
    const spans = masker
      .secretsIn(before + own + after)
      .map(([start, end]): Span => [Math.max(0, start - before.length), end - before.length])
      .filter(([start, end]) => end > 0 && start < own.length);
    const runsOn = spans.some(([, end]) => end >= own.length) || (spans.length > 0 && !ENDS_COOKIES.test(after));
    if (after && runsOn) count *= 2;
    else {
      masked.push(withMasks(own, spans));
      [first, count] = [first + count, 1];
    }
    if (slice.over) await slice.next();
  }
  return masked;
}

/** Like `Masker.text`. */
export async function maskText(text: string, masker: Masker, slice: TimeSlice, name = ''): Promise<string> {
  // An operator's pattern may reach any distance.
  if (text.length <= PIECE_LENGTH || kindOfName(name) || masker.hasOwnPatterns) return masker.text(text, name);
  if (PICTURE.test(text)) return text;
  const pieces = Array.from({ length: Math.ceil(text.length / PIECE_LENGTH) }, (_, index) =>
    text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH),
  );
  const masked = await maskPieces(pieces, masker, slice);
  return masked.every((piece, index) => piece === pieces[index]) ? text : masked.join('');
}

/** Like `Masker.json`. */
export async function maskJson(
  json: string,
  masker: Masker,
  slice: TimeSlice,
  isKept?: (key: string) => boolean,
): Promise<string> {
  // A long stretch without hints is given one, so that the walk stops there. It lies before any that is half seen.
  const nextHint = (from: number) => {
    const to = from + PIECE_LENGTH;
    return to >= json.length ? masker.nextHint(json, from) : Math.min(masker.nextHint(json, from, to), to - 3);
  };
  const walk = walkStrings(json, nextHint, isKept);
  let next = walk.next();
  while (!next.done) {
    if (slice.over) await slice.next();
    const [text, name] = next.value;
    next = walk.next(text.length > PIECE_LENGTH ? await maskText(text, masker, slice, name) : masker.text(text, name));
  }
  return next.value;
}

/** Like `Masker.body`. */
export async function maskBody(text: string, masker: Masker, slice: TimeSlice): Promise<string> {
  if (text.length <= PIECE_LENGTH) return masker.body(text);
  if (slice.over) await slice.next();
  const mask = isJson(text) ? maskJson : maskText;
  if (slice.over) await slice.next();
  return mask(text, masker, slice);
}
