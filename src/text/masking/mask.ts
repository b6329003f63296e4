/** What stands in a secret's place. It needs no escaping, and its braces make secret scanners take it for a placeholder. */
export const MASK = '{•••masked•••}';

/** How many secrets were masked in a text, whether here or by the gateway. */
export const countMasks = (text: string) => text.split(MASK).length - 1;

/** Whether a search could match a mask, or a part of one. */
export const mayMatchMask = (search: string) => search.includes('•') || MASK.includes(search.toLowerCase());
