// Why OAP cannot be read, in words for the operator. Callers see them too, so they never hold OAP's address.
import type { IncomingMessage } from 'node:http';
import type { SetupFault } from '../../oap/errors.js';

/** OAP did not answer, or answered with something that cannot be passed on. */
export class UpstreamFailure extends Error {
  constructor(
    message: string,
    readonly fault?: SetupFault,
  ) {
    super(message);
  }
}

export const wrongAddress = (symptom: string) =>
  new UpstreamFailure(
    `--oap does not lead to OAP: ${symptom}. It takes OAP's HTTP port (12800 by default), with no path but OAP's context path.`,
    'oap-address',
  );

export const unreadable = ({ statusCode }: IncomingMessage) =>
  new UpstreamFailure(`OAP, or a proxy before it, gave no usable answer (${statusCode}). Check its log.`);

/** @param code Node's code for the failed connection. */
export function connectionFailure(code: string): UpstreamFailure {
  if (/SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY)|CERT_UNTRUSTED/.test(code)) {
    return new UpstreamFailure(
      `OAP's certificate is from an unknown authority (${code}). Set NODE_EXTRA_CA_CERTS to that authority's PEM file.`,
      'oap-certificate',
    );
  }
  if (code.includes('CERT')) {
    return new UpstreamFailure(
      `TLS with OAP failed over a certificate (${code}). Check its dates, and that it names the host in --oap.`,
      'oap-certificate',
    );
  }
  if (code === 'EPROTO' || code === 'ERR_SSL_WRONG_VERSION_NUMBER')
    return wrongAddress('this port does not speak https');
  if (code.startsWith('HPE_')) return wrongAddress('this port does not speak HTTP/1.1');
  if (code === 'ENOTFOUND') return wrongAddress('its host name is unknown');
  return new UpstreamFailure(`OAP did not answer (${code}). Check that it is running at --oap.`);
}

/**
 * The failure for a reply that shows the gateway to be set up wrongly. If such a reply were passed on, the widget would
 * blame the reader or the page.
 */
export function replyFailure({ statusCode: status = 0, headers }: IncomingMessage): UpstreamFailure | undefined {
  if ([401, 403, 407].includes(status)) {
    return new UpstreamFailure(
      `OAP, or a proxy before it, does not let the gateway in (${status}). Check the credentials in --oap-header.`,
      'oap-login',
    );
  }
  const isRedirect = status >= 300 && status < 400;
  if (isRedirect || (status === 200 && /html/i.test(headers['content-type'] ?? ''))) {
    return new UpstreamFailure(
      `--oap leads to ${isRedirect ? `a redirect (${status})` : 'a web page'}, not to OAP. Check its scheme, port and path. If a login is in the way, give --oap-header.`,
      'oap-address',
    );
  }
}

export const isMissingRoute = ({ statusCode }: IncomingMessage) => statusCode === 404 || statusCode === 405;
