import { Locale } from '../../src/locale.js';

const CATALOGS = new Map([
  ['de', () => import('#locales/de')],
  ['es', () => import('#locales/es')],
  ['fr', () => import('#locales/fr')],
  ['ja', () => import('#locales/ja')],
  ['ko', () => import('#locales/ko')],
  ['pt', () => import('#locales/pt')],
  ['zh', () => import('#locales/zh-CN')],
]);

const locales = new Map<string, Locale | Promise<Locale>>();

function validTag(lang: string): string {
  try {
    return Intl.getCanonicalLocales(lang.trim().replaceAll('_', '-'))[0];
  } catch {
    return 'en';
  }
}

/** The locale for a `lang` attribute; a promise while its words load. Other languages get English words. */
export function localeFor(lang: string): Locale | Promise<Locale> {
  let locale = locales.get(lang);
  if (!locale) {
    const tag = validTag(lang);
    const keep = (loaded: Locale) => (locales.set(lang, loaded), loaded);
    const catalog = CATALOGS.get(tag.split('-')[0])?.();
    const loading =
      catalog &&
      Promise.all([catalog, import('../../src/translator.js')]).then(
        ([{ templates }, { translatorFor }]) => keep(new Locale(tag, translatorFor(templates))),
        () => keep(new Locale(tag)),
      );
    locales.set(lang, (locale = loading ?? new Locale(tag)));
  }
  return locale;
}
