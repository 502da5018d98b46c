import type { Exported, ExportOptions } from './export.js';

/** Puts packages in an engine's project, or compresses them for the web. A wrong call throws an InputError. */
export async function exportPackages(paths: readonly string[], options: ExportOptions): Promise<Exported[]> {
  return (await import('./export.js')).runExport(paths, options);
}
