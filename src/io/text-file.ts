import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from './errors.js';
import { decodeText, ENCODING_FAULT, illegibleAt } from './text.js';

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
  const text = decodeText(readBytes(path, maxMegabytes)).replace(/\r\n?/g, '\n');
  const fault = illegibleAt(text);
  if (fault >= 0) throw new InputError(`${path}:${countLines(text.slice(0, fault))}: it ${ENCODING_FAULT}`);
  return text;
}

function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}
