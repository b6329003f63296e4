import { badInput } from '../inputs/parse.js';
import { foldName } from '../text/fold-text.js';
import { TOKEN_TYPES, type TokenType } from './catalog.js';

/** Reads `types`, in any case and with any separators. Undefined is all of them. */
export function parseTokenTypes(value: string): TokenType[] | undefined {
  // The legend calls cacheCreation "cache write".
  let rest = foldName(value).replaceAll('cachewrite', 'cachecreation');
  // Each type that is found is taken out of `rest`, so that only separators should remain.
  const types = TOKEN_TYPES.filter((type) => rest !== (rest = rest.replaceAll(type.toLowerCase(), ',')));
  if (/[^,;|+{}]/.test(rest)) throw badInput('types', value, TOKEN_TYPES.join(', '));
  return types.length > 0 ? types : undefined;
}
