import { resolve } from 'node:path';
import { MAX_WINDOWS_PATH } from '../io/windows.js';
import type { ProjectFile } from './files.js';

/** Elsewhere, the project may yet be checked out on Windows, in a folder of about this many characters. */
const USUAL_FOLDER = 40;
/** The longer of the endings that the engines add for a file's settings. */
const SETTINGS = '.import';

/** Node writes longer paths than Unity, or Git as it is installed, can open on Windows. */
export function longPathNotices(project: string, files: readonly ProjectFile[]): string[] {
  const longest = files.reduce((most, { path }) => (path.length > most.length ? path : most), '');
  const folder = process.platform === 'win32' ? resolve(project).length : USUAL_FOLDER;
  const room = MAX_WINDOWS_PATH - `/${longest}${SETTINGS}`.length;
  if (folder <= room) return [];
  const where = room > 3 ? `in a project whose own path has over ${room} characters` : 'in any project';
  return [`${longest} is too long for many programs on Windows, ${where}; give the asset a shorter name`];
}
