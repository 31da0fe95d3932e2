import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const TOKEN = 'test-token';

/** A server on loopback that speaks Nx's self-hosted remote cache protocol. `env` points Nx at it. */
export async function startCacheServer() {
  const entries = new Map();
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const hash = /^\/v1\/cache\/(\w+)$/.exec(request.url)?.[1];
    if (request.headers.authorization !== `Bearer ${TOKEN}`) response.writeHead(401).end();
    else if (hash && request.method === 'PUT') {
      response.writeHead(entries.has(hash) ? 409 : 200).end();
      if (!entries.has(hash)) entries.set(hash, body);
    } else if (entries.has(hash)) {
      response.writeHead(200, { 'content-type': 'application/octet-stream' }).end(entries.get(hash));
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server[Symbol.asyncDispose]());
  const env = {
    NX_SELF_HOSTED_REMOTE_CACHE_SERVER: `http://127.0.0.1:${server.address().port}`,
    NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: TOKEN,
    no_proxy: '127.0.0.1',
    NO_PROXY: '127.0.0.1',
  };
  return { entries, env };
}
