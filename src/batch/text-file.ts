import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../standard/errors.js';

const MEGABYTE = 1048576;

export function readBytes(path: string, maxMegabytes: number): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error('there is no such file');
    if (stats.size > maxMegabytes * MEGABYTE) throw new Error(`it is over ${maxMegabytes} MB, which is the limit`);
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

/** A file that a user wrote, without its byte-order mark and with every line ending in a line feed. */
export function readText(path: string, maxMegabytes = 1): string {
  const text = new TextDecoder().decode(readBytes(path, maxMegabytes));
  if (text.includes('\0') || text.includes('\uFFFD'))
    throw new InputError(`${path}: it is not UTF-8 text; save it with the encoding UTF-8`);
  return text.replace(/\r\n?/g, '\n');
}
