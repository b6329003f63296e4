/* eslint-disable no-control-regex -- Terminal codes are control characters. */
import Anser from 'anser';
import type { Highlight } from './hit-ranges.js';
import { OTHER_CODES } from './plain-line.js';

export type { Highlight };

export interface TextSpan {
  text: string;
  /** Space-separated `ansi-…` class names, or empty. */
  classes: string;
  hit?: boolean;
}

export const ESCAPE = '\x1b';

const SHOWN_DECORATIONS = ['bold', 'dim', 'italic', 'underline', 'strikethrough'];

/**
 * Terminal output as styled spans. Only the six named hues are kept, so that a theme can make each one readable,
 * and no code can hide text.
 */
export function ansiSpans(text: string): TextSpan[] {
  if (!text.includes(ESCAPE)) return [{ text, classes: '' }];
  const entries = Anser.ansiToJson(text.replace(OTHER_CODES, ''), { use_classes: true, remove_empty: true });
  return entries.map(({ content, fg, bg, decorations }) => {
    const hue = /red|green|yellow|blue|magenta|cyan/.exec(`${bg} ${fg}`)?.[0];
    const styles = [...(hue ? [hue] : []), ...decorations.filter((name) => SHOWN_DECORATIONS.includes(name))];
    return { text: content, classes: styles.map((name) => `ansi-${name}`).join(' ') };
  });
}

/** Splits spans where hits start and end. A hit may cross a change of colour. */
export function markHits(spans: TextSpan[], highlight: Highlight): TextSpan[] {
  const hits = highlight(spans.map(({ text }) => text).join(''));
  const marked: TextSpan[] = [];
  let [offset, next] = [0, 0];
  for (const { text, classes } of spans) {
    for (let from = 0; from < text.length;) {
      while (next < hits.length && hits[next][1] <= offset + from) next++;
      const [start, end] = hits[next] ?? [Infinity, Infinity];
      const hit = start <= offset + from;
      const to = Math.min(text.length, (hit ? end : start) - offset);
      marked.push({ text: text.slice(from, to), classes, hit });
      from = to;
    }
    offset += text.length;
  }
  return marked;
}

/** The last colour code of a text, which still applies to the text after it. */
export function lastColorCode(text: string): string {
  const start = text.lastIndexOf(`${ESCAPE}[`);
  return start < 0 ? '' : (/^\x1b\[[\d;]*m/.exec(text.slice(start))?.[0] ?? '');
}
