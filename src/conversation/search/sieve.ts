// Decoding a text costs several times as much as reading its bytes, so a search first sifts out those that cannot match.

/** Whether a JSON string, still encoded, may hold the search. It is never false for one that does. */
export type Sieve = (json: Uint8Array) => boolean;

/** Letters that have one encoding in each case, with the ASCII signs between them. */
const PHRASE = /[a-zA-Z\d\p{Lo}](?:[ -~\p{Lo}]*[a-zA-Z\d\p{Lo}])?/gu;
const SIGNS = /[^a-z\d\p{Lo}]+/u;
/** What a run of signs and white space can be written with, escapes included. */
const IN_SIGNS = /[^g-mopqsv-zG-Z]/;
/** Each byte of a pattern takes one of the state's 30 bits, and the patterns for `\u` and `ODD_LETTERS` take six. */
const MAX_PHRASE_BYTES = 24;
/** The Kelvin sign and the long s, which match k and s, by their first two bytes. */
const ODD_LETTERS = [
  [0xe2, 0x84],
  [0xc5, 0xbf],
];

/**
 * The shift-and algorithm: each bit of the state stands for a place in a pattern that the bytes so far have reached.
 * @param forms The spellings of the search. The sieve looks for the longest phrase that they share.
 */
export function sieveFor(forms: string[]): Sieve {
  const shared = forms[0].match(PHRASE)?.filter((phrase) => forms.every((form) => form.includes(phrase)));
  const phrase = shared?.sort((a, b) => b.length - a.length)[0]?.toLowerCase();
  if (!phrase) return () => true;

  const placesOfByte = new Int32Array(256);
  let [place, starts, ends, loops] = [1, 0, 0, 0];
  // In a pattern, a space stands for a run of signs.
  const addPattern = (pattern: Iterable<number>) => {
    starts |= place;
    for (const byte of pattern) {
      if (byte === 0x20) {
        loops |= place;
        for (let any = 0; any < 256; any++) if (IN_SIGNS.test(String.fromCharCode(any))) placesOfByte[any] |= place;
      } else placesOfByte[byte] |= place;
      if (byte >= 0x61 && byte <= 0x7a) placesOfByte[byte - 0x20] |= place;
      place <<= 1;
    }
    ends |= place >> 1;
    return place >> 1;
  };
  const escapeEnd = addPattern([0x5c, 0x75]);
  ODD_LETTERS.forEach(addPattern);
  addPattern(new TextEncoder().encode(phrase.split(SIGNS).join(' ')).subarray(0, MAX_PHRASE_BYTES));

  // Tool input is JSON inside JSON, so an escaped backslash or digit can be part of another escape.
  // A terminal code can lie anywhere in the phrase.
  const mayBeInPhrase = (hex: Uint8Array) => {
    const letter = String.fromCharCode(parseInt(String.fromCharCode(...hex), 16));
    return /[\\a-z\d]/iu.test(letter) || letter === '\x1b' || phrase.includes(letter);
  };

  return (json) => {
    const [first, last, repeated] = [starts, ends, loops];
    for (let index = 0, state = 0; index < json.length; index++) {
      state = ((state << 1) | first | (state & repeated)) & placesOfByte[json[index]];
      const ended = state & last;
      if (ended !== 0 && (ended !== escapeEnd || mayBeInPhrase(json.subarray(index + 1, index + 5)))) return true;
    }
    return false;
  };
}
