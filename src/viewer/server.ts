import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../io/errors.js';
import { errorCode } from '../io/staging.js';
import { statsOf } from './files.js';
import { routes } from './routes.js';

const HOST = '127.0.0.1';
const FIRST_PORT = 7420;
const PORTS_TRIED = 50;
const MAX_PORT = 65535;

export interface ViewerOptions {
  /** 0 takes any. Default: the first that is free from 7420. */
  readonly port?: number;
  /** The source of a starred archetype or mesh is looked for below this. Default: the working folder. */
  readonly sourceRoot?: string;
}

export interface Viewer {
  readonly url: string;
  close(): Promise<void>;
}

function checkFolder(folder: string): void {
  const stats = statsOf(folder);
  if (!stats) throw new InputError(`${folder}: there is no such folder; name the one that bake wrote`);
  if (!stats.isDirectory()) throw new InputError(`${folder}: it is a file; name the folder that holds the packages`);
  if (statsOf(join(folder, `${basename(resolve(folder))}.manifest`)))
    throw new InputError(`${folder}: it is one package; name the folder that holds it, ${dirname(resolve(folder))}`);
  try {
    readdirSync(folder);
  } catch (error) {
    throw new InputError(`${folder}: it cannot be read: ${messageOf(error)}`);
  }
}

async function listen(server: Server, first: number, last: number): Promise<void> {
  for (let port = first; ; port++) {
    try {
      await once(server.listen(port, HOST), 'listening');
      return;
    } catch (error) {
      const taken = errorCode(error) === 'EADDRINUSE';
      if (!taken || port === last)
        throw new InputError(`port ${port}: ${taken ? 'it is in use' : messageOf(error)}; give another with --port`);
    }
  }
}

/**
 * Serves the viewer of an output folder, which may still be empty. Open pages follow what is baked into it.
 * For a scene's own folder it serves the one that holds it, and the address is that scene's.
 */
export async function startViewer(given: string, { port, sourceRoot = '.' }: ViewerOptions = {}): Promise<Viewer> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= MAX_PORT))
    throw new InputError(`the port must be a whole number from 0 to ${MAX_PORT}, not ${port}`);
  const scene = statsOf(given)?.isDirectory() && /^SCN_(\w+)$/.exec(basename(resolve(given)))?.[1];
  const folder = scene ? join(given, '..') : given;
  checkFolder(folder);
  const server = createServer(routes(folder, resolve(sourceRoot)));
  await listen(server, port ?? FIRST_PORT, port ?? FIRST_PORT + PORTS_TRIED - 1);
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/${scene ? `?scene=${scene}` : ''}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
