// The public API. Whatever is exported here is kept in every later release.
export * from './authoring/index.js';
export { type BakeOptions, type BakeResult, bake } from './batch/bake.js';
export { type ArchetypeListing, list } from './batch/catalog.js';
export { inspect, type Validation, validate } from './batch/packages.js';
export type { Manifest } from './formats/manifest.js';
export { type ProfileOptions, profile } from './profile/profile.js';
export type { Profile } from './profile/report.js';
export { type Replay, type ReplayOptions, replay } from './replay/replay.js';
export { InputError } from './standard/errors.js';
