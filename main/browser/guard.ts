// Who may talk to the server: only the page that this launch opened.
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const LOOPBACK = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/**
 * The Host check stops a site whose name has been pointed at this machine, and the Origin check any other page.
 * The port is left open, since a tunnel may forward another one.
 */
export function isOwnOrigin({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOOPBACK.test(host) && (origin === undefined || origin === `http://${host}`);
}

export function carriesToken({ headers }: IncomingMessage, url: URL, token: string): boolean {
  const given = Buffer.from(String(headers['x-budgetron-token'] ?? url.searchParams.get('token')));
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}
