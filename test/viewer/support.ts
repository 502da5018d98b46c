import { request } from 'node:http';
import { onTestFinished } from 'vitest';
import { startViewer } from '../../src/viewer/server.js';

/** A viewer that ends with the test. `send` leaves the path and the headers as they are given, which fetch does not. */
export async function viewerOf(folder, options = {}) {
  const viewer = await startViewer(folder, { port: 0, ...options });
  onTestFinished(() => viewer.close());
  const { hostname, port } = new URL(viewer.url);
  const send = (path, method = 'GET', headers = {}) =>
    new Promise((resolve, reject) => {
      const sent = request({ hostname, port, path, method, headers }, async (response) => {
        const body = Buffer.concat(await response.toArray());
        resolve({ status: response.statusCode, headers: response.headers, body, text: body.toString() });
      });
      sent.on('error', reject).end();
    });
  return { port, send, json: async (...args) => JSON.parse((await send(...args)).text) };
}
