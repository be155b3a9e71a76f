import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../main/browser/server.ts';
import { fileWith } from '../support/files.ts';
import { openWorkbench } from '../support/workbench.ts';
import path from 'node:path';

async function started() {
  const { workbench } = openWorkbench();
  const server = await serve(workbench, 0, path.dirname(fileWith('index.html', '<p>page</p>')));
  onTestFinished(() => server.close());
  const url = new URL(server.url);
  const token = url.searchParams.get('token');
  const send = (route, { method = 'POST', headers = { 'x-budgetron-token': token }, body = '{}' } = {}) =>
    new Promise((resolve, reject) => {
      request({ host: url.hostname, port: url.port, path: route, method, headers }, async (response) => {
        resolve({
          status: response.statusCode,
          headers: response.headers,
          text: Buffer.concat(await response.toArray()).toString(),
        });
      })
        .on('error', reject)
        .end(method === 'POST' ? body : undefined);
    });
  return { workbench, url, token, send };
}

test('it listens on the loopback address, with a new token for each launch', async () => {
  const [first, second] = [await started(), await started()];
  expect(first.url.hostname).toBe('127.0.0.1');
  expect(first.token).not.toBe(second.token);
  await expect(serve(first.workbench, Number(first.url.port))).rejects.toThrow(/Pick another with --port/);
});

test('a request needs the token, and its own Host and Origin', async () => {
  const { send, token, url } = await started();
  const statusWith = async (headers) => (await send('/api/call/datasets.list', { headers })).status;
  const own = { 'x-budgetron-token': token };
  expect(await statusWith({ ...own, origin: url.origin })).toBe(200);
  for (const headers of [
    {},
    { 'x-budgetron-token': 'x'.repeat(token.length) },
    { ...own, host: 'other.example' },
    { ...own, origin: 'http://other.example' },
  ]) {
    expect(await statusWith(headers)).toBe(403);
  }
});

test('it serves the page under a strict policy, and no other file', async () => {
  const { send } = await started();
  const page = await send('/', { method: 'GET' });
  expect([page.text, page.headers['content-security-policy']]).toEqual([
    '<p>page</p>',
    expect.stringContaining("default-src 'none'"),
  ]);
  for (const route of ['/../main/cli.js', '/%2e%2e/main/cli.js', '/.stamp.js'])
    expect((await send(route, { method: 'GET' })).status).toBe(404);
});

test('an upload can be imported, and a malformed request is a failure like any other', async () => {
  const { send } = await started();
  const valueOf = async (...parts) => JSON.parse((await send(...parts)).text);
  const { value: file } = await valueOf('/api/upload?name=a%2F..%2Fb.svm', { body: '1 1:1\n-1 1:2\n' });
  const { value: dataset } = await valueOf('/api/call/datasets.import', {
    body: JSON.stringify({ file: file.token, options: {} }),
  });
  expect([dataset.name, dataset.description.rows]).toEqual(['b.svm', 2]);
  expect(await valueOf('/api/call/datasets.list', { body: '{' })).toMatchObject({
    ok: false,
    failure: { badInput: true },
  });
});
