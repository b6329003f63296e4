import { expect } from '@open-wc/testing';
import { Locale, str } from '../../../src/text/locale.js';
import { translatorFor } from '../../../src/text/translator.js';

describe('Locale', () => {
  it('keeps two languages apart on one page', () => {
    const german = new Locale('de', translatorFor({ steps: str`${0} Schritte` }));
    const english = new Locale('en');
    const said = [german, english].map((locale) => locale.msg(str`${locale.number(1200)} steps`, { id: 'steps' }));
    expect(said).to.deep.equal(['1.200 Schritte', '1,200 steps']);
  });

  it('chooses plurals by the language', () => {
    expect(['en', 'fr', 'ja'].map((tag) => new Locale(tag).plural(0, 'one', 'other'))).to.deep.equal([
      'other',
      'one',
      'other',
    ]);
  });
});
