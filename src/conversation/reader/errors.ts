import { str } from '../../text/locale.js';
import { excerpt, WidgetError } from '../../widget-error.js';

export const MAX_DOCUMENT_BYTES = 512 * 2 ** 20;
export const MAX_DEPTH = 256;
/** Steps and records together. It bounds the index, which a document of tiny entries would outgrow. */
export const MAX_ROWS = 2_000_000;
/** A talk, a stream or a file is kept as an object, which takes about as much memory as this many rows. */
export const ROWS_PER_OBJECT = 10;

export const cutOff = () =>
  new WidgetError(
    'cut-off',
    ({ msg }) => msg('The conversation came empty or cut off. Try again; OAP or a proxy may have timed out.'),
    { transient: true, isCostly: true },
  );

export const damaged = (offset: number) =>
  new WidgetError('damaged', (locale) =>
    locale.msg(str`The conversation is not valid JSON at byte ${locale.number(offset)}. Download or save it again.`),
  );

export const notAConversation = () =>
  new WidgetError('not-a-conversation', ({ msg }) =>
    msg('This is not an asz.view conversation document. Check the address.'),
  );

export const unsupportedVersion = (version: string) =>
  new WidgetError('unsupported-version', ({ msg }) =>
    msg(
      str`This conversation is in format version ${excerpt(version, 20)}, and only 1.x can be read. Update the widgets.`,
    ),
  );

export const tooLarge = () =>
  new WidgetError('too-large', ({ msg }) =>
    msg('This conversation is too large to open: the limit is 512 MB, or about 2 million steps.'),
  );

export const tooDeep = () =>
  new WidgetError('too-deep', ({ msg }) =>
    msg('This document is nested more than 256 levels deep, which no conversation is. Check the address.'),
  );

/** Says what a document is that does not start as a JSON object. */
export function wrongFormat(opening: string): WidgetError {
  if (/^\s*</.test(opening)) {
    return new WidgetError('login-page', ({ msg }) =>
      msg('A web page came in place of the conversation, perhaps a login page. Sign in, or check the address.'),
    );
  }
  if (/^\s*(---|%YAML|#|"?\w+"?:\s)/.test(opening)) {
    return new WidgetError('yaml', ({ msg }) => msg('This document is YAML. Download the conversation as JSON.'));
  }
  if (opening.includes('\0')) {
    return new WidgetError('not-utf-8', ({ msg }) =>
      msg('This file is compressed or is not UTF-8 text. Save the conversation as plain UTF-8 JSON.'),
    );
  }
  return notAConversation();
}
