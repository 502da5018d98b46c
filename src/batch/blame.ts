import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../io/errors.js';

/** An error's message, after the file and line of the innermost call that was in one of a user's files. */
export function messageAtLine(error: unknown, files: readonly { readonly path: string }[]): string {
  const frames = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  for (const frame of frames) {
    const [, place, line] = /^\s+at (.*):(\d+):\d+\)?$/.exec(frame) ?? [];
    const file = place && files.find(({ path }) => place.endsWith(path) || place.endsWith(pathToFileURL(path).href));
    if (file) return `${basename(file.path)}:${line}: ${messageOf(error)}`;
  }
  return messageOf(error);
}
