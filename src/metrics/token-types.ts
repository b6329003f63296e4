import { badInput } from '../inputs/parse.js';
import { TOKEN_TYPES, type TokenType } from './catalog.js';

/** Reads `types`, in any case and with any separators. Undefined is all of them. */
export function parseTokenTypes(value: string): TokenType[] | undefined {
  // The legend calls cacheCreation "cache write".
  let rest = value
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replaceAll('cachewrite', 'cachecreation');
  const types = TOKEN_TYPES.filter((type) => rest !== (rest = rest.replaceAll(type.toLowerCase(), ',')));
  if (/[^,;|+{}]/.test(rest)) throw badInput('types', value, TOKEN_TYPES.join(', '));
  return types.length > 0 ? types : undefined;
}
