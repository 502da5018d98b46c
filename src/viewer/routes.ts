import { open } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CODE_FOLDERS } from '../export/web/modules.js';
import { InputError, messageOf } from '../io/errors.js';
import { isFileIn, stampOf } from './files.js';
import { FolderIndex } from './folder-index.js';
import { setLock } from './locks.js';
import { type News, STARS_FILE } from './protocol.js';
import { CONTENT_POLICY, ICON, PAGE } from './shell.js';
import { StarBook } from './stars.js';
import { STYLE } from './style.js';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.yaml': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.webp': 'image/webp',
  '.glb': 'model/gltf-binary',
  '.manifest': 'application/octet-stream',
};

const HEADERS = new Map([
  ['cache-control', 'no-cache'],
  ['content-security-policy', CONTENT_POLICY],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

const FIXED = new Map<string, readonly [ending: string, text: string]>([
  ['/', ['.html', PAGE]],
  ['/style.css', ['.css', STYLE]],
  ['/icon.svg', ['.svg', ICON]],
]);

/** Another site can point a name of its own at this machine. Any port will do, since a tunnel may change it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
/** Only what a bake, a scene or a web export writes is served, whatever else lies in the folder. */
const PACKAGE_FILE =
  /^\/files\/((?:(?:GEN|SCN)_\w+(?:\/\w+)?|textures)\/[\w-]+\.(?:glb|manifest|png|(?:planes\.)?webp))$/;
const SCRIPT = /^[\w-]+(\/[\w-]+)*(\.\w+)?\.js$/;

function send(response: ServerResponse, status: number, ending: string, body: string | Uint8Array): void {
  response.writeHead(status, { 'content-type': TYPES[ending] }).end(body);
}

const sendJson = (response: ServerResponse, value: unknown): void =>
  send(response, 200, '.json', JSON.stringify(value));

async function sendFile({ headers }: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
  // Opened first, so that its length and its bytes agree even if a bake replaces it now.
  const file = await open(path);
  try {
    const stats = await file.stat();
    const etag = `"${stampOf(stats)}"`;
    if (headers['if-none-match'] === etag) return void response.writeHead(304, { etag }).end();
    response.writeHead(200, { etag, 'content-type': TYPES[extname(path)], 'content-length': stats.size });
    await pipeline(file.createReadStream({ autoClose: false }), response);
  } finally {
    await file.close();
  }
}

function fileFor(pathname: string, folder: string): string | undefined {
  const name = pathname === `/files/${STARS_FILE}` ? STARS_FILE : PACKAGE_FILE.exec(pathname)?.[1];
  if (name) return isFileIn(folder, name) ? join(folder, name) : undefined;
  for (const [start, code] of Object.entries(CODE_FOLDERS)) {
    const script = pathname.slice(start.length);
    if (pathname.startsWith(start) && SCRIPT.test(script) && isFileIn(code, script)) return join(code, script);
  }
  return undefined;
}

/** `given` is the output folder as the user typed it. */
export function routes(given: string, sourceRoot: string): RequestListener {
  const folder = resolve(given);
  const index = new FolderIndex(folder);
  const stars = new StarBook(folder, sourceRoot);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = '/' } = request;
    if (!OWN_HOST.test(headers.host ?? '') || (headers.origin && headers.origin !== `http://${headers.host}`))
      return send(response, 403, '.txt', 'The viewer answers only its own page, at 127.0.0.1 or localhost.');
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    const [, topic, id] = /^\/api\/(stars|locks|failures|sources)\/(\w+)$/.exec(pathname) ?? [];
    if (topic === 'stars' && (method === 'PUT' || method === 'DELETE'))
      return sendJson(response, await stars.set(id, method === 'PUT'));
    if (topic === 'locks' && /^(GEN|SCN)_/.test(id) && (method === 'PUT' || method === 'DELETE'))
      return sendJson(response, await setLock(folder, id, method === 'PUT').finally(() => index.lookAgain()));
    if (method !== 'GET' && method !== 'HEAD') return send(response, 405, '.txt', 'That can only be read.');
    if (topic === 'failures') return sendJson(response, await (await import('./failure.js')).reportFailure(folder, id));
    if (topic === 'sources')
      return send(response, 200, '.glb', await (await import('./source.js')).sourceGlb(folder, id, sourceRoot));
    if (pathname === '/api/news') {
      const news: News = {
        ...index.changesSince(searchParams.get('since') ?? ''),
        folder: given,
        stars: await stars.read(),
      };
      return sendJson(response, news);
    }
    const fixed = FIXED.get(pathname);
    if (fixed) return send(response, 200, ...fixed);
    const path = fileFor(pathname, folder);
    return path ? sendFile(request, response, path) : send(response, 404, '.txt', 'There is no such file.');
  }

  return (request, response) => {
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    answer(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else send(response, error instanceof InputError ? 422 : 500, '.txt', messageOf(error));
    });
  };
}
