// The contract over loopback HTTP, for machines where Electron cannot run.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../app/core/errors.ts';
import { isProgress, PAGE_HEADERS, readPageFile } from '../page.ts';
import { attempt, type Workbench } from '../workbench/workbench.ts';
import { carriesToken, isOwnOrigin } from './guard.ts';

const HOST = '127.0.0.1';
const LARGEST_REQUEST_BYTES = 32 * 2 ** 20;

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { 'Content-Type': type }).end(body);
}

const refuse = (response: ServerResponse, status: number, reason: string) =>
  send(response, status, 'text/plain', reason);
const reply = (response: ServerResponse, value: unknown) =>
  send(response, 200, 'application/json', JSON.stringify(value));

async function readJson(request: IncomingMessage): Promise<unknown> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of request as AsyncIterable<Buffer>) {
    if ((bytes += piece.length) > LARGEST_REQUEST_BYTES) throw new InputError('The request is too large.');
    pieces.push(piece);
  }
  try {
    return JSON.parse(Buffer.concat(pieces).toString());
  } catch {
    throw new InputError('The request is not JSON.');
  }
}

function streamEvents(workbench: Workbench, response: ServerResponse): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
  const unsubscribe = workbench.subscribe((event) => {
    if (response.writableNeedDrain && isProgress(event)) return;
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  });
  response.on('close', unsubscribe);
}

async function download(file: string, response: ServerResponse): Promise<void> {
  const name = encodeURIComponent(path.basename(file)).replace(
    /[()]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  response.writeHead(200, {
    'Content-Type': 'application/octet-stream',
    'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
  });
  await pipeline(createReadStream(file), response);
}

async function answer(workbench: Workbench, url: URL, request: IncomingMessage, response: ServerResponse) {
  const [, , action, subject] = url.pathname.split('/');
  switch (`${request.method} ${action}`) {
    case 'POST call': {
      const input = await attempt(() => readJson(request));
      return reply(response, input.ok ? await workbench.call(subject, input.value) : input);
    }
    case 'POST upload':
      return reply(
        response,
        await attempt(() => workbench.files.upload(url.searchParams.get('name') ?? 'file', request)),
      );
    case 'GET events':
      return streamEvents(workbench, response);
    case 'GET download':
      await download(workbench.files.pathOf(subject), response);
      return url.searchParams.has('release') ? workbench.files.release(subject) : undefined;
    default:
      return refuse(response, 404, 'Not found.');
  }
}

/** The `url` that it gives has the launch's token in it. */
export async function serve(workbench: Workbench, port = 0, rendererFolder?: string) {
  const token = randomBytes(24).toString('hex');

  let pages = 0;

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) response.setHeader(name, value);
    if (!isOwnOrigin(request)) return refuse(response, 403, 'Budgetron answers its own page only.');
    const url = new URL(request.url ?? '/', `http://${HOST}`);
    if (url.pathname.startsWith('/api/')) {
      if (!carriesToken(request, url, token))
        return refuse(response, 403, 'Open the address that Budgetron printed when it started.');
      if (url.pathname === '/api/events' && url.searchParams.has('page')) {
        // A page that is closed or reloaded cannot release what it had picked.
        pages++;
        response.on('close', () => --pages || void attempt(() => workbench.files.releaseUploads()));
      }
      return answer(workbench, url, request, response);
    }
    const page = request.method === 'GET' ? await readPageFile(url.pathname, rendererFolder) : null;
    return page ? send(response, 200, page.type, page.bytes) : refuse(response, 404, 'Not found.');
  }

  // An upload of many gigabytes outlasts the usual time limit.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    handle(request, response).catch(() =>
      response.headersSent ? response.destroy() : refuse(response, 400, 'Bad request.'),
    );
  });
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    throw new InputError(
      `Port ${port} cannot be used (${(error as NodeJS.ErrnoException).code}). Pick another with --port.`,
    );
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
