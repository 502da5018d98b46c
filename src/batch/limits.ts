// docs/reference/recipes.md states each of these.
export const MAX_ASSETS = 2_000_000;
export const MAX_SEED = 0xffffffff;
/** Leaves room for the prefixes and endings of a package's names within a file system's 255 bytes. */
export const MAX_NAME_LENGTH = 100;
export const MAX_YAML_MEGABYTES = 16;
export const MAX_CSV_MEGABYTES = 128;
export const MAX_CSV_LINE_LENGTH = 1_000_000;
export const MAX_WORKERS = 256;
/** A week. */
export const MAX_TIMEOUT_SECONDS = 604_800;
export const MAX_SHARDS = 10_000;
export const MAX_THUMBNAILS = 240;

export const withCommas = (count: number): string => count.toLocaleString('en-US');
export const tooManyAssets = (count: number): string =>
  `${withCommas(count)} assets are too many: a batch holds at most ${withCommas(MAX_ASSETS)}`;
