// The public API. Whatever is exported here is kept in every later release.
export * from './authoring/index.js';
export { bake } from './batch/bake.js';
export { type ArchetypeListing, list } from './batch/catalog.js';
export { inspect, type Validation, validate } from './batch/packages.js';
export type { BakeResult } from './batch/result.js';
export type { BakeOptions } from './batch/run.js';
export type { Exported, ExportOptions } from './export/export.js';
export { exportPackages } from './export/export-packages.js';
export type { Manifest } from './formats/manifest.js';
export { InputError } from './io/errors.js';
export { profile } from './profile/profile.js';
export type { Profile } from './profile/report.js';
export type { ProfileOptions } from './profile/run.js';
export { type Replay, type ReplayOptions, replay } from './replay/replay.js';
export type { Grade } from './texture/grade.js';
