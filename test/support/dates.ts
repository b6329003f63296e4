/** A date shows its year unless it is the present one, so tests of fixed dates read it without. */
export const withoutYear = (text) => text.replace(/,? 20\d\d(?=,)|20\d\d年/g, '');
