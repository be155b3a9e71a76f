// Everything is denied here, but for loading the page's own files and copying text.
import {
  app,
  type IpcMainInvokeEvent,
  protocol,
  session,
  type WebContents,
  type WebPreferences,
} from 'electron';
import { PAGE_HEADERS, readPageFile } from '../page.ts';

const SCHEME = 'budgetron';
export const PAGE_URL = `${SCHEME}://app/`;

export const WEB_PREFERENCES: WebPreferences = {
  contextIsolation: true,
  sandbox: true,
  nodeIntegration: false,
  spellcheck: false,
};

const isOwn = (url: string) => url.startsWith(PAGE_URL);
const isPermitted = (permission: string) => permission === 'clipboard-sanitized-write';

export function isFromPage({ sender, senderFrame }: IpcMainInvokeEvent, page: WebContents): boolean {
  return sender === page && senderFrame !== null && senderFrame.parent === null && isOwn(senderFrame.url);
}

/** To be called before the app is ready. */
export function restrictApp(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  // Chromium's own requests do not pass the session's filter, so no name may resolve.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.on('web-contents-created', (_, contents) => {
    // Neither a reload from the menu nor a change of the URL's hash counts as navigation.
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

export function restrictSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler((_, permission) => isPermitted(permission));
  defaultSession.setPermissionRequestHandler((_, permission, answer) => answer(isPermitted(permission)));
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwn(url) }));
  defaultSession.on('will-download', (event) => event.preventDefault());
  // The spell checker would fetch its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  protocol.handle(SCHEME, async ({ url }) => {
    const file = isOwn(url) ? await readPageFile(new URL(url).pathname) : null;
    if (!file) return new Response(null, { status: 404 });
    return new Response(file.bytes, { headers: { ...PAGE_HEADERS, 'Content-Type': file.type } });
  });
}
