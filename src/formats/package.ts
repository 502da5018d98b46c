// The names of a package's files.
export const packageName = (id: string): string => `GEN_${id}`;
/** From the output folder. */
export const dumpPath = (id: string): string => `dumps/Dump_${id}.bin`;

/** By path from the package's folder. A shared map's path starts with `../`. */
export type PackageFiles = Map<string, Uint8Array>;

export const isShared = (path: string): boolean => path.startsWith('../');

/** The path of a level's own map that lies outside the GLB. */
export const LEVEL_FILE = /^(vat|causes)\/\w+\.png$/;
