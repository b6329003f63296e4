import { str } from '../../text/locale.js';
import { WidgetError } from '../../widget-error.js';

export const fileMissing = (seq: number) =>
  new WidgetError('file-missing', ({ msg }) =>
    msg(str`File ${seq} is not stored. It may have expired, or not have reached OAP yet.`),
  );

export const fileDamaged = (seq: number) =>
  new WidgetError('file-damaged', ({ msg }) =>
    msg(str`File ${seq} is damaged: it does not match its digest or its format, so nothing from it is shown.`),
  );

export const recordDamaged = (seq: number, row: number) =>
  new WidgetError('file-damaged', ({ msg }) => msg(str`File ${seq} is damaged: record ${row} cannot be read.`));

export const downloadCut = () =>
  new WidgetError('files-cut', ({ msg }) => msg('The download stopped before the file ended. Try again.'), {
    transient: true,
  });

export const notFilesReply = () =>
  new WidgetError('files-format', ({ msg }) =>
    msg(
      'The reply is not OAP’s stored files. Check that the proxy passes the files route, and that you are signed in.',
    ),
  );

export const needsOap = () =>
  new WidgetError('files-need-oap', ({ msg }) =>
    msg('A saved document holds only previews. Full records and prompts need the conversation to be opened from OAP.'),
  );

/** The fault lies in a file or a body as it is stored, not in getting it from OAP. */
export const isStoredFault = ({ code }: WidgetError) => /^(file|body)-/.test(code);

/** Returns an error about a missing or damaged file, to be shown. Rethrows a failed download, which can be retried. */
export function storedFault(error: unknown): WidgetError {
  if (error instanceof WidgetError && isStoredFault(error)) return error;
  throw error;
}
