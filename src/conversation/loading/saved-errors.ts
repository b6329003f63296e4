import { str, type Phrase } from '../../text/locale.js';
import { excerpt, WidgetError } from '../../widget-error.js';
import { localFiles } from './local-files.js';

function wordingFor({ code, recovery }: WidgetError, url: string): Phrase | undefined {
  const { origin, protocol, host, pathname } = new URL(url);
  const isOnServer = protocol.startsWith('http');
  // A query can hold a token, and a data: URL the conversation itself.
  const file = localFiles.get(url);
  const where = excerpt(file?.name ?? (isOnServer ? host + pathname : 'src'));
  switch (code) {
    case 'not-a-conversation':
    case 'login-page':
    case 'too-deep':
      return file && (({ msg }) => msg(str`${where} is not a saved conversation. Choose an asz.view file.`));
    case 'cut-off':
      return ({ msg }) =>
        msg(str`The file at ${where} is empty or cut off. Try again, or save the conversation again.`);
    case 'unreachable':
      if (!isOnServer) return ({ msg }) => msg('The URL in src has been revoked or is damaged.');
      // CORS is not the cause of mixed content (which is not transient), nor on the page's own origin.
      if (!recovery.transient || origin === globalThis.location?.origin) return undefined;
      return ({ msg }) =>
        msg(
          str`Cannot read ${where}. Its server is down or does not allow this page (CORS): put the file on this page’s origin, or have the server send Access-Control-Allow-Origin.`,
        );
    case 'timeout':
    case 'bad-gateway':
    case 'unavailable':
      return ({ msg }) => msg(str`The server of ${where} is busy or down. Try again in a moment.`);
  }
  return undefined;
}

/** Rewords a failure for the saved file at `url`, since the usual messages blame OAP. */
export function explainSaved(error: unknown, url: string): unknown {
  if (!(error instanceof WidgetError)) return error;
  const wording = wordingFor(error, url);
  // A file on the reader's disk will be the same at the next try.
  return wording ? new WidgetError(error.code, wording, localFiles.has(url) ? {} : error.recovery) : error;
}
