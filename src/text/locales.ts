import { Deferred } from '../async/deferred.js';
import { Locale } from './locale.js';

const translatorCode = new Deferred(() => import('./translator.js'));
const CATALOGS = new Map([
  ['de', new Deferred(() => import('#locales/de'))],
  ['es', new Deferred(() => import('#locales/es'))],
  ['fr', new Deferred(() => import('#locales/fr'))],
  ['ja', new Deferred(() => import('#locales/ja'))],
  ['ko', new Deferred(() => import('#locales/ko'))],
  ['pt', new Deferred(() => import('#locales/pt'))],
  ['zh', new Deferred(() => import('#locales/zh-CN'))],
]);

/** The gateway is asked for whatever languages its URLs name. */
const MAX_KEPT = 200;
const locales = new Map<string, Locale | Promise<Locale>>();

function validTag(lang: string): string {
  try {
    return Intl.getCanonicalLocales(lang.trim().replaceAll('_', '-'))[0];
  } catch {
    return 'en';
  }
}

/** The locale for a `lang` attribute; a promise while its translations load. A language without any gets English. */
export function localeFor(lang: string): Locale | Promise<Locale> {
  let locale = locales.get(lang);
  if (!locale) {
    if (locales.size >= MAX_KEPT) locales.clear();
    const tag = validTag(lang);
    const keep = (loaded: Locale) => (locales.set(lang, loaded), loaded);
    const catalogCode = CATALOGS.get(tag.split('-')[0]);
    const loading =
      catalogCode &&
      Promise.all([catalogCode.tryLoad(), translatorCode.tryLoad()]).then(([catalog, code]) =>
        keep(new Locale(tag, catalog && code?.translatorFor(catalog.templates))),
      );
    locales.set(lang, (locale = loading ?? new Locale(tag)));
  }
  return locale;
}
